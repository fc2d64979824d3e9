//! Games, results and exercises, free of the DOM.

mod finished;
pub mod house_rules;
pub mod ladder;
pub mod lesson;
pub mod link;
mod local;
mod opponent;
pub mod puzzle;
mod record;
pub mod study;
mod who;

pub use finished::{Category, Conclusion, Finished, Friend, Verdict, with_player_south};
pub use local::LocalGame;
pub use opponent::{Mode, Opponent};
pub use record::Record;
pub use who::Who;

/// The name that [`Conclusion`] was released under.
pub type Ending = Conclusion;
