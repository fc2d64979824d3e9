//! What the screens draw of online play.

use std::rc::Rc;

use protocol::{
    ClubCode, ErrorCode, Millis, RoomCode,
    client::{Connection, LobbyView, Phase, Table},
    club::{Admission, Founding, OpenTable, View},
    room::Pace,
    sync::Profile,
};
use serde::{Deserialize, Serialize};

use super::{events::Screen, news, standing::Standing};
use crate::play::Who;

/// How long after a game was last seen under way the player is reminded of it.
const RECENT: Millis = 12 * 60 * 60 * 1000;
/// How many clubs a player can be in.
pub const MOST_CLUBS: usize = 20;
/// The player is warned of a deadline once it is this near.
pub const DEADLINE_WARNING: Millis = 24 * 60 * 60 * 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OnlineView {
    pub screen: Screen,
    /// Those that the player is about to lose come first, then those that wait, and then the latest.
    pub seats: Vec<SeatView>,
    pub clubs: Vec<ClubView>,
    /// The games that a club's view for a projector shows.
    pub boards: Vec<(OpenTable, Rc<Table>)>,
    pub search: Option<LobbyView>,
    pub profile: Profile,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClubView {
    pub code: ClubCode,
    /// As it was last seen.
    pub club: Rc<View>,
    pub connection: Connection,
    /// Present until a club that the player has created is known to exist.
    pub founding: Option<Founding>,
    /// Whether the player is a member, or on the way to being one.
    pub has_place: bool,
    pub is_seeking: bool,
    /// Whether a request waits for its answer.
    pub is_busy: bool,
    /// Whether a member has just handed the device on.
    pub is_lent: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatView {
    pub code: RoomCode,
    /// The player's club that has made the table.
    pub club: Option<ClubCode>,
    /// As it was last seen, with whatever the player has done since.
    pub table: Option<Rc<Table>>,
    /// `None` unless this tab sits at the table.
    pub connection: Option<Connection>,
    /// `None` unless it is in the list of tables.
    pub standing: Option<Standing>,
    /// When the last move was made, or the game began or ended.
    pub since: Millis,
    /// Whether the opponent's last turn came while the player was not looking.
    pub has_missed_a_turn: bool,
    pub(super) has_news: bool,
    pub(super) is_dismissed: bool,
}

/// What a screen says of online play that goes on out of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reminder {
    Searching,
    YourTurn(RoomCode),
    UnderWay(RoomCode),
    RematchWanted(RoomCode),
    /// A game has ended, and the player has not seen how.
    Ended(RoomCode),
    /// A timed game that this tab does not sit at. Sitting down unasked could take it from another tab.
    LeftOpen(RoomCode),
}

/// What a tab carries over a reload.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Engagements {
    pub is_searching: bool,
    pub rooms: Vec<RoomCode>,
}

impl ClubView {
    /// It is empty until it is known.
    pub fn name(&self) -> &str {
        let told = self.club.own.as_ref().map(|own| &own.club);
        told.or(self.founding.as_ref().map(|founding| &founding.name))
            .map_or("", |name| name.as_str())
    }

    /// Whether the Online tab lists it.
    pub fn is_listed(&self) -> bool {
        self.founding.is_some() || !matches!(self.club.admission(), None | Some(Admission::Outside))
    }

    /// Whether a member who lets the screen sleep could miss a round or an opponent.
    fn is_awaited(&self) -> bool {
        let is_lesson = self
            .club
            .about
            .is_some_and(|about| about.pace == Pace::Clock);
        self.is_seeking || is_lesson || self.club.running_tournament().is_some()
    }
}

impl SeatView {
    /// A room tells a watcher no names, so a member has them from the club.
    pub(super) fn in_club(mut self, code: ClubCode, club: &View) -> SeatView {
        let open = club.tables.iter().find(|open| open.code == self.code);
        if let Some((open, table)) =
            open.zip(self.table.as_mut().filter(|table| table.side.is_none()))
        {
            for (person, id) in Rc::make_mut(table)
                .facts
                .people
                .iter_mut()
                .zip(open.players)
            {
                person.name = club.name(id);
            }
        }
        SeatView {
            club: Some(code),
            ..self
        }
    }

    pub fn code(&self) -> RoomCode {
        self.code
    }

    /// Who sits opposite.
    pub fn other(&self) -> Who {
        self.table
            .as_deref()
            .map_or(Who::friend(None), news::opponent)
    }

    pub fn is_seated(&self) -> bool {
        !matches!(
            self.standing,
            None | Some(Standing::Closed(_) | Standing::AskingSeat)
        )
    }

    pub fn awaits_me(&self) -> bool {
        self.standing.is_some_and(Standing::awaits_me)
    }

    /// When the player's own time runs out, if that is within a day.
    pub fn near_deadline(&self, now: Millis) -> Option<Millis> {
        let table = self.table.as_deref().filter(|_| self.awaits_me())?;
        let countdown = table.countdown.filter(|_| table.can_move())?;
        Some(countdown.ends_at).filter(|&time| time <= now + DEADLINE_WARNING)
    }

    /// Why the room has no place for this tab, if it has said so.
    pub fn refusal(&self) -> Option<ErrorCode> {
        let is_kept_out = |table: &&Table| {
            table.side.is_none() && table.phase == Phase::Waiting && table.facts.is_barred
        };
        match self.connection? {
            Connection::Stopped(reason) => Some(reason),
            _ => (self.table.as_deref().filter(is_kept_out)).map(|_| ErrorCode::SeatFreed),
        }
    }

