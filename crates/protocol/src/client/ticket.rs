use rules::Setup;
use serde::{Deserialize, Serialize};

use crate::{RoomCode, Token, WireSetup, room::Hello, wire::newest_batch};

/// All that is needed to get into a room, and back into it.
///
/// Keep it in storage, where every tab finds it, and look there before making a new one for a code.
/// It holds the seat's token, so it belongs in no link and no export. Forget it once the client
/// stops with `UnknownCode` or `SeatFreed`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub(super) code: RoomCode,
    token: Token,
    /// The room's id, once the server has answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) room: Option<String>,
    /// Present until the room is known to exist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) create: Option<WireSetup>,
}

impl Ticket {
    /// For a new table, whose code `random` picks.
    pub fn create(setup: Setup, token: Token, random: u64) -> Ticket {
        Ticket {
            create: Some(WireSetup(setup)),
            ..Ticket::join(RoomCode::generate(random), token)
        }
    }

    /// For someone else's room: it gets the free seat, or else a place to watch.
    pub fn join(code: RoomCode, token: Token) -> Ticket {
        Ticket {
            code,
            token,
            room: None,
            create: None,
        }
    }

    pub fn code(&self) -> RoomCode {
        self.code
    }

    pub fn token(&self) -> &Token {
        &self.token
    }

    /// The same ticket, for when its seat has passed to another token.
    #[must_use]
    pub fn with_token(self, token: Token) -> Ticket {
        Ticket { token, ..self }
    }

    /// The room's id, once the server has answered.
    pub fn room(&self) -> Option<&str> {
        self.room.as_deref()
    }

    /// Whether it is to create a room that is not yet known to exist.
    pub fn is_creating(&self) -> bool {
        self.create.is_some()
    }

    /// Whether the room is known to have existed.
    pub fn is_confirmed(&self) -> bool {
        self.room.is_some()
    }

    pub(super) fn hello(&self, tab: u32) -> Hello {
        Hello {
            token: self.token.clone(),
            tab,
            room: self.room.clone(),
            create: self.create,
            batch: newest_batch(),
        }
    }
}
