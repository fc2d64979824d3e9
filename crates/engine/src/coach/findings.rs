//! What the coach finds out about a position and about a mistake.

use serde::{Deserialize, Serialize};

use super::hint::Reason;
use crate::values::{Line, PitValues};

/// What is known of one position so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    pub values: PitValues,
    /// The best sowings to the end of the mover's turn.
    pub turn: Line,
    /// The turn that stores the most, in a game whose turns are long.
    pub richest: Option<Line>,
}

impl Analysis {
    /// Whether the richest turn stands in for the best, which is not proven yet.
    pub fn is_turn_richest(&self) -> bool {
        !self.turn.proven
            && self
                .richest
                .as_ref()
                .is_some_and(|richest| richest.pits == self.turn.pits)
    }
}

/// Why one pit was better than another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// For the better pit; `None` where there is no simple reason.
    pub reason: Option<Reason>,
    /// The better pit, the rest of that turn, and the opponent's answer.
    pub better: Line,
    /// The same for the pit that was played.
    pub punishment: Line,
}
