//! Puzzles, a review, the analysis board, My mistakes, the openings, ratings and homework, free of the DOM.

pub mod analysis;
pub mod draft;
pub mod drill;
pub mod homework;
pub mod idle;
pub mod mistakes;
pub mod openings;
pub mod pasted;
pub mod probe;
pub mod puzzle;
pub mod rating;
pub mod refutation;
pub mod rounds;
pub mod serving;
pub mod study;
