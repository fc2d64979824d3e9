//! The search for a quick match. It goes on while the player is on other screens.

use std::cell::RefCell;

use dioxus::{core::Runtime, prelude::*};
use protocol::client::{Connection, LobbyClient, LobbyView, Notice};

use super::{
    driver::{Client, Driver, News, View},
    seats,
};
use crate::ui::{
    dialog,
    hooks::in_scope,
    notices,
    route::{self, Page, ROUTE},
    state::{lang, with_saves},
    widgets::button,
};

pub static SEARCH: GlobalSignal<Option<LobbyView>> = Signal::global(|| None);

thread_local! {
    static DRIVER: RefCell<Option<Driver>> = const { RefCell::new(None) };
}

pub fn start() {
    let browser = with_saves(|saves| saves.browser_token(seats::new_token()));
    let client = LobbyClient::new(seats::new_token(), browser, seats::random());
    *SEARCH.write() = Some(client.view());
    // The root's scope outlives the screen on which the search began.
    let tell = Runtime::current().in_scope(ScopeId::ROOT, || in_scope(hear));
    DRIVER.set(Some(Driver::start(
        Client::Lobby(Box::new(client)),
        Box::new(tell),
    )));
}

pub fn cancel() {
    DRIVER.set(None);
    *SEARCH.write() = None;
}

fn hear(news: News) {
    match news {
        News::View(View::Lobby(view)) => *SEARCH.write() = Some(view),
        News::Save(ticket) => seats::keep(ticket),
        News::Notice(Notice::Matched(ticket)) => {
            cancel();
            dialog::close();
            route::go(&ticket.code().join_path());
            notices::flash(|lang| lang.online_found().into());
        }
        News::View(_) | News::Notice(_) => {}
    }
}

/// A reminder on other screens that the search goes on.
#[component]
pub fn SearchBanner() -> Element {
    let lang = lang();
    let elsewhere = ROUTE.read().page != Page::Online;
    rsx! {
        if SEARCH().is_some_and(|view| elsewhere && !matches!(view.connection, Connection::Stopped(_))) {
            div { class: "banner searching",
                p { {lang.online_still_searching()} }
                {button(lang.app_cancel()).on(cancel)}
            }
        }
    }
}
