//! What version 2 adds to a room's messages: a lasting table between friends.
//!
//! A socket that begins with [`Request::Sit`] is sent a [`Reply::Table`] wherever version 1 has a
//! `state`. It may send the requests of both versions. Pairs are indexed by [`Side::index`].

use rules::Side;
use serde::{Deserialize, Serialize};

use crate::{
    Millis, Person, RoomCode,
    room::{Hello, Move, Snapshot},
    version::TABLES,
    wire::SideForm,
};

/// The path of a room's socket.
pub fn path(code: RoomCode) -> String {
    format!("/api/room/{code}?v={TABLES}")
}

/// How time counts between friends. A room of version 1, and a quick match, has none of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// Only after days of silence on a turn may the other end the game.
    Relaxed,
    /// Each has a stock of time, and gains some with every sowing.
    Clock,
}

/// Any of them can safely be repeated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// In place of `hello`. With `create`, it makes a table of this `pace`, which either side may open.
    Sit {
        hello: Hello,
        person: Person,
        pace: Option<Pace>,
        is_looking: bool,
    },
    /// Whether the page can be seen. Nothing is pushed to a player who is looking.
    Look { is_looking: bool },
    /// In place of `move`. `undone` is [`Company::undone`], so that a move once taken back is not made again.
    Sow { sent: Move, undone: u32 },
    /// In place of `resign`. It is refused unless it would do what the player was told.
    Concede { game: u32, calls_off: bool },
    /// Withdraws one's own request for the game after this one.
    Unask { game: u32 },
    /// Asks to take back one's last sowing, when the game has this many.
    AskTakeBack { game: u32, plies: u32, undone: u32 },
    /// The friend accepts or declines that. The asker may decline too, which withdraws it.
    AnswerTakeBack {
        game: u32,
        undone: u32,
        accepts: bool,
    },
    /// A watcher says that this seat is theirs.
    AskSeat {
        #[serde(with = "SideForm")]
        side: Side,
    },
    /// The player in the other seat confirms or denies that.
    AnswerSeat { number: u32, accepts: bool },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Table(Sight),
}

/// All that one token may know of a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sight {
    pub state: Snapshot,
    pub company: Company,
}

/// What version 1's snapshot leaves out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Company {
    pub pace: Option<Pace>,
    pub people: [Person; 2],
    /// Who gets pushes.
    pub notified: [bool; 2],
    /// Who has removed the table, for good.
    pub left: [bool; 2],
    /// Whether both players' apps can answer the requests of this version.
    pub can_ask: bool,
    /// How long ago the last move was made, or the game began or ended.
    pub idle_ms: Millis,
    /// What each has left on the clock. That of the side to move runs while `ms_left` is set.
    pub clocks: Option<[Millis; 2]>,
    /// Who has asked to take a move back.
    pub take_back: [bool; 2],
    /// Whether the player may ask that now.
    pub can_take_back: bool,
    /// How many moves have been taken back at this table.
    pub undone: u32,
    /// Whether one was in this game.
    pub assisted: bool,
    /// Told to the watcher who made it, and to the player who must answer.
    pub seat_ask: Option<SeatAsk>,
    /// Whether the watcher may ask for a seat now.
    pub can_ask_seat: bool,
    /// The host has sent this watcher away, so the free seat is not theirs to take.
    pub is_barred: bool,
    /// This watcher's seat has moved to another device.
    pub is_replaced: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatAsk {
    pub number: u32,
    #[serde(with = "SideForm")]
    pub side: Side,
}
