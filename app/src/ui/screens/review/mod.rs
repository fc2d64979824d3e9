//! Reviewing a game, which arrives whole in the address.

mod graph;
mod keeping;
mod moves;
mod panel;
mod rounds;

use dioxus::prelude::*;
use engine::message::Answer;
use rules::Game;

use self::{panel::learners, rounds::MatchScore};
use super::practice::{UnknownGame, mover_hole};
use crate::{
    browser::{self, history, page, timer::sleep},
    coach::{
        analysis::Exploration,
        rounds::PlayedRounds,
        study::{Activity, CoachLine, Study},
    },
    lang::{Lang, arg},
    play::{Conclusion, Opponent, Who},
    stage::{Control, Script},
    ui::{
        services::{
            engine::use_engine,
            hooks::{use_keys, use_steps, use_visible},
            language::lang,
            navigation::{self, BACKED_OUT, ROUTE},
            notices,
            state::with_saves,
        },
        widgets::{
            board::use_stage,
            controls::{Icon, action, card},
            dialog, house_rules,
            scene::{Scene, lines},
        },
    },
    words::{self, commentary, narration},
};

/// The engine values dozens of moves a second. Drawing each alone would starve it on a slow phone.
const GATHER_MS: u32 = 300;

#[component]
pub fn ReviewPage() -> Element {
    let (lang, query) = (lang(), ROUTE.read().query.clone());
    if !browser::is_live() {
        return rsx! { UnknownGame { title: lang.review_title(), about: lang.page_about_review() } };
    }
    let problem = match query.game() {
        Ok((game, None)) if game.plies().is_empty() => lang.review_no_moves().into(),
        Ok((game, fault)) => {
            let (opponent, played) = (query.opponent(), game.plies().len());
            let conclusion = query.conclusion().unwrap_or(Conclusion::Played);
            let flaw = match fault {
                Some(fault) => Some(format!(
                    "{} {}",
                    words::bad_move(lang, &fault),
                    lang.review_up_to_there()
                )),
                None if game.is_over() => None,
                None if query.conclusion().is_some() => {
                    words::early_end(lang, conclusion, &game, query.players())
                }
                None if opponent == Some(Opponent::Online) => None,
                None => Some(lang.review_cut_off(played + 1)),
            };
            let rounds = PlayedRounds::of(&query, &game);
            let (game, score) = (rounds.chosen(), MatchScore::of(&rounds));
            let (flaw, conclusion) = if rounds.place + 1 == rounds.all.len() {
                (flaw, conclusion)
            } else {
                (None, Conclusion::Played)
            };
            return rsx! { Reviewing { game, score, opponent, players: query.players(), flaw, conclusion } };
        }
        Err(error) => words::link_error(lang, &error),
    };
    rsx! {
        div { class: "page",
            h1 { {lang.review_title()} }
            p { class: "lead", {problem} }
            {card("/games", Icon::List, lang.games_title(), lang.review_pick())}
        }
    }
}

