//! What the screens draw of online play.

use protocol::{
    Ending, ErrorCode, Millis, RoomCode,
    client::{Connection, LobbyView, Table},
};

use super::events::Screen;
use crate::save::Seat;

/// How long after a game was last seen under way the player is reminded of it.
const RECENT: Millis = 12 * 60 * 60 * 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OnlineView {
    pub screen: Screen,
    /// The latest first.
    pub seats: Vec<SeatView>,
    pub search: Option<LobbyView>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatView {
    pub saved: Seat,
    pub phase: SeatPhase,
    /// Whether the player has closed its reminder.
    pub is_dismissed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SeatPhase {
    /// It is stored, and has no socket.
    Shelved,
    /// The room has yet to give this tab a place.
    Entering(Connection),
    /// The other seat is free.
    Inviting(Live),
    Playing(Live),
    Over(Live, Ending),
    Watching(Live),
    TurnedAway(ErrorCode),
}

/// A room as it was last seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Live {
    pub table: Table,
    pub connection: Connection,
}

/// What a screen says of online play that goes on out of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reminder {
    Searching,
    YourTurn(RoomCode),
    UnderWay(RoomCode),
    RematchWanted(RoomCode),
    StillThere(RoomCode),
    /// A game that this tab is not connected to. Connecting unasked could take it from another tab.
    LeftOpen(RoomCode),
}

impl SeatView {
    pub fn code(&self) -> RoomCode {
        self.saved.ticket.code()
    }

    fn reminder(&self) -> Option<Reminder> {
        let wants_rematch = |table: &Table| {
            table
                .side
                .is_some_and(|me| table.rematch[me.other().index()])
        };
        let reminder = match &self.phase {
            SeatPhase::Playing(live) if live.table.can_move() => Reminder::YourTurn,
            SeatPhase::Playing(_) => Reminder::UnderWay,
            SeatPhase::Over(live, _) if wants_rematch(&live.table) => Reminder::RematchWanted,
            SeatPhase::Over(..) => Reminder::StillThere,
            _ => return None,
        };
        Some(reminder(self.code()))
    }
}

impl OnlineView {
    pub fn phase(&self, code: RoomCode) -> &SeatPhase {
        let seat = self.seats.iter().find(|seat| seat.code() == code);
        seat.map_or(&SeatPhase::Shelved, |seat| &seat.phase)
    }

    /// The seats whose games are waiting or under way.
    pub fn open_seats(&self, now: Millis) -> impl Iterator<Item = &SeatView> {
        self.seats
            .iter()
            .filter(move |seat| seat.saved.is_open(now))
    }

    /// The room in which this tab is playing a game.
    pub fn game_under_way(&self) -> Option<RoomCode> {
        let is_playing = |seat: &&SeatView| matches!(seat.phase, SeatPhase::Playing(_));
        self.seats.iter().find(is_playing).map(SeatView::code)
    }

    pub fn is_my_turn(&self) -> bool {
        let mut reminders = self.seats.iter().filter_map(SeatView::reminder);
        reminders.any(|reminder| matches!(reminder, Reminder::YourTurn(_)))
    }

    /// Whether this tab is in a room or a queue, which a reload would drop.
    pub fn is_engaged(&self) -> bool {
        self.search.is_some() || (self.seats.iter()).any(|seat| seat.phase != SeatPhase::Shelved)
    }

    pub fn is_searching(&self) -> bool {
        (self.search).is_some_and(|view| !matches!(view.connection, Connection::Stopped(_)))
    }

    /// Whether a screen that went to sleep would cost the player a match or a game.
    pub fn needs_the_screen(&self) -> bool {
        self.is_searching() || self.game_under_way().is_some()
    }

    pub fn reminder(&self, now: Millis) -> Option<Reminder> {
        let connected = self.seats.iter().find_map(SeatView::reminder);
        match self.screen {
            Screen::Room(Some(code)) if matches!(self.phase(code), SeatPhase::TurnedAway(_)) => {
                self.left_open(now)
            }
            Screen::Room(_) => None,
            Screen::Home => connected,
            Screen::Elsewhere if self.is_searching() => Some(Reminder::Searching),
            Screen::Elsewhere if self.is_engaged() => connected,
            Screen::Elsewhere => self.left_open(now),
        }
    }

    fn left_open(&self, now: Millis) -> Option<Reminder> {
        let is_recent = |seat: &&SeatView| {
            seat.saved.is_under_way() && now.saturating_sub(seat.saved.at) < RECENT
        };
        let latest = self.open_seats(now).find(is_recent)?;
        (latest.phase == SeatPhase::Shelved && !latest.is_dismissed)
            .then(|| Reminder::LeftOpen(latest.code()))
    }
}
