//! What the games share. Nothing here knows a game.

pub mod candidate;
pub mod files;
pub mod lookahead;
pub(crate) mod network;
pub(crate) mod paths;
pub mod rows;
pub mod slices;
pub mod solver;
mod solving;
pub mod tables;
