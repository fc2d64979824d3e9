//! Games, results and exercises, free of the DOM.

pub mod analysis;
pub mod choices;
pub mod draft;
mod finished;
pub mod house_rules;
pub mod ladder;
pub mod lesson;
pub mod link;
mod local;
pub mod mistakes;
mod opponent;
pub mod pasted;
pub mod probe;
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
