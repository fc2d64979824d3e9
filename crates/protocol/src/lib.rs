//! What the page and the server say to each other, and the page's half of the conversation.
//!
//! [`room`], [`club`], [`lobby`] and [`inbox`] hold the messages of each kind of socket, and [`sync`] and
//! [`handover`] those of plain HTTP. `docs/protocol.md` describes them. [`client`] holds the connection
//! logic that the screens drive. Nothing here knows a socket, a clock or entropy.
//!
//! The page links this crate, so messages use only serde's smallest forms: plain structs and
//! externally tagged enums.

pub mod client;
pub mod club;
pub mod handover;
pub mod inbox;
pub mod lobby;
pub mod quota;
pub mod room;
pub mod sync;
pub mod version;

mod code;
mod ending;
mod error;
mod moves;
mod person;
mod snapshot;
mod token;
mod wire;

pub use code::{ClubCode, ClubId, Code, CodeError, RoomCode};
pub use ending::Ending;
pub use error::{ErrorCode, Refusal};
pub use person::{ClubName, Face, Name, Person};
pub use token::{Token, TokenError};
pub use version::VERSION;
pub use wire::{WireSetup, decode, encode, is_invite_setup, newest_batch};

/// The most bytes in a message to the server.
pub const MAX_MESSAGE_BYTES: usize = 1024;

/// A heartbeat that the platform answers with [`PONG`] without waking the server. It is not JSON.
pub const PING: &str = "ping";
pub const PONG: &str = "pong";

/// A time or a duration in milliseconds.
pub type Millis = u64;
