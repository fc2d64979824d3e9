//! What the page adds to the `tournament` crate: names, and the standings as a file and a picture.

pub mod csv;
pub mod podium;
mod roster;

pub use roster::Roster;
