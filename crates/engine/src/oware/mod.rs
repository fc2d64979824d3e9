//! Oware: a search that estimates, with a trained evaluation, and a smaller one that proves.

mod board;
mod evaluation;
mod proof;
mod search;
mod train;

pub(crate) use proof::{bounds, wins_within};
pub use search::{Effort, Search};
pub use train::train;
