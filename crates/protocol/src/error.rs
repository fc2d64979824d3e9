use serde::{Deserialize, Serialize};

use crate::moves::Move;

/// Why the server refused something. `Display` is for developers; players get the app's own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    #[error("this app is too old for the server: update it")]
    TooOld,
    #[error("this app is newer than the server: try again in a few minutes")]
    TooNew,
    #[error("no room has this code, or its room has expired")]
    UnknownCode,
    #[error("another room or club has this code: pick a new one")]
    CodeTaken,
    #[error("an invite cannot start from this set-up")]
    BadSetup,
    #[error("too many rooms or codes were tried from this address: wait a minute")]
    RateLimited,
    #[error("this room has all the watchers that it can take")]
    RoomFull,
    #[error("another tab has taken over this seat")]
    TakenOver,
    #[error("the host has freed this seat")]
    SeatFreed,
    #[error("this seat has moved to another device")]
    SeatMoved,
    #[error("the host has withdrawn this invite")]
    Withdrawn,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("that pit is empty, or is not on the board")]
    IllegalMove,
    #[error("the game is not at that point")]
    Stale,
    #[error("the win cannot be claimed now")]
    TooEarly,
    #[error("you cannot do that from your place in this room")]
    NotAllowed,
    #[error("the first message must say who you are")]
    HelloFirst,
    #[error("this is not JSON, or not a known message")]
    BadMessage,
    #[error("messages are text, not binary")]
    Binary,
    #[error("a message has at most 1,024 bytes")]
    TooLarge,
    #[error("too many messages in a short time")]
    Flood,
    #[error("sockets are for this site's own pages")]
    ForeignOrigin,
    #[error("there is no such route, or it needs a WebSocket")]
    BadRoute,
    #[error("the server cannot do this just now: try again")]
    Unavailable,
    #[error("the server has used up today's quota: it is back at 00:00 UTC")]
    QuotaSpent,
    #[error("a club has at most 64 members, and as many who wait to be let in")]
    ClubFull,
    #[error("a club and each of its members need a name")]
    NameNeeded,
    #[error("another member has that name")]
    NameTaken,
    #[error("a club cannot be left without an organiser")]
    LastOrganiser,
    #[error("too many of the club's games are unfinished")]
    TooManyTables,
    #[error("a round needs two players")]
    TooFewPlayers,
    #[error("these players have all met, or the tournament has had its last round")]
    NoMoreRounds,
    #[error("the club does not have that game's moves")]
    UnknownGame,
    /// A code from a later version.
    #[error("the server refused for a reason that this app does not know")]
    #[serde(other)]
    Other,
}

impl ErrorCode {
    /// Whether connecting again unasked would be useless or harmful.
    pub fn is_final(self) -> bool {
        matches!(
            self,
            ErrorCode::TooOld
                | ErrorCode::TooNew
                | ErrorCode::UnknownCode
                | ErrorCode::BadSetup
                | ErrorCode::RateLimited
                | ErrorCode::RoomFull
                | ErrorCode::TakenOver
                | ErrorCode::SeatFreed
                | ErrorCode::SeatMoved
                | ErrorCode::Withdrawn
                | ErrorCode::QuotaSpent
        )
    }
}

/// The body of an `error` message. Its shape is the same in every version of the protocol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    pub code: ErrorCode,
    /// The cause in English, for developers.
    #[serde(default)]
    pub message: String,
    /// The move that was refused, if it was one.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub refused: Option<Move>,
}

impl From<ErrorCode> for Refusal {
    fn from(code: ErrorCode) -> Refusal {
        Refusal {
            code,
            message: code.to_string(),
            refused: None,
        }
    }
}
