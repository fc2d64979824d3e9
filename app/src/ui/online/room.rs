//! A room's page: whichever of its invite, its game or a refusal applies.

use dioxus::prelude::*;
use protocol::{
    ErrorCode, RoomCode,
    client::{Connection, Phase},
};

use super::{
    home::{self, CodeForm},
    invite::invite,
    session::{self, ROOM},
    table::RoomTable,
};
use crate::{
    browser::{self, update},
    lang::Lang,
    play::link,
    ui::{
        route,
        state::lang,
        widgets::{Icon, button, card},
    },
};

#[component]
pub fn RoomPage(code: String) -> Element {
    let code = RoomCode::find(&link::decode(&code)).ok();
    let other_game = use_memo(move || session::game_under_way().filter(|&room| Some(room) != code));
    use_effect(move || {
        if other_game().is_none() {
            code.map_or_else(session::leave, session::enter);
        }
    });
    let (lang, room) = (lang(), ROOM.read());
    if let Some(other) = other_game() {
        return ask_to_leave(lang, other);
    }
    if code.is_none() && browser::is_live() {
        return turned_away(lang, ErrorCode::UnknownCode);
    }
    let Some(view) = room.as_ref().filter(|view| Some(view.code) == code) else {
        return message(lang, lang.room_connecting(), None);
    };
    let waiting_for = match view.connection {
        Connection::Stopped(reason) => return turned_away(lang, reason),
        Connection::Connected => lang.invite_waiting(),
        Connection::Connecting | Connection::Reconnecting => lang.room_connecting(),
        Connection::Unreachable => home::unreachable(lang),
    };
    match &view.table {
        None => message(lang, waiting_for, None),
        Some(table) if table.phase == Phase::Waiting => {
            invite(lang, view.code, &table.game.setup(), waiting_for)
        }
        Some(table) => {
            let key = format!("{}-{}", table.id, table.side.is_some());
            let game = rsx! { RoomTable { key: "{key}", table: table.clone(), connection: view.connection } };
            // A list, because Dioxus heeds keys only there.
            rsx! { {[game].into_iter()} }
        }
    }
}

fn ask_to_leave(lang: Lang, game: RoomCode) -> Element {
    rsx! {
        div { class: "page online",
            h1 { {lang.online_leave_title()} }
            p { role: "status", {lang.online_leave_text()} }
            div { class: "buttons",
                {button(lang.online_return()).on(move || route::redirect(&game.join_path()))}
                {button(lang.online_leave()).primary().on(session::leave)}
            }
        }
    }
}

fn turned_away(lang: Lang, reason: ErrorCode) -> Element {
    let way_on = match reason {
        ErrorCode::UnknownCode | ErrorCode::SeatFreed => rsx! { CodeForm {} },
        ErrorCode::TooOld => button(lang.install_update()).primary().on(update::switch),
        ErrorCode::TakenOver => button(lang.room_play_here()).primary().on(session::retry),
        _ => button(lang.lesson_try_again()).primary().on(session::retry),
    };
    let more = rsx! {
        {way_on}
        {card("/online", Icon::Globe, lang.room_start_own(), lang.room_start_own_detail())}
    };
    message(lang, home::refusal(lang, reason), Some(more))
}

fn message(lang: Lang, text: &str, more: Option<Element>) -> Element {
    let waiting = more.is_none();
    rsx! {
        div { class: "page online",
            h1 { {lang.page_online()} }
            p { class: if waiting { "waiting" }, role: "status", {text} }
            {more}
        }
    }
}
