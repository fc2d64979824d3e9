//! Beside the board of a review: what the move on show teaches, the graph, the summary and the moves.

use dioxus::prelude::*;
use engine::coach::report::Report;
use rules::Side;

use super::{graph::graph, moves::moves, rounds::MatchScore};
use crate::{
    browser::page,
    coach::{
        openings,
        serving::theme_for,
        study::{CoachLine, Study},
    },
    lang::{Lang, arg},
    play::{Conclusion, Opponent, Who, link::Query},
    ui::{
        screens::practice,
        services::{chosen_game::link_to, language::lang, navigation, sharing},
        widgets::controls::{Icon, button, card, offer},
    },
    words::{commentary, learn},
};

/// Whose mistakes the review is about.
pub fn learners(players: [Who; 2]) -> &'static [Side] {
    if players[0] == Who::You {
        &[Side::South]
    } else {
        &Side::BOTH
    }
}

#[component]
pub fn Panel(
    study: Signal<Study>,
    seek: Callback<usize>,
    watch: Callback<CoachLine>,
    opponent: Option<Opponent>,
    players: [Who; 2],
    score: Option<MatchScore>,
    flaw: Option<String>,
    conclusion: Conclusion,
) -> Element {
    let cursor = use_memo(move || study.read().cursor);
    use_effect(move || {
        page::centre_in_list(".moves", &format!(".moves li:nth-child({})", cursor() + 1))
    });

    let (lang, now) = (lang(), study.read());
    let share = move || {
        let game = study.read().review.game().clone();
        let query = Query::of_game(&game.setup(), &game.to_string(), None).concluded(conclusion);
        sharing::share(lang.review_share_text(), &query.review_path());
    };
    let play_on =
        move || practice::play_on(&study.read().shown(), opponent.and_then(Opponent::level));
    let (exact, all) = (now.review.exact_moves(), now.review.game().plies().len());
    let working = (!now.is_finished()).then(|| {
        match engine::games::facts(now.review.game().setup().variant()).is_solved {
            true => (
                lang.review_working(arg::Exact(exact), arg::Total(all)),
                exact,
                all,
            ),
            false => (lang.review_estimating().into(), now.percent.into(), 100),
        }
    });
    rsx! {
        section { class: "panel", aria_label: lang.review_summary(),
            {score.map(|score| score.links(lang))}
            if let Some(flaw) = flaw {
                p { class: "callout", role: "alert", {flaw} }
            }
            {lesson(lang, &now, players, watch).filter(|_| !now.is_waiting).unwrap_or_else(|| turning_point(lang, &now, players, seek))}
            {graph(lang, &now, players, seek)}
            {practice::progress(working, lang.review_legend())}
            {moves(lang, &now, players, seek)}
            if now.has_summary() {
                {learners(players).iter().filter_map(|&side| report(lang, &now, side, players, seek))}
            }
            div { class: "buttons",
                {button(lang.review_play_on()).icon(Icon::Play).enabled(!now.shown().is_over()).on(play_on)}
                if let Some(address) = openings::address_within(now.review.game(), now.cursor) {
                    {button(lang.page_openings()).icon(Icon::Book).on(move || navigation::go(&address))}
                }
                {button(lang.share_share()).icon(Icon::Share).on(share)}
            }
        }
    }
}

/// Why the move at the cursor was a mistake, if it is a proven one.
fn lesson(
    lang: Lang,
    study: &Study,
    players: [Who; 2],
    watch: Callback<CoachLine>,
) -> Option<Element> {
    let verdict = study.firm_verdict()?;
    verdict.better?;
    let why = (study.explanation())
        .and_then(|explanation| commentary::why(lang, study, explanation, players));
    let heading = match study.turning_point() == Some(study.cursor) {
        true => turning_heading(lang, study),
        false if verdict.exact => lang.review_mistake(),
        false => lang.review_likely_mistake(),
    };
    let can_watch = why.is_some();
    Some(rsx! {
        div { class: "summary",
            strong { {lang.review_at_move(arg::Heading(heading), arg::Number(study.cursor + 1))} }
            p { {why.unwrap_or_else(|| lang.review_explaining().into())} }
            div { class: "buttons",
                for (watched, label) in [(CoachLine::Punishment, lang.review_punishment()), (CoachLine::Better, lang.review_better_line())] {
                    {button(label).icon(Icon::Eye).enabled(can_watch).on(move || watch(watched))}
                }
            }
        }
    })
}

fn turning_heading(lang: Lang, study: &Study) -> &'static str {
    match study.turning_point() == study.review.turning_point() {
        true => lang.review_turning_point(),
        false => lang.review_likely_turning_point(),
    }
}

fn turning_point(lang: Lang, study: &Study, players: [Who; 2], seek: Callback<usize>) -> Element {
    let review = &study.review;
    let none = match () {
        () if review.is_exact() => lang.review_no_turning_point(),
        () if study.trusts_estimates() => lang.review_no_likely_turning_point(),
        () if study.is_finished() => lang.review_unproven_turning_point(),
        () => lang.review_looking(),
    };
    rsx! {
        div { class: "summary",
            strong { {turning_heading(lang, study)} }
            if let Some(index) = study.turning_point() {
                p { {commentary::verdict(lang, review, index, players)} }
                div { class: "buttons", {button(lang.review_show()).icon(Icon::Flag).on(move || seek(index))} }
            } else {
                p { {none} }
            }
        }
    }
}

fn report(
    lang: Lang,
    study: &Study,
    side: Side,
    players: [Who; 2],
    seek: Callback<usize>,
) -> Option<Element> {
    let report = Some(Report::of(&study.review, side)).filter(|report| report.moves > 0)?;
    let variant = study.review.game().setup().variant();
    let advice = commentary::advice(lang, &report, variant);
    let (path, puzzles) = match theme_for(report.practise, variant) {
        Some(theme) => (
            format!("/puzzles?theme={}", theme.name()),
            format!(
                "{} · {}",
                lang.puzzle_title(),
                learn::theme(lang, variant, theme).title
            ),
        ),
        None => ("/puzzles".into(), lang.puzzle_title().into()),
    };
    let finest = report.finest.map(|index| {
        let pit = study.review.game().plies()[index].sowing.pit;
        offer(&lang.report_finest(arg::Number(index + 1), arg::Pit(pit))).on(move || seek(index))
    });
    let caveat = match () {
        () if study.trusts_estimates() => lang.report_estimated(),
        () if study.is_finished() => lang.report_partial(),
        () => lang.report_early(),
    };
    let heading = match players[side.index()] {
        Who::You => lang.report_yours().into(),
        other => lang.report_theirs(other.mention(lang)),
    };
    Some(rsx! {
        section { class: "report",
            h2 { {heading} }
            for line in commentary::score(lang, &report, study.review.game().position().total()) {
                p { {line} }
            }
            {finest}
            p { strong { {advice.title} } " " {advice.text} }
            if report.given_away > 0 {
                {card(&link_to(&path, variant), Icon::Puzzle, &puzzles, "")}
            }
            if !study.review.is_exact() {
                p { class: "fine", {caveat} }
            }
        }
    })
}