#[component]
fn Reviewing(
    game: Game,
    score: Option<MatchScore>,
    opponent: Option<Opponent>,
    players: [Who; 2],
    flaw: Option<String>,
    conclusion: Conclusion,
) -> Element {
    let mut study = use_signal(|| {
        let kept = with_saves(|saves| saves.review(&game));
        let mut study = kept.map_or_else(|| Study::new(game.clone()), Study::resumed);
        match history::place() {
            Some(place) => study.seek(place),
            None => study.lead(learners(players)),
        }
        study
    });
    // Unless the player takes over, the board goes to the turning point as soon as that is known.
    use_effect(move || {
        if study.read().is_waiting && study.read().highlight(learners(players)).is_some() {
            study.write().lead(learners(players));
        }
    });
    let control = match study.read().activity {
        Activity::Exploring {
            watched: Some(_), ..
        } => Control::Nobody,
        Activity::Exploring { .. } => Control::Both,
        _ => Control::Stepping,
    };
    let stage = use_stage(Script {
        control,
        ..Script::new(study.read().shown(), players)
    });
    use_analysis(study);
    // The verdict on a move follows the account of the one before.
    notices::use_spoken(move || {
        let stage = stage.read();
        (!stage.is_busy()).then(|| {
            commentary::caption(lang(), &study.read(), players)
                .unwrap_or_else(|| narration::headline(lang(), &stage))
        })
    });
    keeping::use_keeping(study);
    let has_panel = use_steps(0, 1) == 1;
    let change = move |change: &dyn Fn(&mut Study)| {
        change(&mut { study }.write());
        history::set_place(study.peek().cursor);
        stage.clear_rebuff();
    };
    let leave = move || change(&|study| study.seek(study.cursor));
    let is_on_detour = use_detour(study, leave);
    // On a phone the panel is below the board.
    let from_panel = move |step: &dyn Fn(&mut Study)| {
        change(step);
        page::scroll_to(0.0);
    };
    let seek = use_callback(move |cursor| from_panel(&|study| study.seek(cursor)));
    let watch = use_callback(move |watched| {
        from_panel(&|study| study.watch(watched));
        // Once the stage has the line.
        dioxus::core::queue_effect(move || stage.replay_from(study.peek().cursor));
    });
    use_keys(move |key| {
        match key {
            "ArrowLeft" => change(&Study::back),
            "ArrowRight" => change(&Study::forward),
            "Home" => change(&|study| study.seek(0)),
            "End" => change(&|study| study.seek(usize::MAX)),
            _ => return false,
        }
        true
    });
    let on_sow = use_callback(move |pit| change(&|study| study.sow(pit)));

    let (lang, now, is_busy) = (lang(), study.read(), stage.read().is_busy());
    let shown = now.shown();
    let analyse = action(Icon::Search, lang.review_analyse()).on(move || {
        let study = study.peek().clone();
        history::set_place(study.cursor);
        navigation::go(
            &Exploration {
                shown: study.shown(),
                line: study.review.game().clone(),
            }
            .address(),
        );
    });
    let back = action(Icon::Back, lang.review_back())
        .repeating()
        .enabled(!shown.plies().is_empty())
        .on(move || change(&Study::back));
    let retry = move |mistakes: Vec<usize>, number| {
        move || change(&|study| study.retry(mistakes.clone(), number))
    };
    let is_at_end = now.activity == Activity::Browsing && shown.is_over();
    let (stores, next_round) = (score.as_ref().and_then(MatchScore::onward))
        .filter(|_| is_at_end)
        .unzip();
    let actions = match now.activity.clone() {
        Activity::Browsing => {
            let retries = now.retries(learners(players));
            rsx! {
                {analyse}
                {back}
                if let Some(address) = next_round {
                    {action(Icon::Forward, lang.round_next()).on(move || navigation::go(&address))}
                } else {
                    {action(Icon::Forward, lang.review_forward()).repeating().enabled(now.cursor < game.plies().len()).on(move || change(&Study::forward))}
                }
                {action(Icon::Undo, lang.review_retry()).primary().enabled(!retries.is_empty()).on(retry(retries, 0))}
            }
        }
        Activity::Exploring { .. } => rsx! {
            {analyse}
            {back}
            {action(Icon::Play, lang.analysis_play_best()).enabled(now.analysis().is_some() && !is_busy).on(move || change(&Study::play_best_turn))}
            {action(Icon::Rematch, lang.review_return()).primary().on(leave)}
        },
        Activity::Retrying {
            mistakes,
            number,
            tried,
        } => {
            let solved = now.is_retry_solved();
            let again = tried.is_some() && !solved;
            let onward = match number + 1 == mistakes.len() {
                _ if again => action(Icon::Undo, lang.lesson_try_again()).primary(),
                _ if !solved => action(Icon::Forward, lang.review_skip()),
                true => action(Icon::Check, lang.review_finish()).primary(),
                false => action(Icon::Forward, lang.lesson_next()).primary(),
            };
            rsx! {
                {action(Icon::Close, lang.review_return()).on(leave)}
                {onward.on(retry(mistakes, number + usize::from(!again)))}
            }
        }
    };

    let mut scene = Scene::new(
        stage,
        title(lang, &now, opponent, players[1]),
        on_sow,
        actions,
    );
    let retrying = matches!(now.activity, Activity::Retrying { .. });
    scene.playable =
        !shown.is_over() && !matches!(now.activity, Activity::Retrying { tried: Some(_), .. });
    scene.badge = score.as_ref().map(|score| {
        let (setup, number) = (game.setup(), score.place + 1);
        rsx! { button { class: "badge", onclick: move |_| house_rules::explain(setup), span { {lang.round_number(number)} } } }
    });
    scene.notes.arrows_taken = true;
    scene.notes.values = now.values();
    scene.notes.played = mover_hole(&shown, now.played());
    let better = now.verdict().and_then(|verdict| verdict.better);
    scene.notes.suggested = mover_hole(
        &shown,
        better.or_else(|| now.analysis()?.turn.pits.first().copied()),
    );
    if now.activity == Activity::Browsing || !is_busy {
        let lead = stores.map(|stores| words::rounds::lead(lang, stores, players));
        scene.headline = lead.or_else(|| commentary::headline(lang, &now, players));
        scene.caption = commentary::caption(lang, &now, players).map(|caption| lines([caption]));
    }
    scene.exercise = now.activity != Activity::Browsing;
    rsx! {
        div { class: "review", "data-detour": is_on_detour.then_some(""),
            {scene.draw()}
            if !has_panel {
                div { class: "panel" }
            } else if !retrying {
                panel::Panel { study, seek, watch, opponent, players, score, flaw, conclusion }
            }
        }
    }
}

