//! Games, results and exercises, free of the DOM.

mod finished;
pub mod house_rules;
pub mod lesson;
pub mod link;
mod local;
mod opponent;
mod record;
pub mod study;

pub use finished::{Category, Ending, Finished, Verdict, with_player_south};
pub use local::LocalGame;
pub use opponent::{Mode, Opponent};
pub use record::Record;
