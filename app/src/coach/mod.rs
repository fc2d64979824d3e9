//! Puzzles, a review, the analysis board and My mistakes, free of the DOM.

pub mod analysis;
pub mod draft;

pub mod mistakes;
pub mod pasted;
pub mod probe;
pub mod puzzle;
pub mod study;
