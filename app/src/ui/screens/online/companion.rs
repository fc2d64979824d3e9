//! The part of online play that is on every screen: it reports what the page does, and shows a line
//! about a search or a game that goes on out of sight.

use dioxus::prelude::*;

use super::{
    driver::{ONLINE, ask_to_leave, report, search},
    notify::{self, use_notifications},
    removal::use_true_question,
};
use crate::{
    browser::{self, network, page, storage, system, wake},
    lang::Lang,
    online::{Engagements, Event, Reminder, Screen, SeatView},
    play::Who,
    route::Page,
    save::keys::ENGAGEMENTS_KEY,
    ui::{
        services::{
            hooks::{in_scope, use_listeners},
            language::lang,
            navigation::{self, ROUTE},
            state::{SEATS_CHANGED, with_saves},
        },
        widgets::controls::{Icon, button, icon_button},
    },
    words,
};

#[component]
pub fn Companion() -> Element {
    let screen = use_memo(|| Screen::of(&ROUTE.read()));
    use_effect(move || {
        SEATS_CHANGED.read();
        report(with_saves(|saves| {
            Event::Loaded(
                saves.seats(system::now()),
                saves.memberships(),
                saves.profile(),
            )
        }));
        report(Event::Shown(screen()));
    });
    use_presence();
    use_notifications();
    use_true_question();
    let reminder = ONLINE.read().reminder(system::now());
    let is_urgent = ONLINE.read().game_under_way().is_some();
    rsx! {
        div { aria_live: "polite", class: "reminder",
            if let Some(reminder) = reminder {
                div { class: if reminder == Reminder::Searching { "banner" } else { "banner news" }, class: if is_urgent { "urgent" }, {contents(lang(), reminder)} }
            } else if !matches!(screen(), Screen::Room(_)) {
                {notify::stopped_banner(lang())}
            }
        }
    }
}

/// Reports the page's comings and goings, keeps its screen on, and carries its engagements over a reload.
fn use_presence() {
    let mut is_visible = use_signal(|| !browser::is_live() || page::is_visible());
    use_listeners(|| {
        (
            network::on_change(in_scope(|()| report(Event::Resumed))),
            page::on_visibility(in_scope(move |now| is_visible.set(now))),
        )
    });
    use_effect(move || report(Event::Hidden(!is_visible())));

    let needs_lock = use_memo(move || is_visible() && ONLINE.read().needs_the_screen());
    let mut lock = use_hook(|| CopyValue::new(None));
    use_effect(move || lock.set(needs_lock().then(wake::WakeLock::hold)));

    let mut before_reload = use_hook(|| {
        CopyValue::new(
            browser::is_live()
                .then(|| storage::tab_value(ENGAGEMENTS_KEY))
                .flatten(),
        )
    });
    let engagements = use_memo(|| ONLINE.read().engagements());
    use_effect(move || {
        storage::set_tab_value(ENGAGEMENTS_KEY, &engagements());
        if let Some(Engagements {
            is_searching,
            rooms,
        }) = before_reload.take()
        {
            report(Event::Rejoin(rooms));
            if is_searching && !matches!(ROUTE.peek().page, Page::Join(_)) {
                search();
            }
        }
    });
}

fn contents(lang: Lang, reminder: Reminder) -> Element {
    let online = ONLINE.read();
    let other = |code| online.seat(code).map_or(Who::Opponent, SeatView::other);
    let (text, code) = match reminder {
        Reminder::Searching => {
            return rsx! {
                p { {lang.online_still_searching()} }
                {button(lang.app_cancel()).on(|| report(Event::CancelSearch))}
            };
        }
        Reminder::YourTurn(code) => {
            let turn = lang.online_your_turn(other(code).mention(lang));
            let running =
                (online.table(code)).filter(|table| table.is_timed() && table.countdown.is_some());
            match running {
                Some(_) => (format!("{} {turn}", lang.table_clock_runs()), code),
                None => (turn, code),
            }
        }
        Reminder::UnderWay(code) => (lang.online_under_way().into(), code),
        Reminder::RematchWanted(code) => (lang.room_rematch_wanted(other(code).name(lang)), code),
        Reminder::Ended(code) => {
            let how = online.table(code).and_then(|table| {
                let result = words::online::result(lang, table, table.facts.ending?);
                Some(lang.app_sentence(result))
            });
            (
                format!(
                    "{} {}",
                    lang.online_ended(other(code).mention(lang)),
                    how.unwrap_or_default()
                ),
                code,
            )
        }
        Reminder::LeftOpen(code) => (lang.online_left_open().into(), code),
    };
    let dismiss = move || report(Event::Dismiss(code));
    let leave = move || {
        report(Event::Leave);
        dismiss();
    };
    rsx! {
        p { {text} }
        {button(lang.online_return()).on(move || navigation::go(&code.join_path()))}
        if online.game_under_way() != Some(code) {
            {icon_button(Icon::Close, lang.app_close(), dismiss)}
        } else {
            {icon_button(Icon::Close, lang.online_leave(), move || ask_to_leave(leave))}
        }
    }
}
