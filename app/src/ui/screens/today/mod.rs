//! What today holds besides the daily puzzle: a button in the strip under a fresh board, and its dialog.

pub mod holds;
pub mod journey;

use dioxus::prelude::*;
use engine::Level;

use self::journey::journey;
use super::online::driver::ONLINE;
use crate::{
    lang::Lang,
    play::{
        ladder::{next_to_beat, run_of_days, top_in_practice},
        link::DAILY_PUZZLE,
    },
    stage::Mood,
    ui::{
        services::{
            hooks::use_today,
            language::lang,
            state::{self, COACHING_CHANGED, HISTORY, PROGRESS, current_game, with_saves},
        },
        widgets::{
            controls::{Icon, card},
            dialog,
            face::face,
        },
    },
    words,
};

fn due_mistakes(today: u32) -> usize {
    COACHING_CHANGED.read();
    with_saves(|saves| saves.mistakes()).due(today).count()
}

#[component]
pub fn TodayButton() -> Element {
    use_effect(state::load_history);
    let (lang, today, history) = (lang(), use_today(), HISTORY.read());
    let Some(history) = history.as_deref() else {
        return VNode::empty();
    };
    let variant = current_game().game.setup().variant();
    let (next, tables, mistakes) = (
        next_to_beat(history, variant),
        ONLINE.read().awaiting(),
        due_mistakes(today),
    );
    let name = |level: Level| lang.today_next(words::animal(lang, level));
    rsx! {
        button { onclick: |_| dialog::open(Lang::today_title, || rsx! { Today {} }),
            {face(next.unwrap_or(top_in_practice(variant)), Mood::Calm)}
            span {
                if tables > 0 {
                    b { {lang.today_tables(tables)} }
                }
                if mistakes > 0 {
                    span { {lang.today_mistakes(mistakes)} }
                }
                span { {next.map_or(lang.today_top().into(), name)} }
            }
        }
    }
}

#[component]
fn Today() -> Element {
    use_effect(state::load_history);
    let (lang, today, days) = (lang(), use_today(), &PROGRESS.read().days);
    let (tables, mistakes) = (Vec::from_iter(ONLINE.read().waiting()), due_mistakes(today));
    let variant = state::current_game().game.setup().variant();
    let way_to_tables = match tables[..] {
        [] => None,
        [only] => Some(only.join_path()),
        _ => Some("/online".into()),
    };
    let (picture, detail) = match days.contains(&today) {
        true => (Icon::Check, lang.puzzle_daily_done()),
        false => (Icon::Calendar, lang.puzzle_daily_detail()),
    };
    rsx! {
        {way_to_tables.map(|path| card(&path, Icon::Globe, lang.tab_online(), &lang.tab_awaiting(tables.len())))}
        {card(DAILY_PUZZLE, picture, &words::learn::daily(lang, false, run_of_days(days, today)), detail)}
        if mistakes > 0 {
            {card("/puzzles?id=mistakes", Icon::Undo, lang.mistakes_title(), &lang.mistakes_due(mistakes))}
        }
        h3 { {lang.today_journey()} }
        {HISTORY.read().as_deref().map(|history| journey(lang, history, variant))}
        {HISTORY.read().as_deref().and_then(|history| holds::card(lang, history))}
    }
}
