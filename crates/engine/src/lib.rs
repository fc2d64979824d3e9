//! The computer's levels, the exact solver and the coach.
//!
//! The page uses only what is light: [`Level`], [`Situation`], [`message`], [`hint`], [`values`],
//! [`lines`], [`review`], [`report`] and [`puzzle`]. Every search runs behind [`service::Service`], in the Web Worker or
//! in the `kalah` command.

pub mod atlas;
pub mod avalanche;
pub mod fair;
pub mod hint;
mod level;
pub mod lines;
mod lookahead;
pub mod message;
pub mod mining;
mod network;
pub mod oware;
pub mod perfect;
pub mod puzzle;
pub mod report;
pub mod review;
pub mod service;
mod situation;
mod slices;
pub mod solver;
mod threats;
pub mod values;
mod wire;

pub use level::{Level, UnknownLevel};
pub use situation::Situation;
