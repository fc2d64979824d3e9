//! The part of online play that is on every screen: it reports what the page does, and shows a line
//! about a search or a game that goes on out of sight.

use dioxus::prelude::*;

use super::driver::{ONLINE, ask_to_leave, report, search};
use crate::{
    browser::{self, network, page, storage, system, wake},
    lang::Lang,
    online::{Event, Reminder, Screen},
    route::Page,
    save::keys::SEARCHING_KEY,
    ui::{
        hooks::{in_scope, use_listeners},
        language::lang,
        navigation::{self, ROUTE},
        state::{SEATS_CHANGED, with_saves},
        widgets::{Icon, button, icon_button},
    },
};

#[component]
pub fn Companion() -> Element {
    let screen = use_memo(|| Screen::of(&ROUTE.read().page));
    use_effect(move || {
        SEATS_CHANGED.read();
        report(Event::Loaded(with_saves(|saves| {
            saves.seats(system::now())
        })));
        report(Event::Shown(screen()));
    });
    use_presence();
    let reminder = ONLINE.read().reminder(system::now());
    rsx! {
        div { aria_live: "polite", class: "reminder",
            if let Some(reminder) = reminder {
                div { class: "banner", {contents(lang(), reminder)} }
            }
        }
    }
}

/// Reports the page's comings and goings, keeps its screen on, and carries a search over a reload.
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
    use_effect(move || lock.set(needs_lock().then(wake::lock)));

    let mut was_searching =
        use_hook(|| CopyValue::new(browser::is_live() && storage::tab_flag(SEARCHING_KEY)));
    let is_searching = use_memo(|| ONLINE.read().is_searching());
    use_effect(move || {
        storage::set_tab_flag(SEARCHING_KEY, is_searching());
        if was_searching.replace(false) && !matches!(ROUTE.peek().page, Page::Join(_)) {
            search();
        }
    });
}

fn contents(lang: Lang, reminder: Reminder) -> Element {
    let (words, code) = match reminder {
        Reminder::Searching => {
            return rsx! {
                p { {lang.online_still_searching()} }
                {button(lang.app_cancel()).on(|| report(Event::CancelSearch))}
            };
        }
        Reminder::YourTurn(code) => (lang.online_your_turn(), code),
        Reminder::UnderWay(code) => (lang.online_under_way(), code),
        Reminder::RematchWanted(code) => (lang.online_rematch_wanted(), code),
        Reminder::StillThere(code) => (lang.online_still_there(), code),
        Reminder::LeftOpen(code) => (lang.online_left_open(), code),
    };
    let dismiss = move || report(Event::Dismiss(code));
    let leave = move || {
        report(Event::Leave);
        dismiss();
    };
    rsx! {
        p { {words} }
        {button(lang.online_return()).on(move || navigation::go(&code.join_path()))}
        if reminder == Reminder::LeftOpen(code) {
            {icon_button(Icon::Close, lang.app_close(), dismiss)}
        } else {
            {icon_button(Icon::Close, lang.online_leave(), move || ask_to_leave(leave))}
        }
    }
}
