//! What the screens draw of online play.

use protocol::{
    Ending, ErrorCode, Millis, RoomCode,
    client::{Connection, LobbyView, Phase, Table},
    room::Kind,
    sync::Profile,
    table::Pace,
};
use serde::{Deserialize, Serialize};

use super::events::Screen;
use crate::{play::Who, save::Seat};

/// How long after a game was last seen under way the player is reminded of it.
const RECENT: Millis = 12 * 60 * 60 * 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OnlineView {
    pub screen: Screen,
    /// Those that wait for the player come first, and then the latest.
    pub seats: Vec<SeatView>,
    pub search: Option<LobbyView>,
    pub profile: Profile,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatView {
    pub saved: Seat,
    pub phase: SeatPhase,
    /// As it was last seen, in any phase.
    pub table: Option<Table>,
    /// Whether the player has closed its reminder.
    pub is_dismissed: bool,
    /// What the player had watched before the present visit.
    pub(super) watched_before: (u32, usize),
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
    /// A game that this tab is not connected to. Connecting unasked could take it from another tab.
    LeftOpen(RoomCode),
}

/// How a seat stands, for the list of tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Nothing is known of it yet.
    Unseen,
    Inviting,
    YourTurn,
    /// The friend has asked for another game or to take a move back, or someone for their seat.
    Asked,
    /// The game has ended, and the player has not seen that.
    NewResult,
    TheirTurn,
    Unsent,
    /// The player has asked for another game.
    Asking,
    Over,
    FriendLeft,
    Closed(ErrorCode),
}

/// What a tab carries over a reload.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Engagements {
    pub is_searching: bool,
    pub rooms: Vec<RoomCode>,
}

/// Whether being away can lose its game within minutes.
pub fn is_timed(table: &Table) -> bool {
    table.company.pace != Some(Pace::Relaxed)
}

impl Standing {
    /// `None` for a seat that is not listed: a watcher's, a removed one, or a stranger's finished game.
    pub(super) fn of(saved: &Seat, table: Option<&Table>) -> Option<Standing> {
        let is_listed = saved.pace.is_some() || saved.open_days > 0 || saved.former.is_some();
        let (table, me) = match (saved.closed, table) {
            _ if saved.is_removed => return None,
            (Some(reason), _) => return is_listed.then_some(Standing::Closed(reason)),
            (None, None) => return is_listed.then_some(Standing::Unseen),
            (None, Some(table)) => (table, table.side?),
        };
        let (company, friend) = (&table.company, me.other().index());
        Some(match table.phase {
            Phase::Over(_) if table.kind == Kind::Quick => return None,
            _ if company.left[friend] => Standing::FriendLeft,
            _ if table.rematch[friend]
                || company.take_back[friend]
                || company.seat_ask.is_some() =>
            {
                Standing::Asked
            }
            Phase::Waiting => Standing::Inviting,
            Phase::Playing if table.can_move() => Standing::YourTurn,
            Phase::Playing if !saved.unsent.is_empty() => Standing::Unsent,
            Phase::Playing => Standing::TheirTurn,
            Phase::Over(_) if table.rematch[me.index()] => Standing::Asking,
            Phase::Over(_) if saved.watched != watched(table) => Standing::NewResult,
            Phase::Over(_) => Standing::Over,
        })
    }
}

/// The game's number, and how many things have happened in it: its moves, and its end.
pub(super) fn watched(table: &Table) -> (u32, usize) {
    let has_ended = matches!(table.phase, Phase::Over(_));
    (
        table.number,
        table.game.plies().len() + usize::from(has_ended),
    )
}

impl SeatView {
    pub fn code(&self) -> RoomCode {
        self.saved.ticket.code()
    }

    pub fn standing(&self) -> Option<Standing> {
        Standing::of(&self.saved, self.table.as_ref())
    }

    /// Who sits opposite.
    pub fn other(&self) -> Who {
        let other = |table: &Table| Some(Who::online(table)[table.side?.other().index()]);
        (self.table.as_ref().and_then(other)).unwrap_or(Who::friend(None))
    }

    pub fn is_seated(&self) -> bool {
        !matches!(self.standing(), None | Some(Standing::Closed(_)))
    }

    pub fn awaits_me(&self) -> bool {
        matches!(
            self.standing(),
            Some(Standing::YourTurn | Standing::Asked | Standing::NewResult)
        )
    }

    /// When the last move was made, or the game began or ended.
    pub fn since(&self) -> Millis {
        let since = |table: &Table| table.seen_at.saturating_sub(table.company.idle_ms);
        self.table.as_ref().map_or(self.saved.at, since)
    }

