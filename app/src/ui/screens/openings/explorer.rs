//! The explorer. What it shows follows from its address, and each move is a new address.

use dioxus::prelude::*;
use rules::{Game, Side};

use super::loaded::OPENINGS;
use crate::{
    coach::{
        analysis::Exploration,
        openings::{Openings, Turn, address, drill_address},
        probe::Probe,
    },
    lang::{Lang, arg},
    play::{Who, with_player_south},
    stage::{Control, Script},
    ui::{
        screens::practice::{self, mover_hole},
        services::{
            engine::use_engine,
            hooks::{use_keys, use_visible},
            language::lang,
            navigation, sharing,
        },
        widgets::{
            board::use_stage,
            controls::{Icon, action, button},
            scene::{Scene, lines},
        },
    },
    words::{commentary, training},
};

/// How many turns of best play follow each turn in the list, and how many traps ahead are named.
const SHOWN_TURNS: usize = 5;
const SHOWN_TRAPS: usize = 4;

#[component]
pub fn Explorer(game: ReadSignal<Game>, flaw: Option<String>) -> Element {
    let (lang, now, players) = (lang(), game(), Who::pair(None));
    let (mut probe, is_visible) = (use_signal(Probe::default), use_visible());
    let listed = move || Some(OPENINGS.read().as_ref()?.values(&game.read()));
    // The engine proves only what the atlas lacks.
    let job = move || {
        let is_whole = listed()?.progress().0 == game.read().sowings().count();
        probe
            .read()
            .job(&game.read())
            .filter(|_| is_visible() && !is_whole)
    };
    use_engine(job, move |answer| {
        if let Some(asked) = job() {
            probe.write().hear(&asked, answer);
        }
    });
    let stage = use_stage(Script {
        control: Control::Both,
        ..Script::new(now.clone(), players)
    });
    let on_sow = use_callback(move |pit| {
        let mut next = game();
        if next.play(pit).is_ok() {
            open(&next);
        }
    });
    let keep = move |moves: usize| navigation::redirect(&address(&game.read().prefix(moves)));
    let back = move || keep(game().plies().len().saturating_sub(1));
    use_keys(move |key| {
        let played = game.read().plies().len();
        match (key, &*OPENINGS.read()) {
            ("ArrowLeft", _) => back(),
            ("ArrowRight", Some(openings)) => {
                navigation::redirect(&address(&openings.main_line(&game()).prefix(played + 1)))
            }
            ("Home", _) => keep(0),
            _ => return false,
        }
        true
    });

    let held = OPENINGS.read();
    let Some(openings) = held.as_ref() else {
        return VNode::empty();
    };
    let (known, analysis) = (openings.values(&now), probe.read().analysis(&now).cloned());
    let values = analysis
        .as_ref()
        .map_or(known, |found| known.improved(found.values));
    let turns = openings.turns(&now.position());
    let best_turn = turns
        .first()
        .filter(|turn| Some(turn.value) == known.best().map(|(_, value)| value.stones));
    let best = (best_turn.map(|turn| turn.pits.clone()))
        .or(analysis.as_ref().map(|found| found.turn.pits.clone()))
        .or(known
            .best()
            .filter(|_| known.proven)
            .map(|(pit, _)| vec![pit]))
        .unwrap_or_default();
    let (is_busy, has_moves, first) = (
        stage.read().is_busy(),
        !now.plies().is_empty(),
        best.first().copied(),
    );
    let mut played_best = Exploration::new(now.clone());
    played_best.play(&best);
    let drill = move || {
        navigation::go(&drill_address(&with_player_south(
            &game(),
            game().turn().unwrap_or(Side::South),
        )))
    };
    let actions = rsx! {
        {action(Icon::Stones, lang.openings_start()).enabled(has_moves).on(move || open(&game().prefix(0)))}
        {action(Icon::Back, lang.review_back()).repeating().enabled(has_moves).on(back)}
        {action(Icon::Play, lang.analysis_play_best()).enabled(first.is_some() && !is_busy).on(move || open(&played_best.shown))}
        {action(Icon::Flag, lang.drill_title()).primary().enabled(known.proven).on(drill)}
    };
    let mut scene = Scene::new(stage, lang.page_openings().into(), on_sow, actions);
    scene.exercise = true;
    scene.playable = !now.is_over();
    scene.notes.arrows_taken = true;
    scene.notes.values = Some(values);
    scene.notes.suggested = mover_hole(&now, first);
    if let Some((side, (_, value))) = now.turn().zip(values.best()).filter(|_| !is_busy) {
        scene.headline = Some(commentary::standing(lang, (side, value), players));
        let proven = best_turn
            .map(|turn| commentary::proven_turn(lang, &now, &turn.pits, turn.value, players));
        let words = proven.or_else(|| {
            Some(commentary::best_turn(
                lang,
                &now,
                analysis.as_ref()?,
                players,
            ))
        });
        scene.caption = words.flatten().map(|words| lines([words]));
    }
    let (exact, all) = (values.progress().0, now.sowings().count());
    let working = job().map(|_| {
        (
            lang.analysis_working(arg::Exact(exact), arg::Total(all)),
            exact,
            all,
        )
    });
    rsx! {
        div { class: "review analysis openings",
            {scene.draw()}
            section { class: "panel", aria_label: lang.openings_turns(),
                if let Some(flaw) = flaw {
                    p { class: "callout", role: "alert", {flaw} }
                }
                if has_moves {
                    p { class: "fine", {lang.openings_played(training::turns(&now, 0).join(", "))} }
                }
                if let Some(side) = now.turn().filter(|_| !turns.is_empty()) {
                    h2 { {lang.openings_turns_of(players[side.index()].mention(lang))} }
                    ul { class: "turns", {turns.iter().map(|turn| turn_row(lang, openings, &now, turn, known.best().is_some_and(|(_, best)| best.stones == turn.value)))} }
                } else if !now.is_over() {
                    p { class: "callout", {lang.openings_ended()} }
                }
                {practice::progress(working, lang.openings_legend())}
                TrapsAhead { game }
                div { class: "buttons",
                    {button(lang.review_analyse()).icon(Icon::Search).on(move || navigation::go(&Exploration::new(game()).address()))}
                    {button(lang.share_share()).icon(Icon::Share).on(move || sharing::share(lang.analysis_share_text(), address(&game()).trim_end_matches('?')))}
                }
            }
        }
    }
}

