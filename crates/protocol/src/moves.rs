use rules::{Game, Side};
use serde::{Deserialize, Serialize};

/// A sowing, with its place in a room's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub game: u32,
    /// How many sowings came before this one.
    pub ply: u32,
    /// From 1.
    pub pit: u32,
}

impl Move {
    /// Whether `side` has already made this very move in `game`, whose number must be `self.game`.
    pub fn is_in(&self, game: &Game, side: Side) -> bool {
        game.plies()
            .get(self.ply as usize)
            .is_some_and(|ply| ply.side == side && u32::from(ply.sowing.pit.number()) == self.pit)
    }
}
