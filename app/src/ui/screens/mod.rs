//! A folder for each route.

pub mod about;
pub mod analysis;
pub mod club;
pub mod games;
pub mod learn;
pub mod online;
pub mod play;
mod practice;
pub mod puzzles;
pub mod review;
pub mod today;
pub mod tournament;