fn open(game: &Game) {
    navigation::go(&address(game));
}

fn turn_row(lang: Lang, openings: &Openings, game: &Game, turn: &Turn, is_best: bool) -> Element {
    let after = turn.after(game);
    let mut line = training::known_turns(&openings.main_line(&after), game.plies().len());
    line.truncate(1 + SHOWN_TURNS);
    let (own, rest) = line.split_at(line.len().min(1));
    let tag = match () {
        () if is_best => Some(("main", lang.openings_main())),
        () if turn.is_trap => Some(("trap", lang.openings_trap())),
        () => None,
    };
    let detail = match rest {
        [] => String::new(),
        _ => lang.openings_then(rest.join(", ")),
    };
    row(&after, &own.concat(), tag, &detail, turn.value)
}

fn row(game: &Game, title: &str, tag: Option<(&str, &str)>, detail: &str, value: i16) -> Element {
    rsx! {
        li {
            a { href: address(game),
                span {
                    strong { {title} }
                    if let Some((class, words)) = tag {
                        " "
                        em { class, {words} }
                    }
                    small { {detail} }
                }
                b { class: "sign{i32::from(value).signum()}", "translate": "no", {training::signed(value.into())} }
            }
        }
    }
}

/// A component of its own, so that the search for them is not repeated while stones move.
#[component]
fn TrapsAhead(game: ReadSignal<Game>) -> Element {
    let (lang, held, now) = (lang(), OPENINGS.read(), game());
    let trap_row = |(game, trap): (Game, Turn)| {
        let pits = training::turns(&trap.after(&game), game.plies().len()).concat();
        let (stones, turns) = (
            arg::Stones(lang.board_stones(trap.stored)),
            arg::Turns(training::turns(&game, 0).join(", ")),
        );
        let detail = match trap.value {
            0 => lang.openings_trap_draws(stones, turns),
            _ => lang.openings_trap_loses(stones, turns),
        };
        row(
            &game,
            &pits,
            Some(("trap", lang.openings_trap())),
            &detail,
            trap.value,
        )
    };
    let traps = held.iter().flat_map(|openings| openings.traps_ahead(&now));
    let rows: Vec<_> = traps.take(SHOWN_TRAPS).map(trap_row).collect();
    rsx! {
        if !rows.is_empty() {
            h2 { {lang.openings_traps()} }
            ul { class: "turns", {rows.into_iter()} }
        }
    }
}
