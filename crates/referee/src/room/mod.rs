//! One room: its lasting state, who is behind each socket, and what each is told.

mod alerts;
mod booking;
mod deadlines;
mod entering;
mod handling;
mod queries;
mod requests;
mod seats;
mod snapshot;
mod sockets;
mod state;
mod stored;
mod take_backs;

pub use sockets::{Delivery, Effect, Event, Orders, Push, Room, Visitor};
pub use state::{Alert, RoomState};
