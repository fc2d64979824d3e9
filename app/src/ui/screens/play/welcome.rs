//! What meets a player who opens the app: a board to play on, and a word on what today holds.

use dioxus::prelude::*;

use crate::{
    browser::{self, page, storage, system},
    lang::Lang,
    play::{
        LocalGame,
        ladder::{fresh_board, run_of_days},
        link::{DAILY_PUZZLE, for_game},
    },
    save::keys::ENDED_KEY,
    ui::{
        services::{
            hooks::{in_scope, use_listeners},
            state::{self, PROGRESS, SETTINGS, current_game},
        },
        widgets::{
            controls::{Icon, icon},
            dialog::LATER_DIALOGS,
        },
    },
    words,
};

/// The game that the screen opened on. A finished game stays only in the tab that saw it end, and only
/// for that day. Anywhere else it makes way for a fresh board, also when a hidden page comes back.
pub fn use_opening_game() -> Signal<LocalGame> {
    let mut found = use_signal(|| {
        clear_old_result();
        current_game()
    });
    use_listeners(|| {
        page::on_visibility(in_scope(move |is_visible| {
            if is_visible && clear_old_result() {
                found.set(current_game());
            }
        }))
    });
    use_effect(|| {
        let local = current_game();
        if local.is_over() {
            storage::set_tab_value(ENDED_KEY, &ending_today(&local));
        }
    });
    found
}

fn ending_today(local: &LocalGame) -> String {
    format!("{} {}", local.id, system::today())
}

/// Returns whether there was one.
fn clear_old_result() -> bool {
    let mode = SETTINGS.peek().mode;
    let Some(local) = browser::is_live().then(|| state::latest(mode)) else {
        return false;
    };
    let is_old = local.is_over() && storage::tab_value(ENDED_KEY) != Some(ending_today(&local));
    if is_old {
        let level = SETTINGS.peek().level;
        state::set_game(fresh_board(
            &local,
            level,
            system::random_id(),
            system::random(),
        ));
    }
    is_old
}

/// For whoever comes back with no game in progress. It has two controls however much there is to say.
pub fn strip(lang: Lang, today: u32) -> Option<Element> {
    let progress = PROGRESS.read();
    if !progress.lesson_offered && progress.days.is_empty() {
        return None;
    }
    let (picture, name) = match progress.days.contains(&today) {
        true => (Icon::Check, lang.puzzle_daily_solved()),
        false => (Icon::Calendar, lang.puzzle_daily()),
    };
    let run = run_of_days(&progress.days, today);
    Some(rsx! {
        div { class: "today", role: "group", aria_label: lang.today_title(),
            a { href: DAILY_PUZZLE,
                {icon(picture)}
                span {
                    b { {name} }
                    if run > 0 {
                        span { {lang.puzzle_run(run)} }
                    }
                }
            }
            {LATER_DIALOGS().map(|later| (later.today)())}
        }
    })
}

/// One link: the lesson for a newcomer, and today's puzzle for whoever comes back. Another game offers
/// its own lesson before each game, until that is done.
pub fn invitation(lang: Lang, local: &LocalGame, today: u32) -> Element {
    let (progress, variant) = (PROGRESS.read(), local.game.setup().variant());
    let has_own_lesson = !variant.is_default() && !progress.is_lesson_done(variant);
    let (address, words) = if has_own_lesson && !local.in_progress() {
        let game = words::variant(lang, variant).title;
        (for_game("/lesson", variant), lang.variant_lesson(game))
    } else if !progress.lesson_offered {
        ("/lesson".into(), lang.lesson_offer().into())
    } else {
        let (is_solved, run) = (
            progress.days.contains(&today),
            run_of_days(&progress.days, today),
        );
        (
            DAILY_PUZZLE.into(),
            words::learn::daily(lang, is_solved, run),
        )
    };
    rsx! { a { class: "offer", href: address, {words} } }
}
