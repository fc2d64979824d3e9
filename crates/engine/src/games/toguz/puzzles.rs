//! Toguz Kumalak's puzzles, which end with the game won. They rest on no table and no evaluation.

use rules::{Game, Position, Side, Variant};

use super::board::Board;
use crate::{games::mining::quickest_win, puzzle::Puzzle};

/// A player with less in store seldom wins within five moves, and it takes long to show that.
const SMALLEST_STORE: u8 = 58;

pub fn puzzle_at(start: Position) -> Option<Puzzle> {
    if start[rules::Hole::NearStore] < SMALLEST_STORE {
        return None;
    }
    let puzzle = quickest_win(start, Variant::Toguz.rules(), wins_within)?;
    // The opponent can lose by their own move into a tuzdyk, so no other pit may win that way in time.
    let plies = puzzle.solution.plies();
    let is_only_win = |made: usize| {
        let (game, left) = (puzzle.solution.prefix(made), (plies.len() - made) as u8);
        let wins = |sowing: &_| wins_within(&game.after(sowing), Side::South, left);
        game.sowings().filter(wins).count() == 1
    };
    let is_sound = (0..plies.len()).step_by(2).all(is_only_win);
    is_sound.then_some(puzzle)
}

/// Whether `side` can force a win within so many moves by both.
fn wins_within(game: &Game, side: Side, moves: u8) -> bool {
    match game.turn() {
        Some(mover) => is_won(&Board::of(&game.position()), mover == side, moves),
        None => game.decided_for() == Some(side),
    }
}

/// The same for the mover if `for_mover`, and else for the opponent.
fn is_won(board: &Board, for_mover: bool, moves: u8) -> bool {
    match board.result() {
        Some(lead) if for_mover => lead > 0,
        Some(lead) => lead < 0,
        None if moves == 0 => false,
        None => {
            let decides = |pit| is_won(&board.sow(pit), !for_mover, moves - 1) == for_mover;
            board.moves().any(decides) == for_mover
        }
    }
}
