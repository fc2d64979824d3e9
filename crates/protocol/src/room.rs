//! The messages of a room.

use rules::Side;
use serde::{Deserialize, Serialize};

use crate::{
    Person, Refusal, RoomCode, Token, VERSION, WireSetup,
    wire::{SideForm, is_default},
};
pub use crate::{
    moves::Move,
    snapshot::{ClubGame, Pace, Role, Score, SeatRequest, Snapshot},
};

/// The path of a room's socket.
pub fn path(code: RoomCode) -> String {
    format!("/api/room/{code}?v={VERSION}")
}

/// From a player or watcher to a room. Any of them but a reaction can safely be repeated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Sit(Arrival),
    /// Says where the player's eyes are now.
    Look {
        is_looking: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        is_listening: bool,
    },
    /// The page has shown the player this revision, so no push need tell of it.
    Shown {
        revision: u32,
    },
    /// Asks for a snapshot, and makes the room look at its clocks.
    Check {},
    /// `undone` is [`Snapshot::undone`], so that a move once taken back is not made again.
    Sow {
        sent: Move,
        undone: u32,
    },
    /// Resigns. It is refused unless it would do what the player was told.
    Concede {
        game: u32,
        calls_off: bool,
    },
    Claim {
        game: u32,
    },
    /// Asks for the game after this one.
    Rematch {
        game: u32,
    },
    #[serde(rename = "unask")]
    WithdrawRematch {
        game: u32,
    },
    /// The host sends this guest, as numbered by [`Snapshot::guest`], away.
    FreeSeat {
        guest: u32,
    },
    React {
        reaction: Reaction,
    },
    /// Asks to take back one's last sowing, when the game has this many.
    AskTakeBack {
        game: u32,
        plies: u32,
        undone: u32,
    },
    /// The friend accepts or declines that. The asker may decline too, which withdraws it.
    AnswerTakeBack {
        game: u32,
        undone: u32,
        accepts: bool,
    },
    /// A watcher says that this seat is theirs, and not the other if they had asked for that.
    AskSeat {
        #[serde(with = "SideForm")]
        side: Side,
    },
    /// The player in the other seat confirms or denies that.
    AnswerSeat {
        number: u32,
        accepts: bool,
    },
}

/// From a room to a player or watcher.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Table(Box<Snapshot>),
    Reaction {
        #[serde(with = "SideForm")]
        from: Side,
        reaction: Reaction,
    },
    Error(Refusal),
}

/// The first message on a socket. It gets the token's own seat, else a free one, else a place to watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub hello: Hello,
    pub person: Person,
    /// For a table that `hello` creates. Without one, it is relaxed.
    pub pace: Option<Pace>,
    pub is_looking: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_listening: bool,
}

/// Who is arriving, and at which room.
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
    /// The newest batch of games that the sender knows. A room with a later game answers `too_old`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub batch: u8,
}

/// Where a player's eyes are. Messages carry it as `is_looking` and `is_listening`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    /// The table is on a screen that can be seen.
    Looking,
    /// The player is at the table, but its page is hidden or shows another screen.
    Distracted,
    /// The player is not at the table. The socket only keeps their list of tables current, so it
    /// takes no seat from anyone.
    Listening,
}

impl Attention {
    pub fn new(is_looking: bool, is_listening: bool) -> Attention {
        match (is_looking, is_listening) {
            (_, true) => Attention::Listening,
            (true, _) => Attention::Looking,
            (false, _) => Attention::Distracted,
        }
    }
}

impl Request {
    pub fn as_move(&self) -> Option<Move> {
        match *self {
            Request::Sow { sent, .. } => Some(sent),
            _ => None,
        }
    }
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
