//! The Learn tab: the manual, the first lesson and the puzzles.

mod lesson;
mod manual;
mod mistakes;
mod puzzle;
mod puzzles;

pub use lesson::Lesson;
pub use manual::{Learn, PicturesSeen};
pub use puzzles::Puzzles;
