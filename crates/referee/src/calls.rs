//! What a club and its rooms say to each other. No client can send any of it.
//!
//! Each side stores what it owes in the same write as the change, and calls until it is answered. A call
//! tells the whole state with a number that only rises, so one that is repeated or overtaken does no harm.

use protocol::{
    ClubId, Ending, Millis, Person, RoomCode, Token, WireSetup, room::Pace, sync::Subscription,
};
use serde::{Deserialize, Serialize};

use crate::limits::DAY;

const FIRST_RETRY: Millis = 5_000;

/// One table of one club, for ever. Its room's code can change before it is made, and is used again afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableId {
    pub club: ClubId,
    pub number: u32,
}

/// From a club to a room: how its table is to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Booking {
    pub table: TableId,
    pub code: RoomCode,
    pub revision: u32,
    /// Once a room is known to have been made, it is not made again.
    pub is_made: bool,
    pub setup: WireSetup,
    pub pace: Pace,
    pub is_tournament: bool,
    /// `None` for a player who has left, whom the room is to forget.
    pub seats: [Option<BookedSeat>; 2],
    /// A game with this number or a lower one is to end with no result.
    pub stopped_game: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BookedSeat {
    pub token: Token,
    pub person: Person,
    pub push: Option<Subscription>,
    /// The player has the app in sight, so a push can wait to see if they come.
    pub is_expected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BookingAnswer {
    Done,
    CodeTaken,
    /// The room has expired, or there was no longer a reason to make it.
    Gone,
}

/// From a room to its club: how far its games have come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub table: TableId,
    pub progress: Progress,
    /// Those that the club is not known to have heard, oldest first.
    pub results: Vec<GameResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Progress {
    pub game: u32,
    pub is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    pub game: u32,
    pub setup: WireSetup,
    pub moves: String,
    pub ending: Ending,
}

impl Progress {
    pub const START: Progress = Progress {
        game: 1,
        is_over: false,
    };
}

/// When to repeat a call that has been owed `since` then. Each wait is as long as all before it, up to a day.
pub(crate) fn retry_time(since: Millis, now: Millis) -> Millis {
    now + now.saturating_sub(since).clamp(FIRST_RETRY, DAY)
}