/// Has the browser's Back `leave` a retry or a line, and so stay in the review. Returns whether one is on show.
fn use_detour(study: Signal<Study>, leave: impl Fn() + 'static) -> bool {
    let is_on_detour = use_memo(move || study.read().activity != Activity::Browsing);
    use_effect(move || {
        // A dialog that Back has closed has used up the step.
        if is_on_detour() && !dialog::is_open() {
            history::cover();
        }
    });
    let leave = use_callback(move |()| leave());
    use_effect(move || {
        BACKED_OUT.read();
        if *is_on_detour.peek() {
            // Outside this effect, which must not follow what leaving reads.
            spawn(async move { leave(()) });
        }
    });
    is_on_detour()
}

/// Keeps the engine on the study's job while the page is seen, and hands over the values of moves in batches.
fn use_analysis(mut study: Signal<Study>) {
    let is_visible = use_visible();
    use_effect(move || {
        if !is_visible() {
            study.write().interrupt();
        }
    });
    let mut gathered = use_hook(|| CopyValue::new(Vec::new()));
    let mut hand_over = move || {
        for (asked, answer) in gathered.write().drain(..) {
            study.write().hear(&asked, answer);
        }
    };
    let hear = move |answer| {
        // Any other answer makes sense only to the study as it is now.
        let can_wait = matches!(answer, Answer::Ply { .. });
        gathered
            .write()
            .extend(study.peek().job().map(|asked| (asked, answer)));
        if !can_wait {
            hand_over();
        } else if gathered.read().len() == 1 {
            spawn(async move {
                sleep(GATHER_MS).await;
                hand_over();
            });
        }
    };
    use_engine(move || study.read().job().filter(|_| is_visible()), hear);
}

fn title(lang: Lang, study: &Study, opponent: Option<Opponent>, far: Who) -> String {
    match (&study.activity, opponent) {
        (
            Activity::Retrying {
                mistakes, number, ..
            },
            _,
        ) => lang.review_retry_title(arg::Number(number + 1), arg::Total(mistakes.len())),
        (Activity::Exploring { watched, .. }, _) => match watched {
            Some(CoachLine::Punishment) => lang.review_punishment().into(),
            Some(CoachLine::Better) => lang.review_better_line().into(),
            None => lang.review_exploring().into(),
        },
        (Activity::Browsing, Some(opponent @ Opponent::Computer(_))) => {
            words::opponent(lang, opponent)
        }
        (Activity::Browsing, _) => far.name(lang),
    }
}
