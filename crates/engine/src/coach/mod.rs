//! Hints, reviews and analysis for any game, from its [`Strategy`](crate::games::Strategy).
//!
//! The public modules hold what the page shows, and search nothing.

pub(crate) mod advice;
pub(crate) mod analysis;
pub mod findings;
mod follow;
pub mod hint;
pub mod report;
pub mod review;
mod survey;
