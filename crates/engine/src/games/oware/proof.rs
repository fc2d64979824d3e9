//! Proofs about the end of a game. They use no table and no evaluation, so history cannot mislead them.

use std::ops::RangeInclusive;

use rules::{Game, Side};

use super::board::{Board, repeated};
use crate::search::rows as pits;

const MAX_DEPTH: u8 = 60;

/// Proven bounds on the mover's final lead. It deepens until they meet, leave the inside of
/// `window`, or have cost `budget` nodes, which it subtracts.
pub fn bounds(game: &Game, window: RangeInclusive<i16>, budget: &mut u64) -> RangeInclusive<i16> {
    let board = Board::of(&game.position());
    let (low, high) = (i32::from(*window.start()), i32::from(*window.end()));
    let (mut least, mut most) = (
        board.lead() - board.pits.stones(),
        board.lead() + board.pits.stones(),
    );
    let mut prover = Prover {
        path: Vec::new(),
        budget,
    };
    for depth in 1..=MAX_DEPTH {
        // What the mover is sure of, and then what the opponent is.
        for sign in [-1, 1] {
            let (alpha, beta) = (least.max(low), most.min(high));
            prover.path = Board::history(game);
            let found = (alpha < beta).then(|| prover.search(board, depth, sign, alpha, beta, 0));
            match found.flatten() {
                Some(found) if sign < 0 && found > alpha => least = found,
                Some(found) if sign > 0 && found < beta => most = found,
                Some(_) => {}
                None => return least as i16..=most as i16,
            }
        }
    }
    least as i16..=most as i16
}

/// Whether `side` can force a win within so many moves by both.
pub fn wins_within(game: &Game, side: Side, moves: u8) -> bool {
    let mut prover = Prover {
        path: Board::history(game),
        budget: &mut { u64::MAX },
    };
    let board = Board::of(&game.position());
    match game.turn() {
        None => game.decided_for() == Some(side),
        Some(mover) if mover == side => prover.search(board, moves, -1, 0, 1, 0) > Some(0),
        Some(_) => prover
            .search(board, moves, 1, -1, 0, 0)
            .is_some_and(|lead| lead < 0),
    }
}

struct Prover<'a> {
    path: Vec<pits::Board>,
    budget: &'a mut u64,
}

impl Prover<'_> {
    /// Alpha-beta search in which, at the end of sight, all stones in play go to the mover if `sign`
    /// is 1 and to the opponent if it is -1. `None` means that the budget ran out.
    fn search(
        &mut self,
        board: Board,
        depth: u8,
        sign: i32,
        alpha: i32,
        beta: i32,
        quiet_from: usize,
    ) -> Option<i32> {
        *self.budget = self.budget.checked_sub(1)?;
        if board.legal() == 0 || repeated(board.pits, &self.path[quiet_from..]).is_some() {
            return Some(board.swept_lead());
        }
        let (lead, stones) = (board.lead(), board.pits.stones());
        if depth == 0 {
            return Some(lead + sign * stones);
        } else if lead + stones <= alpha || lead - stones >= beta {
            return Some(if lead + stones <= alpha {
                lead + stones
            } else {
                lead - stones
            });
        }
        self.path.push(board.pits);
        let mut best = i32::MIN + 1;
        for captures in [true, false] {
            for next in board.moves().map(|pit| board.sow(pit)) {
                if best < beta && (next.stores[1] > board.stores[0]) == captures {
                    let quiet_from = if captures {
                        self.path.len()
                    } else {
                        quiet_from
                    };
                    best = best.max(-self.search(
                        next,
                        depth - 1,
                        -sign,
                        -beta,
                        -alpha.max(best),
                        quiet_from,
                    )?);
                }
            }
        }
        self.path.pop();
        Some(best)
    }
}
