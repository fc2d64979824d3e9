//! Plain searches over `rules`, which the engine is held against.

use engine::puzzle::{self, Puzzle};
use rules::{Game, Pit, Side, Variant};

pub fn after(game: &Game, pit: Pit) -> Game {
    let mut game = game.clone();
    game.play(pit).unwrap();
    game
}

pub fn pits(game: &Game) -> Vec<Pit> {
    game.sowings().map(|sowing| sowing.pit).collect()
}

/// Whether `side` can force a final lead of `goal` within so many moves, by the rules alone.
pub fn can_force(game: &Game, side: Side, goal: i16, moves: u8) -> bool {
    let board = game.seen_by(side);
    let (lead, stones) = (board.lead(), i16::from(board.in_play()));
    if lead - stones >= goal || lead + stones < goal || moves == 0 {
        return lead - stones >= goal;
    }
    let mut answers = pits(game)
        .into_iter()
        .map(|pit| can_force(&after(game, pit), side, goal, moves - 1));
    if game.turn() == Some(side) {
        answers.any(|can| can)
    } else {
        answers.all(|can| can)
    }
}

/// The puzzles of a game in which each ends with the game won.
pub fn shipped(file: &str, variant: Variant) -> Vec<Puzzle> {
    let puzzles = puzzle::parse(file);
    assert!(puzzles.len() >= 60 && puzzles.len() == file.lines().count());
    for Puzzle { solution, .. } in &puzzles {
        assert_eq!(
            (solution.setup().variant(), solution.decided_for().unwrap()),
            (variant, Side::South)
        );
    }
    puzzles
}
