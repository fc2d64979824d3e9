//! A folder for each route.

pub mod about;
pub mod analysis;
pub mod club;
mod exercise;
pub mod games;
mod hiding;
pub mod homework;
pub mod learn;
pub mod online;
pub mod openings;
pub mod play;
mod practice;
pub mod puzzles;
mod ratings;
pub mod review;
pub mod today;
pub mod tournament;
