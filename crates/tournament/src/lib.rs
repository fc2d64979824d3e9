//! The rounds, pairings and standings of a tournament, for a club's server and for the page alike.
//!
//! Players are numbers, and need no entering: whoever is present when a round starts is paired. A
//! pairing is two games with the start swapped. Nothing here knows a clock or entropy.
//!
//! ```
//! use tournament::{Score, Tournament};
//!
//! let mut cup = Tournament::default();
//! cup.start_round(&[0, 1, 2], 7)?;
//! cup.set_score(0, 0, 0, Some(Score::FirstWins))?;
//! cup.set_score(0, 0, 1, Some(Score::Draw))?;
//! let points: Vec<String> = cup.standings().iter().map(|row| row.points()).collect();
//! assert_eq!(points, ["1.5", "1", "0.5"]);
//! # Ok::<(), tournament::Error>(())
//! ```

mod error;
mod pairing;
mod play;
mod round;
mod standings;
mod written;

pub use error::{Error, MOST_PRESENT, MOST_ROUNDS};
pub use play::Tournament;
pub use round::{Pairing, Player, Round, Score};
pub use standings::{BYE_HALF_POINTS, Standing, points_text};
