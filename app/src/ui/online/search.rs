//! The search for a quick match. It goes on while the player is on other screens.

use std::cell::RefCell;

use dioxus::prelude::*;
use protocol::client::{LobbyClient, LobbyView, Notice};

use super::{
    driver::{Client, Driver, News, View},
    seats, session,
};
use crate::ui::{dialog, notices, route, state::with_saves};

pub static SEARCH: GlobalSignal<Option<LobbyView>> = Signal::global(|| None);

thread_local! {
    static DRIVER: RefCell<Option<Driver>> = const { RefCell::new(None) };
}

pub fn start() {
    session::leave();
    let browser = with_saves(|saves| saves.browser_token(seats::new_token()));
    let client = LobbyClient::new(seats::new_token(), browser, seats::random());
    *SEARCH.write() = Some(client.view());
    DRIVER.set(Some(Driver::start(Client::Lobby(Box::new(client)), hear)));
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
