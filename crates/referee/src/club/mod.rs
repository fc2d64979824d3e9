//! One club: its members, its tables and its tournaments, and what each socket is told.
//!
//! The games are played in rooms. [`calls`](crate::calls) says how a club books those and hears their results.

mod door;
mod handling;
mod members;
mod requests;
mod rounds;
mod sockets;
mod state;
mod tables;
mod telling;

pub use sockets::{Club, Event, KnockPush, Orders, Visitor};
pub use state::ClubState;
