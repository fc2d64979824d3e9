//! The one room that this tab is in. A player stays in it while they look at other screens.

use std::cell::RefCell;

use dioxus::prelude::*;
use protocol::{
    ErrorCode, RoomCode,
    client::{self, Action, Connection, Event, Notice, Phase, RoomClient, RoomView, Ticket},
};

use super::{
    driver::{Client, Driver, News, View},
    search, seats, table,
};
use crate::{
    browser::system,
    lang::Lang,
    play::Finished,
    ui::{
        dialog, notices,
        route::{self, Page, ROUTE},
        state::{self, SETTINGS},
    },
};

pub static ROOM: GlobalSignal<Option<RoomView>> = Signal::global(|| None);

thread_local! {
    static DRIVER: RefCell<Option<Driver>> = const { RefCell::new(None) };
}

/// Connects to a room, unless this tab is already in it.
pub fn enter(code: RoomCode) {
    search::cancel();
    if ROOM.peek().as_ref().is_some_and(|view| view.code == code) {
        return;
    }
    let fresh = || Ticket::join(code, seats::new_token());
    let client = RoomClient::new(
        seats::find(code).map_or_else(fresh, |seat| seat.ticket),
        seats::random(),
    );
    *ROOM.write() = Some(client.view());
    DRIVER.set(Some(Driver::start(Client::Room(Box::new(client)), hear)));
}

/// Disconnects. The seat stays this browser's.
pub fn leave() {
    DRIVER.set(None);
    *ROOM.write() = None;
}

/// Disconnects once the room is off screen with nothing to come back for: no seat, or no game and
/// nobody to ask for one. It is meant for an effect.
pub fn leave_if_idle() {
    let is_wanted = |view: &RoomView| match &view.table {
        Some(table) if table.side.is_some() && !is_stopped(view) => {
            !matches!(table.phase, Phase::Over(_)) || table.connected == [true; 2]
        }
        _ => false,
    };
    let idle = ROOM.read().as_ref().is_some_and(|view| !is_wanted(view));
    if !is_on_screen() && idle {
        leave();
    }
}

/// The room in which this tab is playing a game.
pub fn game_under_way() -> Option<RoomCode> {
    let room = ROOM.read();
    let view = room.as_ref().filter(|view| !is_stopped(view))?;
    let table = view.table.as_ref()?;
    (table.side.is_some() && table.phase == Phase::Playing).then_some(view.code)
}

/// Whether a room other than this one has refused the tab.
pub fn is_turned_away_elsewhere(code: RoomCode) -> bool {
    let refused = |view: &RoomView| view.code != code && is_stopped(view);
    ROOM.read().as_ref().is_some_and(refused)
}

/// Disconnects and then acts, after asking if a game is under way.
pub fn leave_to(action: impl Fn() + 'static) {
    let go = move || {
        leave();
        action();
    };
    match game_under_way() {
        Some(_) => dialog::confirm(
            Lang::online_leave_title,
            Lang::online_leave_text,
            Lang::online_leave,
            go,
        ),
        None => go(),
    }
}

pub fn act(action: Action) {
    driver().inspect(|driver| driver.act(action));
}

pub fn retry() {
    driver().inspect(|driver| driver.handle(Event::Retry));
}

pub fn is_my_turn() -> bool {
    let my_turn = |view: &RoomView| {
        !is_stopped(view) && view.table.as_ref().is_some_and(client::Table::can_move)
    };
    ROOM.read().as_ref().is_some_and(my_turn)
}

fn driver() -> Option<Driver> {
    DRIVER.with_borrow(Clone::clone)
}

fn is_stopped(view: &RoomView) -> bool {
    matches!(view.connection, Connection::Stopped(_))
}

fn is_on_screen() -> bool {
    matches!(ROUTE.read().page, Page::Join(_))
}

fn hear(news: News) {
    match news {
        News::Save(ticket) => seats::keep(ticket),
        News::View(View::Room(view)) => show(*view),
        News::Notice(Notice::Finished(finished)) => record(&finished),
        News::Notice(Notice::MoveRefused) => notices::show(|lang| lang.room_move_refused().into()),
        News::Notice(Notice::Reaction(from, reaction)) => {
            let me = ROOM
                .peek()
                .as_ref()
                .and_then(|view| view.table.as_ref()?.side);
            if me == Some(from) || SETTINGS.peek().reactions {
                let who = table::players(me)[from.index()];
                notices::flash(|lang| {
                    format!(
                        "{}: {}",
                        who.name(lang),
                        lang.room_reactions()[reaction as usize]
                    )
                });
            }
        }
        News::View(View::Lobby(_)) | News::Notice(Notice::Matched(_)) => {}
    }
}

/// Takes in a new view, and keeps the seat and the address in step with it.
fn show(view: RoomView) {
    let Some(earlier) = ROOM
        .peek()
        .as_ref()
        .filter(|&earlier| *earlier != view)
        .map(|earlier| earlier.code)
    else {
        return;
    };
    *ROOM.write() = Some(view.clone());
    if earlier != view.code {
        // Another room had the new invite's code, and the client has drawn another.
        seats::forget(earlier);
        route::redirect(&view.code.join_path());
    }
    match (&view.table, view.connection) {
        (_, Connection::Stopped(ErrorCode::UnknownCode | ErrorCode::SeatFreed)) => {
            seats::forget(view.code)
        }
        (Some(table), _) if table.should_requeue => {
            seats::forget(view.code);
            if is_on_screen() {
                route::redirect("/online");
            }
            search::start();
            notices::flash(|lang| lang.online_requeued().into());
        }
        (Some(table), _) => seats::note_phase(view.code, table.side.and(Some(table.phase))),
        (None, _) => {}
    }
}

/// Adds a game to the history once, however often the room tells of it.
fn record(finished: &client::Finished) {
    let Some((code, number)) = ROOM
        .peek()
        .as_ref()
        .and_then(|view| Some((view.code, view.table.as_ref()?.number)))
    else {
        return;
    };
    if seats::find(code).is_some_and(|seat| seat.recorded >= number) {
        return;
    }
    if let Some(entry) = Finished::online(finished, system::now()) {
        state::record(entry);
    }
    seats::change(code, |seat| seat.recorded = number);
}
