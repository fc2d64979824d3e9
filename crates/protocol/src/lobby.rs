//! The messages of the quick-match queue.

use serde::{Deserialize, Serialize};

use crate::{Refusal, RoomCode, Token};

/// The path of the lobby's socket.
pub fn path() -> String {
    "/api/lobby?v=1".into()
}

/// From a player to the lobby. Closing the socket leaves the queue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Joins the queue. Repeating it keeps the place.
    Enter {
        /// Will own the seat.
        token: Token,
        /// The same for all tabs of a browser, which are never paired.
        browser: Token,
    },
    /// Answers [`Reply::RollCall`].
    Here {},
}

/// From the lobby to a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Queued {},
    /// There may be an opponent: are you still there?
    RollCall {},
    /// This room has a seat for your token.
    Matched {
        code: RoomCode,
    },
    Error(Refusal),
}
