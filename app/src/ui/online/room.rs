//! A room's page: whichever of its invite, its game or a refusal applies.

use dioxus::prelude::*;
use protocol::{ErrorCode, RoomCode, client::Connection};

use super::{
    driver::{ONLINE, report},
    game::RoomGame,
    home::{self, CodeForm},
    invite::invite,
};
use crate::{
    browser::{self, update},
    lang::Lang,
    online::{Event, SeatPhase},
    play::link,
    ui::{
        language::lang,
        navigation,
        widgets::{Icon, button, card},
    },
    words::online::refusal,
};

#[component]
pub fn RoomPage(code: String) -> Element {
    let code = RoomCode::find(&link::decode(&code)).ok();
    let (lang, online) = (lang(), ONLINE.read());
    if let Some(other) = online.game_under_way().filter(|&room| Some(room) != code) {
        return ask_to_leave(lang, other);
    }
    let Some(code) = code else {
        return match browser::is_live() {
            true => turned_away(lang, ErrorCode::UnknownCode, rsx! { CodeForm {} }),
            false => message(lang, lang.room_connecting(), None),
        };
    };
    let waiting_for = |connection| match connection {
        Connection::Connected => lang.invite_waiting(),
        Connection::Unreachable => home::unreachable(lang),
        _ => lang.room_connecting(),
    };
    match online.phase(code) {
        SeatPhase::Shelved => message(lang, lang.room_connecting(), None),
        SeatPhase::Entering(connection) => message(lang, waiting_for(*connection), None),
        SeatPhase::TurnedAway(reason) => turned_away(lang, *reason, way_on(lang, code, *reason)),
        SeatPhase::Inviting(live) => invite(
            lang,
            code,
            &live.table.game.setup(),
            waiting_for(live.connection),
        ),
        SeatPhase::Playing(live) | SeatPhase::Over(live, _) | SeatPhase::Watching(live) => {
            let key = format!("{}-{}", live.table.id, live.table.side.is_some());
            let game = rsx! { RoomGame { key: "{key}", code, table: live.table.clone(), connection: live.connection } };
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
                {button(lang.online_return()).on(move || navigation::redirect(&game.join_path()))}
                {button(lang.online_leave()).primary().on(|| report(Event::Leave))}
            }
        }
    }
}

fn way_on(lang: Lang, code: RoomCode, reason: ErrorCode) -> Element {
    let retry = move || report(Event::Retry(code));
    match reason {
        ErrorCode::UnknownCode | ErrorCode::SeatFreed => rsx! { CodeForm {} },
        ErrorCode::TooOld => button(lang.install_update()).primary().on(update::switch),
        ErrorCode::TakenOver => button(lang.room_play_here()).primary().on(retry),
        _ => button(lang.lesson_try_again()).primary().on(retry),
    }
}

fn turned_away(lang: Lang, reason: ErrorCode, way_on: Element) -> Element {
    let more = rsx! {
        {way_on}
        {card("/online", Icon::Globe, lang.room_start_own(), lang.room_start_own_detail())}
    };
    message(lang, refusal(lang, reason), Some(more))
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
