//! The Learn tab: the manual and the first lesson.

mod lesson;
mod manual;

pub use lesson::Lesson;
pub use manual::{Learn, PicturesSeen};
