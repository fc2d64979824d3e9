//! The rules and notation of Kalah, Avalanche and Oware.
//!
//! A [`Position`] is the board as the mover sees it. Sowing one of its pits returns a [`Sowing`],
//! which sums the move up; its [`Step`]s tell it stone by stone. A [`Game`] is a [`Setup`] and the pits played from it.
//!
//! ```
//! use rules::{Game, Setup, Side};
//!
//! let game = Game::replay(Setup::STANDARD, "3621")?;
//! assert_eq!(game.turn(), Some(Side::South));
//! assert_eq!(game.store(Side::South), 2);
//! # Ok::<(), rules::ReplayError>(())
//! ```

mod avalanche;
mod game;
mod hand;
mod kalah;
mod oware;
mod pit;
mod play;
mod position;
mod setup;
mod side;
mod sowing;
mod step;

pub use game::{Game, Outcome, Ply, ReplayError};
pub use pit::{Hole, Pit};
pub use position::{Position, PositionError};
pub use setup::{CaptureRule, Setup, UnknownVariant, Variant};
pub use side::Side;
pub use sowing::{Capture, MoveError, Next, Sowing, Sweep};
pub use step::{Halt, Step};
