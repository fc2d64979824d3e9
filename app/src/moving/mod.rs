//! Moving to another device, free of the DOM: its link and code, its parcel, and what can go wrong.

mod address;
pub mod parcel;
mod problem;

pub use address::{Address, Link, Secret, spaced};
pub use problem::{Problem, reply};
