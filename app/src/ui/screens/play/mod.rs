//! The Play tab: a game against the computer, or between two players on this device.

mod ladder;
pub mod new_game;
mod result;
mod welcome;

use dioxus::prelude::*;
use engine::{
    Situation,
    coach::hint::Hint,
    message::{Answer, Job},
};
use rules::{Game, Hole, Side};

use crate::{
    lang::Lang,
    play::{LocalGame, link::Query},
    route::Page,
    stage::{Mood, Orientation, Script},
    ui::{
        services::{
            engine::use_engine,
            hooks::{use_keys, use_today},
            language::lang,
            navigation::{self, ROUTE},
            notices,
            state::{self, change_game, current_game},
        },
        widgets::{
            board::{orientation, use_stage},
            controls::{Icon, action, offer},
            face::face,
            scene::{Scene, lines, replay_action},
        },
    },
    words::{self, hint, narration},
};

/// A hint that was asked for, and then its answer. It holds only for that move of that game.
#[derive(Clone)]
struct AskedHint {
    id: String,
    game: Game,
    answer: Option<Hint>,
}

#[component]
pub fn Play() -> Element {
    let found = welcome::use_opening_game();
    let (lang, local, today) = (lang(), current_game(), use_today());
    let stage = use_stage(Script::local(&local));
    let mut asked_hint = use_signal(|| None::<AskedHint>);
    let hint_for = move |local: &LocalGame| {
        asked_hint()
            .filter(|asked| asked.id == local.id && asked.game == local.game && !local.is_over())
    };
    let is_as_found = local == *found.read();
    // The game whose result has been put aside.
    let mut put_aside = use_signal(|| None);
    use_effect(|| {
        let query = ROUTE.read().query.clone();
        if query.has_setup() && ROUTE.peek().page == Page::Play {
            navigation::redirect("/");
            new_game::start_from_link(&query);
        }
    });
    // The computer waits too, or a reload would find the next round begun, and perhaps ended.
    let is_in_break = use_memo(move || {
        let plies = current_game().game.plies().len();
        stage.read().has_break_after(plies)
    });
    use_engine(
        move || {
            let local = current_game();
            let unanswered = hint_for(&local).filter(|asked| asked.answer.is_none());
            (local.reply_job().filter(|_| !is_in_break()))
                .or(unanswered
                    .map(|asked| Job::Hint(Situation::of(&asked.game)).within(&asked.game)))
        },
        move |answer| match answer {
            Answer::Move(pit) => change_game(|local| _ = local.play(pit)),
            Answer::Hint(hint) => {
                notices::speak(hint::sentence(lang, &hint, &current_game().game));
                asked_hint
                    .write()
                    .iter_mut()
                    .for_each(|asked| asked.answer = Some(hint));
                change_game(LocalGame::mark_assisted);
            }
            _ => {}
        },
    );
    let on_sow = use_callback(move |pit| {
        asked_hint.set(None);
        state::note_first_move();
        change_game(|local| _ = local.play(pit));
    });
    use_keys(move |key| key.eq_ignore_ascii_case("u").then(undo).is_some());

    let (busy, ended) = (stage.read().is_busy(), stage.read().has_ended());
    let human_to_move = local.turn().is_some_and(|side| local.is_human(side));
    let hint = hint_for(&local).map(|asked| asked.answer);
    let ask_hint = move || {
        let LocalGame { id, game, .. } = current_game();
        stage.clear_rebuff();
        asked_hint.set(Some(AskedHint {
            id,
            game,
            answer: None,
        }));
    };
    let new_game = action(Icon::New, lang.new_title()).on(new_game::open);
    let actions = rsx! {
        {action(Icon::Undo, lang.play_undo()).repeating().enabled(local.can_undo()).on(undo)}
        if local.level.is_some() && ended {
            {action(Icon::Chart, lang.review_title()).on(|| navigation::go(&Query::of_local(&current_game()).review_path()))}
        } else if local.level.is_some() {
            {action(Icon::Hint, lang.play_hint()).enabled(human_to_move && !busy).on(ask_hint)}
        }
        {replay_action(stage)}
        {new_game.clone()}
    };
    let title = match local.level {
        Some(_) => words::opponent(lang, local.opponent()),
        None => local.players()[Side::North.index()].name(lang),
    };
    let mut scene = Scene::new(stage, title, on_sow, actions);
    scene.face = local.level.map(|level| {
        rsx! {
            {face(level, Mood::of(&stage.read(), Side::North))}
            b { class: "animal", {words::animal(lang, level)} }
        }
    });
    scene.break_action = Some(new_game);
    scene.playable = human_to_move;
    scene.notes.suggested = hint.flatten().map(|hint| Hole::Near(hint.pit));
    if !busy && !ended && !human_to_move {
        scene.headline = Some(lang.play_thinking().into());
    }
    let ending = (local.id.clone(), local.revision);
    let shows_result = ended && put_aside().as_ref() != Some(&ending);
    if shows_result {
        let on_close = move |()| put_aside.set(Some(ending.clone()));
        scene.overlay = Some(
            rsx! { result::LocalResult { local: local.clone(), is_news: !is_as_found, on_close } },
        );
    }
    let next_step = match () {
        _ if busy || shows_result || hint.is_some() => None,
        _ if ended => Some(offer(lang.result_show()).on(move || put_aside.set(None))),
        _ if !human_to_move || is_in_break() => None,
        _ if local.can_end_early() => Some(offer(lang.play_end_here()).on(end_early)),
        _ => {
            (is_as_found || !local.in_progress()).then(|| welcome::invitation(lang, &local, today))
        }
    };
    let words = match hint {
        Some(Some(hint)) => hint::sentence(lang, &hint, &local.game),
        Some(None) => lang.hint_looking().into(),
        None if local.ended_early => lang.play_ended_early().into(),
        None if !local.game.plies().is_empty() || !human_to_move => {
            narration::caption(lang, &stage.read())
        }
        None => first_words(lang, &local).into(),
    };
    let is_fresh = is_as_found && human_to_move && !local.in_progress() && hint.is_none();
    let strip = is_fresh.then(|| welcome::strip(lang, today)).flatten();
    scene.caption = (!busy).then(|| strip.unwrap_or_else(|| rsx! { {lines([words])} {next_step} }));
    scene.draw()
}

/// Says which row is to be played.
fn first_words(lang: Lang, local: &LocalGame) -> &'static str {
    match (orientation(local.game.position().shape()), local.turn()) {
        (Orientation::Across, Some(Side::North)) => lang.play_begin_far(),
        (Orientation::Across, _) => lang.play_begin(),
        (Orientation::Upright, Some(Side::North)) => lang.upright_begin_far(),
        (Orientation::Upright, _) => lang.upright_begin(),
    }
}

fn undo() {
    change_game(|local| {
        if local.can_undo() {
            local.undo();
            let (lang, players) = (lang(), local.players());
            let turn = local.turn().map(|side| players[side.index()].turn(lang));
            notices::speak(format!(
                "{} {}",
                lang.play_undone(),
                turn.unwrap_or_default()
            ));
        }
    });
}

fn end_early() {
    change_game(|local| {
        local.end_early();
        let (lang, players) = (lang(), local.players());
        let outcome = local
            .conclusion()
            .and_then(|ending| ending.outcome(&local.game));
        outcome
            .inspect(|&outcome| notices::speak(words::result(lang, &local.game, outcome, players)));
    });
}
