//! One room: its lasting state, who is behind each socket, and what each is told.

mod company;
mod friends;
mod handling;
mod news;
mod requests;
mod sockets;
mod state;
mod stored;

pub use news::{Push, Tidings};
pub use sockets::{Effect, Event, Outcome, Room, Visitor};
pub use state::RoomState;
pub use stored::RecordError;

/// The name that [`RoomState`] was released under.
pub type Record = RoomState;
