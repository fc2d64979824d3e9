//! The one board, which every mode uses. It knows near and far, never who the opponent is.
//!
//! `animator` plays a stage's beats, `view` draws a stage, and `live` and `input` make it playable.

mod animator;
mod editable;
mod input;
mod live;
mod orientation;
mod view;

pub use animator::{StageHandle, feedback, speed, use_stage};
pub use editable::editable;
pub use live::Board;
pub use orientation::{OrientationWatch, orientation};
pub use view::{board_class, diagram, table_class};
