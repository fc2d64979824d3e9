use rules::{CaptureRule, Game, Position, Sowing};
use serde::{Deserialize, Serialize};

use crate::wire;

/// All that the engine needs to know of a game: the board as the mover sees it, and the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Situation {
    #[serde(with = "wire::text")]
    pub position: Position,
    #[serde(rename = "empty_capture", with = "wire::capture")]
    pub capture: CaptureRule,
}

impl Situation {
    /// The game as it stands.
    pub fn of(game: &Game) -> Situation {
        Situation {
            position: game.position(),
            capture: game.setup().capture,
        }
    }

    /// Every legal move, from pit 1 to pit 6.
    pub(crate) fn sowings(self) -> impl Iterator<Item = Sowing> {
        self.position
            .legal_pits()
            .filter_map(move |pit| self.position.sow(pit, self.capture).ok())
    }
}
