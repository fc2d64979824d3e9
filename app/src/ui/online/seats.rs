//! This browser's seats. They are held in memory too, so that play goes on when storage fails.

use dioxus::prelude::*;
use protocol::{
    RoomCode, Token,
    client::{Phase, Ticket},
};

use crate::{browser::system, save::Seat, ui::state::with_saves};

pub const INVITE_DAYS: u8 = 1;
/// A room lasts a week from its last visit, and the opponent may have made that a week after ours.
const GAME_DAYS: u8 = 14;
const RECENT_MS: u64 = 12 * 60 * 60 * 1000;

static SEATS: GlobalSignal<Vec<Seat>> = Signal::global(Vec::new);

pub fn load() {
    *SEATS.write() = with_saves(|saves| saves.seats(system::now()));
}

/// The seats whose games are waiting or under way, latest first.
pub fn open() -> Vec<Seat> {
    let seats = SEATS.read();
    let open = seats
        .iter()
        .rev()
        .filter(|seat| seat.is_open(system::now()));
    open.cloned().collect()
}

/// The room of the latest game that was under way in the last few hours.
pub fn left_playing() -> Option<RoomCode> {
    let is_recent = |seat: &Seat| system::now().saturating_sub(seat.at) < RECENT_MS;
    let playing = open()
        .into_iter()
        .find(|seat| seat.open_days == GAME_DAYS && is_recent(seat));
    playing.map(|seat| seat.ticket.code())
}

pub fn new_token() -> Token {
    Token::new(system::random_bytes())
}

pub fn random() -> u64 {
    u64::from_le_bytes(system::random_bytes())
}

pub fn find(code: RoomCode) -> Option<Seat> {
    let held = || {
        SEATS
            .peek()
            .iter()
            .find(|seat| seat.ticket.code() == code)
            .cloned()
    };
    with_saves(|saves| saves.seat(code)).or_else(held)
}

pub fn keep(ticket: Ticket) {
    let mut seat = find(ticket.code()).unwrap_or_else(|| Seat::new(ticket.clone(), 0));
    seat.ticket = ticket;
    store(seat);
}

pub fn change(code: RoomCode, change: impl FnOnce(&mut Seat)) {
    if let Some(before) = find(code) {
        let mut seat = before.clone();
        change(&mut seat);
        if seat != before {
            store(seat);
        }
    }
}

/// Notes how a seat's game stands, or `None` for a watcher, so that the Online tab can list it.
pub fn note_phase(code: RoomCode, phase: Option<Phase>) {
    let days = match phase {
        Some(Phase::Waiting) => INVITE_DAYS,
        Some(Phase::Playing) => GAME_DAYS,
        Some(Phase::Over(_)) | None => 0,
    };
    change(code, |seat| seat.open_days = days);
}

pub fn forget(code: RoomCode) {
    SEATS.write().retain(|seat| seat.ticket.code() != code);
    with_saves(|saves| saves.forget_seat(code));
}

fn store(mut seat: Seat) {
    seat.at = system::now();
    with_saves(|saves| saves.save_seat(&seat));
    let mut seats = SEATS.write();
    seats.retain(|other| other.ticket.code() != seat.ticket.code());
    seats.push(seat);
}
