//! What is said over plain HTTP, for the tables that have no socket.

use serde::{Deserialize, Serialize};

use crate::{ErrorCode, Person, RoomCode, Token, table::Sight};

/// POST a [`Request`] here, for a list of [`Answer`]s in the order of its seats.
pub const PATH: &str = "/api/tables";
/// GET the server's public key for Web Push here.
pub const PUSH_KEY_PATH: &str = "/api/push-key";

/// Each seat is a call to a room, and the platform allows a request 50.
pub const MAX_SEATS: usize = 40;
/// Of any of these requests.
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
}

/// A browser's address for Web Push. The keys are in base64url.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The seat of this token, which another device has handed over, passes to `token`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub former: Option<Token>,
    /// Gives the seat up for good, with all that the room holds of its player.
    #[serde(default)]
    pub leaves: bool,
}

/// A wrong token gets the same answer as a wrong code, so that this finds nobody's room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Table(Box<Sight>),
    Error(ErrorCode),
}
