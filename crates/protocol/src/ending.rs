use rules::{Game, Outcome, Side};
use serde::{Deserialize, Serialize};

use crate::wire::SideForm;

/// How an online game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The board decides.
    PlayedOut,
    /// This side resigned, and loses.
    Resigned(#[serde(with = "SideForm")] Side),
    /// This side claimed the win from an absent or stalling opponent.
    Claimed(#[serde(with = "SideForm")] Side),
    /// This side resigned before both had moved, or never moved in a quick match. Nobody wins.
    CalledOff(#[serde(with = "SideForm")] Side),
}

impl Ending {
    /// The result of `game`, which ended this way. A game that was called off has none.
    pub fn outcome(self, game: &Game) -> Option<Outcome> {
        match self {
            Ending::PlayedOut => game.outcome(),
            Ending::Resigned(loser) => Some(Outcome::Win(loser.other())),
            Ending::Claimed(winner) => Some(Outcome::Win(winner)),
            Ending::CalledOff(_) => None,
        }
    }
}