    /// The table, if this tab sits in one of its seats.
    fn attended(&self) -> Option<&Table> {
        let is_there = self.connection.is_some() && self.refusal().is_none();
        self.table
            .as_deref()
            .filter(|table| is_there && table.side.is_some())
    }

    fn is_under_way(&self) -> bool {
        self.attended().is_some_and(is_timed_game)
    }

    fn reminder(&self) -> Option<Reminder> {
        let table = self.table.as_deref()?;
        let wants_rematch = table
            .side
            .is_some_and(|me| table.facts.rematch[me.other().index()]);
        let reminder = match self.standing {
            _ if self.is_under_way() && table.can_move() => Reminder::YourTurn,
            _ if self.is_under_way() => Reminder::UnderWay,
            _ if self.has_news
                && wants_rematch
                && (self.is_seated() || self.attended().is_some()) =>
            {
                Reminder::RematchWanted
            }
            Some(Standing::YourTurn) if self.has_news => Reminder::YourTurn,
            Some(Standing::NewResult) => Reminder::Ended,
            _ => return None,
        };
        Some(reminder(self.code))
    }
}

fn is_timed_game(table: &Table) -> bool {
    table.is_timed() && table.phase == Phase::Playing
}

impl OnlineView {
    pub fn seat(&self, code: RoomCode) -> Option<&SeatView> {
        self.seats.iter().find(|seat| seat.code == code)
    }

    pub fn table(&self, code: RoomCode) -> Option<&Table> {
        self.seat(code)?.table.as_deref()
    }

    /// Any code that the club has had finds it.
    pub fn club(&self, code: ClubCode) -> Option<&ClubView> {
        self.clubs.iter().find(|club| club.code.id() == code.id())
    }

    pub fn has_room_for_club(&self) -> bool {
        self.clubs.iter().filter(|club| club.has_place).count() < MOST_CLUBS
    }

    /// How many newcomers wait for the player to let them in.
    pub fn knocks(&self) -> usize {
        self.clubs.iter().map(|view| view.club.knocks().len()).sum()
    }

    /// The seats that the Online tab lists.
    pub fn tables(&self) -> impl Iterator<Item = &SeatView> {
        self.seats.iter().filter(|seat| seat.standing.is_some())
    }

    /// The tables that need the player's eye.
    pub fn waiting(&self) -> impl Iterator<Item = RoomCode> {
        (self.seats.iter().filter(|seat| seat.awaits_me())).map(SeatView::code)
    }

    pub fn awaiting(&self) -> usize {
        self.waiting().count()
    }

    /// The room in which this tab is playing a game where time runs.
    pub fn game_under_way(&self) -> Option<RoomCode> {
        (self.seats.iter().find(|seat| seat.is_under_way())).map(SeatView::code)
    }

    /// Whether it is the player's turn where this tab sits, or has just become so elsewhere.
    pub fn is_my_turn(&self) -> bool {
        let is_my_turn = |seat: &SeatView| {
            seat.attended().is_some_and(Table::can_move)
                || matches!(seat.reminder(), Some(Reminder::YourTurn(_)))
        };
        self.seats.iter().any(is_my_turn)
    }

    /// Whether this tab is at a table or in a queue, which a reload would interrupt.
    pub fn is_engaged(&self) -> bool {
        self.engagements() != Engagements::default()
    }

    /// Whether a table is on screen that has neither been seen nor refused the player.
    pub fn is_entering(&self) -> bool {
        let is_known = |seat: &SeatView| seat.table.is_some() || seat.refusal().is_some();
        matches!(self.screen, Screen::Room(Some(code)) if !self.seat(code).is_some_and(is_known))
    }

    pub fn engagements(&self) -> Engagements {
        let attended = self.seats.iter().filter(|seat| seat.attended().is_some());
        Engagements {
            is_searching: self.is_searching(),
            rooms: attended.map(SeatView::code).collect(),
        }
    }

    pub fn is_searching(&self) -> bool {
        (self.search).is_some_and(|view| !matches!(view.connection, Connection::Stopped(_)))
    }

    /// Whether a screen that went to sleep would cost the player a match or a game.
    pub fn needs_the_screen(&self) -> bool {
        let is_in_club = match self.screen {
            Screen::Club {
                code: Some(code),
                is_projected,
            } => is_projected || self.club(code).is_some_and(ClubView::is_awaited),
            _ => false,
        };
        is_in_club || self.is_searching() || self.game_under_way().is_some()
    }

    pub fn reminder(&self, now: Millis) -> Option<Reminder> {
        let urgent =
            (self.seats.iter().find(|seat| seat.is_under_way())).and_then(SeatView::reminder);
        let searching = self.is_searching().then_some(Reminder::Searching);
        let waiting = || self.seats.iter().find_map(SeatView::reminder);
        match self.screen {
            Screen::Room(Some(code)) if self.seat(code).and_then(SeatView::refusal).is_some() => {
                searching.or_else(|| self.left_open(now))
            }
            Screen::Room(_) => searching,
            Screen::Home => urgent,
            Screen::Club {
                is_projected: true, ..
            } => None,
            Screen::Club { .. } => urgent.or(searching),
            Screen::Elsewhere => {
                (urgent.or(searching).or_else(waiting)).or_else(|| self.left_open(now))
            }
        }
    }

    fn left_open(&self, now: Millis) -> Option<Reminder> {
        let is_left = |seat: &&SeatView| {
            seat.connection.is_none()
                && seat.is_seated()
                && seat.table.as_deref().is_some_and(is_timed_game)
                && now.saturating_sub(seat.since) < RECENT
                && !seat.is_dismissed
        };
        self.seats
            .iter()
            .find(is_left)
            .map(|seat| Reminder::LeftOpen(seat.code))
    }
}
