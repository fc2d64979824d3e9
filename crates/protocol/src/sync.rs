//! What is said over plain HTTP, for the tables that have no socket.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{
    ErrorCode, Person, RoomCode, Token,
    inbox::InboxId,
    room::{self, Snapshot},
    wire::is_default,
};

/// POST a [`Request`] here, for a list of [`Answer`]s in the order of its seats.
pub const PATH: &str = "/api/tables";
/// GET the server's public key for Web Push here.
pub const PUSH_KEY_PATH: &str = "/api/push-key";

/// Each seat is a call to a room, and the platform allows a request 50.
pub const MAX_SEATS: usize = 40;
/// Of one seat. The longest known turn, in Avalanche, has 25 sowings.
pub const MAX_REQUESTS: usize = 100;
pub const MAX_BODY_BYTES: usize = 32_768;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// Replaces what each room holds of the player.
    pub profile: Profile,
    pub seats: Vec<SeatQuery>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub person: Person,
    pub push: Option<Subscription>,
    /// Is told of changes that the player is not looking at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inbox: Option<InboxId>,
    /// Any number. Snapshots repeat it, so that the page knows which rooms have its latest profile.
    #[serde(skip_serializing_if = "is_default")]
    pub stamp: u32,
}

impl Profile {
    /// The same profile, with a stamp that changes whenever its addresses do. Without any it is 0.
    #[must_use]
    pub fn stamped(self) -> Profile {
        let mut hasher = DefaultHasher::new();
        (&self.push, &self.inbox).hash(&mut hasher);
        let has_address = self.push.is_some() || self.inbox.is_some();
        let stamp = if has_address {
            hasher.finish() as u32 | 1
        } else {
            0
        };
        Profile { stamp, ..self }
    }
}

/// A browser's address for Web Push. The keys are in base64url.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Subscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
    /// The code of the language that its notices are to be in.
    pub language: String,
    /// The origin of the site that they lead to. The server fills it in.
    #[serde(default)]
    pub site: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatQuery {
    pub code: RoomCode,
    pub token: Token,
    /// The newest batch of games that the sender knows. A table of a later game answers `too_old`.
    #[serde(default, skip_serializing_if = "crate::wire::is_default")]
    pub batch: u8,
    /// The seat of this token, which another device has handed over, passes to `token`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub former: Option<Token>,
    /// Other tokens that may hold the seat in `former`'s place. All go at once, since the seat may
    /// pass from one of them to another between two queries.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Token>,
    /// Gives the seat up for good, with all that the room holds of its player.
    #[serde(default)]
    pub leaves: bool,
    /// With `leaves`, asks for the table as the player left it, however often this is repeated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wants_result: bool,
    /// What the player has done and the room has yet to hear. These are carried out first, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<room::Request>,
}

/// A wrong token gets the same answer as a wrong code, so that this finds nobody's room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Table(Box<Snapshot>),
    Error(ErrorCode),
}
