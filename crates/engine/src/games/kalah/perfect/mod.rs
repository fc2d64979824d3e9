//! The Perfect level, which plays only from its book or from a finished proof.
//!
//! In any position it keeps a win or a draw that is there to be had. With at most [`EXACT_STONES`]
//! stones in play it gives away no stone either, and when lost it picks the best move that is hardest
//! to answer. With more it improves its margin while a budget of nodes lasts, and when lost it varies
//! its defence among the moves within [`SLACK`] stones of the best. Where the best is not proven in
//! time, its estimate stands in.
//!
//! ```
//! use engine::{perfect::Choice, solver::{Config, SLICE, Solver}};
//! use rules::{CaptureRule, Position};
//!
//! let mut solver = Solver::new(CaptureRule::Standard, Config::BROWSER);
//! let mut choice = Choice::new(&Position::STANDARD, solver.rule(), 7).expect("not over");
//! let pit = loop {
//!     if let Some(pit) = choice.step(&mut solver, SLICE) {
//!         break pit;
//!     }
//! };
//! assert_eq!(pit.number(), 3);
//! ```

pub mod book;
mod choice;
mod entry;
mod inquiry;
mod reasoning;

pub use choice::Choice;
use rules::Setup;

use super::fair;

/// With at most this many stones in play, Perfect always finds the exact value.
pub const EXACT_STONES: u8 = 32;
/// With more, this is how many stones a defence of a lost position may cost.
pub const SLACK: i16 = 2;

/// Whether Perfect has a book for this set-up of Kalah. Without one it still never errs, but with many stones
/// in play a move can take minutes or far longer.
///
/// This links neither the book nor the solver.
pub fn covers(setup: &Setup) -> bool {
    matches!(setup.stones_per_pit(), Some(3 | 4)) || fair::is_start(setup)
}
