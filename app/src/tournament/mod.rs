//! What the page adds to the `tournament` crate: names, the standings as a file and a picture, and
//! the score sheet of a tournament on wooden boards.

mod chat;
pub mod csv;
pub mod names;
pub mod podium;
mod roster;
pub mod sheet;

pub use roster::Roster;
