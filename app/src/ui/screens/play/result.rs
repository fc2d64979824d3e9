//! The result card of a game on this device.

use dioxus::prelude::*;
use engine::Level;

use super::new_game;
use crate::{
    browser::system,
    lang::Lang,
    play::{LocalGame, Verdict, holds, ladder, link::Query},
    stage::Mood,
    ui::{
        services::{
            language::lang,
            navigation,
            state::{HISTORY, change_settings, current_game},
        },
        widgets::{
            controls::{button, offer},
            dialog,
            face::face,
            result_card::{ResultCard, use_entrance},
        },
    },
    words,
};

#[component]
pub fn LocalResult(local: LocalGame, is_news: bool, on_close: Callback) -> Element {
    let (lang, entrance) = (lang(), use_entrance(is_news));
    let Some(finished) = local.result(0) else {
        return VNode::empty();
    };
    let mood = match finished.verdict {
        Verdict::Win => Mood::Dismayed,
        Verdict::Loss => Mood::Pleased,
        Verdict::Draw => Mood::Calm,
    };
    let rematch = button(lang.play_rematch());
    let review = |path: String| move || navigation::go(&path);
    let path = Query::of_local(&local).review_path();
    let held_board = finished.held_setup().as_ref().and_then(holds::number);
    let steps = match (ladder::next_level(&local), local.level) {
        _ if held_board.is_some() => rsx! {
            {rematch.on(play_again)}
            {button(lang.level_another_board()).primary().on(open_holds)}
        },
        (Some(level), _) => rsx! {
            {rematch.on(play_again)}
            {button(&lang.result_try(words::level(lang, level).title)).primary().on(move || climb(level))}
        },
        (None, level) => rsx! {
            if level.is_none() {
                {button(lang.review_title()).on(review(path))}
            } else if finished.verdict != Verdict::Win {
                {button(lang.review_turning_point()).on(review(path))}
            }
            {rematch.primary().on(play_again)}
        },
    };
    let remark = |level| match held_board {
        Some(number) => lang.remark_held(number),
        None if holds::is_unmarked_draw(&local) => lang.remark_held_with_help().into(),
        None => words::remark(lang, level, finished.verdict).into(),
    };
    let invitation = match holds::book(&local) {
        Some(_) => held_board.is_none().then(|| lang.level_another_board()),
        None => (local.level >= Some(Level::Hard)
            && local.game.setup().variant().is_default()
            && HISTORY.read().as_deref().is_some_and(holds::is_offered))
        .then(|| lang.level_hold()),
    };
    let words = rsx! {
        if let Some(level) = local.level {
            p { class: "remark", b { "{words::animal(lang, level)}: " } {remark(level)} }
            p { class: "fine tally", {HISTORY.read().as_ref().map(|history| words::tally(lang, &local, level, history))} }
        }
        {invitation.map(|label| offer(label).on(open_holds))}
    };
    let card = ResultCard {
        finished,
        players: local.players(),
        face: local.level.map(|level| face(level, mood)),
        words,
        steps,
        on_close,
    };
    card.draw(entrance)
}

fn open_holds() {
    dialog::open_later(Lang::level_hold, |later| (later.holds)());
}

fn play_again() {
    new_game::start(current_game().rematch(system::random_id()), || {});
}

fn climb(level: Level) {
    let next = current_game().against(system::random_id(), level);
    new_game::start(next, move || {
        change_settings(|settings| settings.level = level)
    });
}
