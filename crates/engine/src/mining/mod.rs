//! Turns a position from a played game into a puzzle, if it makes one.

mod kalah;
mod kin;

pub use kalah::puzzle_at;
pub use kin::{avalanche_puzzle_at, oware_puzzle_at};
