//! A room's page: whichever of its invite, its game or a refusal applies.

use std::{cell::Cell, rc::Rc};

use dioxus::prelude::*;
use protocol::{
    ClubCode, ErrorCode, RoomCode,
    client::{Connection, Phase, Table},
};

use super::{
    actions::review_path,
    driver::{ONLINE, report},
    game::RoomGame,
    home::{self, CodeForm},
    identity::IS_TYPING,
    invite::invite,
};
use crate::{
    browser::{self, update},
    lang::Lang,
    online::{Event, Standing},
    play::link,
    ui::{
        services::{language::lang, navigation},
        widgets::controls::{Icon, button, card},
    },
    words::online as words,
};

/// What a guest with a good link never sees. It comes with the later screens.
struct Extras {
    invite: fn(Lang, RoomCode, &Table, &str) -> Element,
    code_form: fn() -> Element,
}

static EXTRAS: GlobalSignal<Option<&'static Extras>> = Signal::global(|| None);

/// Only the later screens may call this, or a table would have to download the extras too.
pub fn add_room_extras() {
    *EXTRAS.write() = Some(&Extras {
        invite,
        code_form: || rsx! { CodeForm {} },
    });
}

fn code_form() -> Element {
    EXTRAS().map_or_else(VNode::empty, |extras| (extras.code_form)())
}

#[component]
pub fn RoomPage(code: String) -> Element {
    let is_inviting = use_hook(|| Rc::new(Cell::new(false)));
    let code = RoomCode::find(&link::decode(&code)).ok();
    let (lang, online) = (lang(), ONLINE.read());
    if let Some(other) = online.game_under_way().filter(|&room| Some(room) != code) {
        return ask_to_leave(lang, other);
    }
    let Some(code) = code else {
        return match browser::is_live() {
            true => turned_away(lang, ErrorCode::UnknownCode, code_form()),
            false => message(lang, lang.room_connecting(), None),
        };
    };
    let waiting_for = |connection| match connection {
        Connection::Connected => lang.invite_waiting(),
        Connection::Unreachable => home::unreachable(lang),
        _ => lang.room_connecting(),
    };
    let Some(seat) = online.seat(code) else {
        return message(lang, lang.room_connecting(), None);
    };
    let connection = seat.connection.unwrap_or(Connection::Connecting);
    let was_inviting = is_inviting.replace(false);
    match (seat.refusal(), &seat.table) {
        (Some(ErrorCode::UnknownCode), Some(last)) => closed(lang, last, seat.club),
        (Some(why), _) => turned_away(lang, why, way_on(lang, code, why)),
        // A watcher who sees a free seat is about to take it.
        (None, Some(table)) if table.phase == Phase::Waiting && table.side.is_none() => {
            message(lang, waiting_for(connection), None)
        }
        (None, None) => message(lang, waiting_for(connection), None),
        // The box for the name stays under the host's fingers, though the friend has come.
        (None, Some(table)) if table.phase == Phase::Waiting || (was_inviting && IS_TYPING()) => {
            is_inviting.set(true);
            match EXTRAS() {
                Some(extras) => (extras.invite)(lang, code, table, waiting_for(connection)),
                None => message(lang, waiting_for(connection), None),
            }
        }
        (None, Some(table)) => {
            let key = format!("{}-{}", table.id(), table.side.is_some());
            let has_unsent_request = seat.standing == Some(Standing::Unsent { is_move: false });
            let game = rsx! { RoomGame { key: "{key}", code, table: table.clone(), connection, has_missed: seat.has_missed_a_turn, has_unsent_request } };
            // A list, because Dioxus heeds keys only there.
            rsx! { {[game].into_iter()} }
        }
    }
}

/// A room that has expired, with its game as it was last known.
fn closed(lang: Lang, last: &Table, club: Option<ClubCode>) -> Element {
    let told = words::ending(lang, last);
    let more = rsx! {
        if !last.game.plies().is_empty() {
            {card(&review_path(last), Icon::Chart, lang.table_last_known(), told.as_deref().unwrap_or(lang.table_unfinished()))}
        }
        {club.map(|club| card(&club.path(), Icon::People, lang.clubs_back(), ""))}
        {card("/online", Icon::Globe, lang.room_start_own(), lang.room_start_own_detail())}
    };
    let why = if last.facts.club_game.is_some() {
        lang.clubs_table_closed()
    } else {
        lang.table_closed()
    };
    message(lang, why, Some(more))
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
        ErrorCode::UnknownCode | ErrorCode::Withdrawn => code_form(),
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
