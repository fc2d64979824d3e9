//! The messages of a room. Pairs of values are indexed by [`Side::index`].

use rules::{Setup, Side};
use serde::{Deserialize, Serialize};

use crate::{
    Ending, Millis, Refusal, RoomCode, Token, VERSION,
    wire::{SetupForm, SideForm},
};

pub use crate::moves::Move;

/// The path of a room's socket.
pub fn path(code: RoomCode) -> String {
    format!("/api/room/{code}?v={VERSION}")
}

/// From a player or watcher to a room. Any of them but a reaction can safely be repeated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Hello(Hello),
    /// Asks for a snapshot, and makes the room look at its clocks.
    Check {},
    Move(Move),
    Resign {
        game: u32,
    },
    Claim {
        game: u32,
    },
    /// Asks for the game after this one.
    Rematch {
        game: u32,
    },
    /// The host sends this guest, as numbered by [`Snapshot::guest`], away.
    FreeSeat {
        guest: u32,
    },
    React {
        reaction: Reaction,
    },
}

/// From a room to a player or watcher.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    State(Snapshot),
    Reaction {
        #[serde(with = "SideForm")]
        from: Side,
        reaction: Reaction,
    },
    Error(Refusal),
}

/// The first message on a socket. It gets the token's own seat, else a free one, else a place to watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub token: Token,
    /// Random for each page load. It tells a reconnection from a second tab.
    pub tab: u32,
    /// The room's id, if known, so that a later room with the same code is not entered by mistake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// Makes the room if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create: Option<WireSetup>,
}

/// A [`Setup`] as messages carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct WireSetup(#[serde(with = "SetupForm")] pub Setup);

/// All that there is to know about a room, as one socket may see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The room's id. Unlike its code, it is never used again.
    pub room: String,
    /// Rises with every stored change.
    pub revision: u32,
    pub kind: Kind,
    pub you: Role,
    /// How many guests have sat down as North, counting the present one; 0 while that seat is free.
    pub guest: u32,
    /// Counted from 1.
    pub game: u32,
    pub setup: WireSetup,
    /// One digit per sowing.
    pub moves: String,
    pub ending: Option<Ending>,
    pub connected: [bool; 2],
    /// What the side to move has left, if its time is running. It stays at 0 once a claim is open.
    pub ms_left: Option<Millis>,
    /// Who has asked for a rematch.
    pub rematch: [bool; 2],
    pub score: Score,
    /// How long a client may go without sending anything.
    pub heartbeat_ms: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Between friends. South is the host.
    Invite,
    /// Between strangers, with a limit on each move.
    Quick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    South,
    North,
    Watcher,
}

impl Role {
    pub fn side(self) -> Option<Side> {
        match self {
            Role::South => Some(Side::South),
            Role::North => Some(Side::North),
            Role::Watcher => None,
        }
    }
}

impl From<Side> for Role {
    fn from(side: Side) -> Role {
        match side {
            Side::South => Role::South,
            Side::North => Role::North,
        }
    }
}

/// The results of a room's finished games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: [u32; 2],
    pub draws: u32,
}

/// All that players can say to each other. The app has the words, in each player's own language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reaction {
    Hello,
    GoodLuck,
    NiceMove,
    Oops,
    GoodGame,
    Thanks,
}

impl Reaction {
    pub const ALL: [Reaction; 6] = [
        Reaction::Hello,
        Reaction::GoodLuck,
        Reaction::NiceMove,
        Reaction::Oops,
        Reaction::GoodGame,
        Reaction::Thanks,
    ];
}
