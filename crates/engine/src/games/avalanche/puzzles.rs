//! Avalanche's puzzles, which the walk through a turn proves.

use rules::{Position, Variant};

use super::turns::store_within;
use crate::{
    games::mining::{only, opened},
    puzzle::{Puzzle, Theme},
};

/// For each grade, the most choices that its chain has.
const CHAIN_LENGTHS: [usize; Puzzle::TOP_GRADE as usize] = [2, 3, 4, 6, 9];

/// A board on which exactly one chain of choices passes half of the stones in this turn.
pub fn puzzle_at(start: Position) -> Option<Puzzle> {
    let mut game = opened(start, Variant::Avalanche.rules())?;
    let needed = i32::from(game.setup().winning_store());
    while game.decided_for().is_none() {
        let sowing = only(
            game.sowings()
                .filter(|sowing| store_within(sowing, usize::MAX) >= needed),
        )?;
        game.play(sowing.pit).ok()?;
    }
    let length = Some(game.plies().len()).filter(|&length| length > 1)?;
    let grade = CHAIN_LENGTHS.iter().position(|&most| length <= most)?;
    Some(Puzzle::new(game, grade + 1, Theme::Chain))
}
