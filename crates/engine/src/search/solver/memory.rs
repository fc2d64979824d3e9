//! What a search reads and writes, and all its threads share.

use super::{
    endgame::Endgame,
    guide::Guide,
    table::{Slot, Transpositions},
};
use crate::search::rows::Board;

pub struct Memory {
    pub endgame: Endgame,
    pub table: Transpositions,
    pub guide: Guide,
}

impl Memory {
    /// Bounds on the take of a board that is not over and has `stones` in play.
    pub fn known(&self, board: Board, stones: i32) -> (i32, i32) {
        if stones <= self.endgame.covered()
            && let Some(take) = self.endgame.get(board)
        {
            return (take, take);
        }
        let slot = self.table.slot(board).unwrap_or(Slot::NONE);
        let (lower, upper) = slot.bounds(self.table.bucket(slot));
        (lower, upper.min(stones))
    }
}