    /// Whether the opponent's last turn came while the player was not looking.
    pub fn has_missed_a_turn(&self) -> bool {
        self.table.as_ref().is_some_and(|table| {
            let is_theirs = |ply: &rules::Ply| table.side == Some(ply.side.other());
            table.game.plies().last().is_some_and(is_theirs)
                && self.watched_before < (table.number, table.game.plies().len())
        })
    }

    fn reminder(&self) -> Option<Reminder> {
        let wants_rematch = |table: &Table| {
            table
                .side
                .is_some_and(|me| table.rematch[me.other().index()])
        };
        let reminder = match &self.phase {
            SeatPhase::Playing(live) if live.table.can_move() => Reminder::YourTurn,
            SeatPhase::Playing(live) if is_timed(&live.table) => Reminder::UnderWay,
            SeatPhase::Over(live, _) if wants_rematch(&live.table) => Reminder::RematchWanted,
            _ => return None,
        };
        Some(reminder(self.code()))
    }

    fn is_under_way(&self) -> bool {
        matches!(&self.phase, SeatPhase::Playing(live) if is_timed(&live.table))
    }
}

impl OnlineView {
    pub fn seat(&self, code: RoomCode) -> Option<&SeatView> {
        self.seats.iter().find(|seat| seat.code() == code)
    }

    pub fn phase(&self, code: RoomCode) -> &SeatPhase {
        (self.seat(code)).map_or(&SeatPhase::Shelved, |seat| &seat.phase)
    }

    /// The seats that the Online tab lists.
    pub fn tables(&self) -> impl Iterator<Item = &SeatView> {
        self.seats.iter().filter(|seat| seat.standing().is_some())
    }

    /// How many tables wait for the player.
    pub fn awaiting(&self) -> usize {
        self.seats.iter().filter(|seat| seat.awaits_me()).count()
    }

    /// The room in which this tab is playing a game where time runs.
    pub fn game_under_way(&self) -> Option<RoomCode> {
        (self.seats.iter().find(|seat| seat.is_under_way())).map(SeatView::code)
    }

    pub fn is_my_turn(&self) -> bool {
        let mut reminders = self.seats.iter().filter_map(SeatView::reminder);
        reminders.any(|reminder| matches!(reminder, Reminder::YourTurn(_)))
    }

    /// Whether this tab is in a room or a queue, which a reload would interrupt.
    pub fn is_engaged(&self) -> bool {
        self.engagements() != Engagements::default()
    }

    pub fn engagements(&self) -> Engagements {
        let is_live = |seat: &&SeatView| {
            matches!(
                seat.phase,
                SeatPhase::Inviting(_) | SeatPhase::Playing(_) | SeatPhase::Over(..)
            )
        };
        Engagements {
            is_searching: self.is_searching(),
            rooms: self
                .seats
                .iter()
                .filter(is_live)
                .map(SeatView::code)
                .collect(),
        }
    }

    pub fn is_searching(&self) -> bool {
        (self.search).is_some_and(|view| !matches!(view.connection, Connection::Stopped(_)))
    }

    /// Whether a screen that went to sleep would cost the player a match or a game.
    pub fn needs_the_screen(&self) -> bool {
        self.is_searching() || self.game_under_way().is_some()
    }

    pub fn reminder(&self, now: Millis) -> Option<Reminder> {
        let urgent = self
            .seats
            .iter()
            .find(|seat| seat.is_under_way())
            .and_then(SeatView::reminder);
        let searching = self.is_searching().then_some(Reminder::Searching);
        let waiting =
            || (self.seats.iter().filter(|seat| !seat.is_dismissed)).find_map(SeatView::reminder);
        match self.screen {
            Screen::Room(Some(code)) if matches!(self.phase(code), SeatPhase::TurnedAway(_)) => {
                searching.or_else(|| self.left_open(now))
            }
            Screen::Room(_) => searching,
            Screen::Home => urgent,
            Screen::Elsewhere => {
                (urgent.or(searching).or_else(waiting)).or_else(|| self.left_open(now))
            }
        }
    }

    fn left_open(&self, now: Millis) -> Option<Reminder> {
        let is_left = |seat: &&SeatView| {
            seat.phase == SeatPhase::Shelved
                && seat.is_seated()
                && seat.saved.is_under_way()
                && seat.table.as_ref().is_none_or(is_timed)
                && now.saturating_sub(seat.saved.at) < RECENT
                && !seat.is_dismissed
        };
        self.seats
            .iter()
            .find(is_left)
            .map(|seat| Reminder::LeftOpen(seat.code()))
    }
}
