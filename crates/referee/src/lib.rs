//! The server's decisions, as state machines that know no Cloudflare, clock or entropy.
//!
//! A host builds a [`room::Room`], a [`club::Club`], a [`lobby::Lobby`] or an [`inbox::Inbox`] from what it has stored
//! and from the state attached to each socket, hands it one event, and carries out the effects in order. Nothing need
//! stay in memory between events, so hibernation changes nothing. Sockets are named by their place
//! in the list of peers.

pub mod calls;
pub mod club;
pub mod handover;
pub mod inbox;
pub mod lobby;
pub mod room;

mod gate;
mod limits;
mod peer;
mod record;

pub use gate::{Gate, WrongCodes};
pub use limits::{Limits, VariableError};
pub use peer::{Frame, Output, Peer};
pub use record::RecordError;
