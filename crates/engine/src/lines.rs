//! Lines of play that the coach shows.

use rules::Pit;
use serde::{Deserialize, Serialize};

use crate::{hint::Reason, values::PitValues, wire};

/// Sowings in the order of play, by whoever is to move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    #[serde(with = "wire::pits")]
    pub pits: Vec<Pit>,
    /// Whether each sowing that the engine chose is proven best. Otherwise they only look best.
    pub proven: bool,
}

/// What is known of one position so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    pub values: PitValues,
    /// The best sowings to the end of the mover's turn.
    pub turn: Line,
    /// In Avalanche, the turn that stores the most.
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
