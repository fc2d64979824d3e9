//! A quick guess from the guide, for deciding what to prove. It proves nothing itself.

use rules::{Pit, Position};

use super::{Solver, guide::ONE};
use crate::search::rows::{Board, stones_in};

impl Solver {
    /// The move that looks best `depth` sowings ahead, and the value that it promises.
    /// There is none if the game is over.
    pub(crate) fn estimate(&self, position: &Position, depth: u8) -> Option<(Pit, i16)> {
        let (board, stones) = (Board::of(position), i32::from(position.in_play()));
        let rated = position.legal_pits().map(|pit| {
            let take = self.estimate_sowing(board, pit.index(), depth, (0, stones * ONE));
            (take.clamp(0, stones * ONE), pit)
        });
        let (take, pit) = rated.max()?;
        let value = i32::from(position.lead()) + (2 * take + ONE / 2) / ONE - stones;
        Some((pit, value as i16))
    }

    /// Alpha-beta search on takes in the guide's unit.
    fn estimate_sowing(&self, board: Board, pit: usize, depth: u8, window: (i32, i32)) -> i32 {
        let sown = (self.packing.sow)(board, pit);
        let (gain, all) = (sown.gain * ONE, board.stones() * ONE);
        if sown.board.is_over() {
            return gain + stones_in(sown.board.near) * ONE;
        }
        let (mut best, enough) = match sown.again {
            true => (window.0 - gain, window.1 - gain),
            false => (all - window.1, all - window.0),
        };
        let next = sown.next();
        if depth <= 1 {
            best = self.memory.guide.take(next, next.stones());
        } else {
            for pit in next.moves() {
                best = best.max(self.estimate_sowing(next, pit, depth - 1, (best, enough)));
                if best >= enough {
                    break;
                }
            }
        }
        if sown.again { gain + best } else { all - best }
    }
}
