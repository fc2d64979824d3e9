//! On other screens, a line about the search or the game that goes on online.

use dioxus::prelude::*;
use protocol::{
    RoomCode,
    client::{Connection, Phase},
};

use super::{
    search::{self, SEARCH},
    seats,
    session::{self, ROOM},
};
use crate::{
    lang::Lang,
    ui::{
        route::{self, Page, ROUTE},
        state::lang,
        widgets::{Icon, button, icon_button},
    },
};

/// The room whose banner the player has closed.
static DISMISSED: GlobalSignal<Option<RoomCode>> = Signal::global(|| None);

#[component]
pub fn Reminder() -> Element {
    use_effect(session::leave_if_idle);
    let lang = lang();
    let searching = SEARCH().is_some_and(|view| !matches!(view.connection, Connection::Stopped(_)));
    let contents = match ROUTE.read().page {
        Page::Join(_) => left_open(lang, session::is_turned_away_elsewhere),
        Page::Online => room(lang),
        _ if searching => Some(rsx! {
            p { {lang.online_still_searching()} }
            {button(lang.app_cancel()).on(search::cancel)}
        }),
        _ => room(lang).or_else(|| left_open(lang, |_| ROOM.read().is_none())),
    };
    rsx! {
        div { aria_live: "polite", class: "reminder",
            if let Some(contents) = contents {
                div { class: "banner", {contents} }
            }
        }
    }
}

fn room(lang: Lang) -> Option<Element> {
    let view = ROOM()?;
    let table = view.table?;
    let words = match table.phase {
        Phase::Waiting => return None,
        Phase::Playing if table.can_move() => lang.online_your_turn(),
        Phase::Playing => lang.online_under_way(),
        Phase::Over(_) if table.rematch[table.side?.other().index()] => {
            lang.online_rematch_wanted()
        }
        Phase::Over(_) => lang.online_still_there(),
    };
    Some(rsx! {
        p { {words} }
        {button(lang.online_return()).on(move || route::go(&view.code.join_path()))}
        {icon_button(Icon::Close, lang.online_leave(), move || session::leave_to(move || dismiss(view.code)))}
    })
}

/// After a reload on another screen, or after leaving for a room that was not to be had. It does not
/// reconnect by itself, which could take the seat from another tab.
fn left_open(lang: Lang, applies: fn(RoomCode) -> bool) -> Option<Element> {
    let code = seats::left_playing().filter(|&code| DISMISSED() != Some(code) && applies(code))?;
    Some(rsx! {
        p { {lang.online_left_open()} }
        {button(lang.online_return()).on(move || route::go(&code.join_path()))}
        {icon_button(Icon::Close, lang.app_close(), move || dismiss(code))}
    })
}

fn dismiss(code: RoomCode) {
    *DISMISSED.write() = Some(code);
}
