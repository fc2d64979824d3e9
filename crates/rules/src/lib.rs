//! The rules and notation of the mancala games.
//!
//! A [`Variant`] is one of the games, and its [`Description`] says all that sets it apart. A
//! [`Position`] is the board as the mover sees it. Sowing one of its pits returns a [`Sowing`], which
//! sums the move up; its [`Step`]s tell it stone by stone. A [`Game`] is a [`Setup`] and the pits
//! played from it, through all of its [`Rounds`]. [`written`] reads and writes them as people and
//! other programs do.
//!
//! ```
//! use rules::{Game, Setup, Side};
//!
//! let game = Game::replay(Setup::STANDARD, "3621")?;
//! assert_eq!(game.turn(), Some(Side::South));
//! assert_eq!(game.store(Side::South), 2);
//! # Ok::<(), rules::ReplayError>(())
//! ```

mod description;
mod game;
pub mod games;
mod hand;
mod pit;
mod play;
mod position;
mod rounds;
mod ruleset;
mod setup;
mod shape;
mod side;
mod sowing;
mod step;
pub mod written;

pub use description::Description;
pub use game::{Game, Outcome, Ply, ReplayError};
pub use games::{UnknownVariant, Variant, kalah::CaptureRule};
pub use pit::{Hole, Pit};
pub use position::{Position, PositionError};
pub use ruleset::{Rounds, Ruleset, UnknownRuleset};
pub use setup::Setup;
pub use shape::Shape;
pub use side::Side;
pub use sowing::{Capture, MoveError, Next, Sowing, Sweep};
pub use step::{Halt, Step};
