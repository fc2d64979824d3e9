//! What a hint says. Pits and stones are those of the player to move.

use rules::Pit;
use serde::{Deserialize, Serialize};

use crate::wire;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    #[serde(with = "wire::pit")]
    pub pit: Pit,
    pub outlook: Outlook,
    /// `None` where there is no simple reason.
    pub reason: Option<Reason>,
}

/// What is proven about the hinted pit, given best play by both afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outlook {
    /// Nothing: the pit only looks best.
    Unproven,
    /// It wins, by a margin that is not known.
    Wins,
    /// No pit is better, and the game ends with this lead: 0 is a draw, and less is a loss.
    Exact(i16),
}

/// A fact about the line of play that starts with the hinted pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// It earns a free turn: the first of `count` in a row, which may be 1.
    FreeTurns { count: u8 },
    /// It captures `stones`, the last stone sown included.
    Capture { stones: u8 },
    /// It earns a free turn, and the same turn ends by capturing `stones`.
    FreeTurnThenCapture { stones: u8 },
    /// The opponent threatened to capture the `stones` in `pit`, and now cannot.
    Saves {
        #[serde(with = "wire::pit")]
        pit: Pit,
        stones: u8,
    },
    /// On a best line the opponent's row runs out first, and `stones` are left for the mover.
    Ending { stones: u8 },
}
