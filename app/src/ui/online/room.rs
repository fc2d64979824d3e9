//! A room's page: whichever of its invite, its game or a refusal applies.

use dioxus::prelude::*;
use protocol::{
    ErrorCode, RoomCode,
    client::{Connection, Phase, Table},
};

use super::{
    actions::review_path,
    driver::{ONLINE, report},
    game::RoomGame,
    home::{self, CodeForm},
    invite::invite,
};
use crate::{
    browser::{self, update},
    lang::Lang,
    online::{Event, SeatPhase, SeatView},
    play::link,
    ui::{
        language::lang,
        navigation,
        widgets::{Icon, button, card},
    },
    words::online::{reason, result},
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
        SeatPhase::TurnedAway(why) => {
            match online.seat(code).and_then(|seat| seat.table.as_ref()) {
                Some(last) if *why == ErrorCode::UnknownCode => closed(lang, last),
                _ => turned_away(lang, *why, way_on(lang, code, *why)),
            }
        }
        SeatPhase::Inviting(live) => invite(lang, code, &live.table, waiting_for(live.connection)),
        SeatPhase::Playing(live) | SeatPhase::Over(live, _) | SeatPhase::Watching(live) => {
            let has_missed = online.seat(code).is_some_and(SeatView::has_missed_a_turn);
            let key = format!("{}-{}", live.table.id, live.table.side.is_some());
            let game = rsx! { RoomGame { key: "{key}", code, table: live.table.clone(), connection: live.connection, has_missed } };
            // A list, because Dioxus heeds keys only there.
            rsx! { {[game].into_iter()} }
        }
    }
}

/// A room that has expired, with its game as it was last known.
fn closed(lang: Lang, last: &Table) -> Element {
    let ending = match last.phase {
        Phase::Over(ending) => Some(ending),
        Phase::Waiting | Phase::Playing => None,
    };
    let told = ending.map(|ending| {
        format!(
            "{} {}",
            result(lang, last, ending),
            reason(lang, last, ending).unwrap_or_default()
        )
    });
    let more = rsx! {
        if !last.game.plies().is_empty() {
            {card(&review_path(last, ending), Icon::Chart, lang.table_last_known(), told.as_deref().unwrap_or(lang.table_unfinished()))}
        }
        {card("/online", Icon::Globe, lang.room_start_own(), lang.room_start_own_detail())}
    };
    message(lang, lang.table_closed(), Some(more))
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
        ErrorCode::UnknownCode | ErrorCode::Withdrawn => rsx! { CodeForm {} },
        ErrorCode::SeatFreed | ErrorCode::SeatMoved => button(lang.table_watch()).on(retry),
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
    message(lang, &home::refusal(lang, reason), Some(more))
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
