//! What the board shows of a game, free of the DOM.
//!
//! A screen hands its [`Stage`] a [`Script`]. The stage turns the steps of each new move into beats,
//! and `timing` says how long each lasts and how it sounds.

mod beats;
mod feat;
mod marks;
mod mood;
mod orientation;
mod playback;
mod script;
pub mod slots;
mod stones;
mod story;
pub mod timing;

pub use beats::Beat;
pub use feat::{Feat, FeatKind};
pub use marks::{Notes, marks};
pub use mood::Mood;
pub use orientation::{Orientation, UPRIGHT_SCREENS, is_long};
pub use playback::{Lift, Rebuff, Stage};
pub use script::{Control, Script};
pub use stones::{Place, Stones};
pub use story::{Story, seen};
