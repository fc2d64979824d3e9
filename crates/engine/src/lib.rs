//! The computer's levels, the exact solver and the coach.
//!
//! [`games`] has what is particular to each game, and [`search`] what they share. The [`coach`] serves
//! any game through that interface. Every search runs behind [`service::Service`], in the Web Worker
//! or in the `kalah` command, and the page links none of them.

pub mod coach;
pub mod games;
mod level;
pub mod puzzle;
pub mod rating;
pub mod search;
pub mod service;
mod situation;
mod skill;
pub mod values;
mod wire;

pub use games::kalah::{atlas, perfect};
pub use level::{Level, UnknownLevel};
pub use search::solver;
pub use service::message;
pub use situation::Situation;
pub use skill::Skill;
