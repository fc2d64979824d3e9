//! The one board, which every mode uses. It knows near and far, never who the opponent is.
//!
//! A [`stage::Stage`] follows a game beat by beat, `clock` times the beats, `view` draws a stage,
//! and `live` and `input` make it playable.

mod clock;
mod input;
mod live;
mod marks;
pub mod narration;
mod slots;
mod stage;
mod stones;
mod view;

pub use clock::{StageHandle, speed, use_stage};
pub use live::Board;
pub use marks::Notes;
pub use slots::slots_css;
pub use stage::Stage;
pub use view::diagram;
