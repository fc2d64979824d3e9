//! A local game, results, the record and links, free of the DOM.

pub mod choices;
mod finished;
pub mod holds;
pub mod house_rules;
pub mod ladder;
pub mod link;
mod local;
mod names;
mod opponent;
pub mod prizes;
mod record;
pub mod rivals;
mod who;

pub use finished::{Category, Conclusion, Finished, Friend, Verdict, with_player_south};
pub use local::LocalGame;
pub use names::{Names, is_cut};
pub use opponent::{Mode, Opponent};
pub use record::Record;
pub use who::Who;
