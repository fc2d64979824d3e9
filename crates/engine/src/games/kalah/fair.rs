//! Starting boards that are a draw with best play under standard rules.

use std::collections::HashSet;

use rules::{Position, Setup, Shape};

use crate::search::solver::{Query, Solver};

const LIST: &str = include_str!("../../../data/fair.txt");

/// The boards that `kalah fair` found and proved, as the opener sees them. Each has 48 stones and
/// empty stores, and is the usual board with one or two stones moved.
///
/// This does not link the solver.
pub fn starts() -> impl Iterator<Item = Position> + Clone {
    LIST.lines().filter_map(|line| Shape::SIX.read(line).ok())
}

/// Whether a game of Kalah begins on one of them, under the rules that make it fair.
pub fn is_start(setup: &Setup) -> bool {
    setup.rules.is_usual() && starts().any(|start| start == setup.start)
}

/// One of them for any number.
pub fn pick(number: u32) -> Position {
    let place = number as usize % LIST.lines().count().max(1);
    let line = LIST.lines().nth(place).unwrap_or_default();
    Shape::SIX.read(line).unwrap_or(Position::STANDARD)
}

/// The usual board with one stone moved to another pit, and then with two, each board once.
/// Changes that treat both rows alike come before the other changes of two stones.
pub fn candidates() -> Vec<Position> {
    let pits = || (0..6).chain(7..13);
    let shifts = || pits().flat_map(|from| pits().map(move |to| (from, to)));
    let across = |pit: usize| (pit + 7) % 14;
    let one = shifts().map(|shift| vec![shift]);
    let alike = shifts().map(|(from, to)| vec![(from, to), (across(from), across(to))]);
    let two = shifts().flat_map(|first| shifts().map(move |second| vec![first, second]));
    let boards = one.chain(alike).chain(two).filter_map(|shifts| {
        let mut counts = Position::STANDARD.counts();
        for (from, to) in shifts {
            counts[from] -= 1;
            counts[to] += 1;
        }
        Shape::SIX.board(&counts).ok()
    });
    let mut seen = HashSet::from([Position::STANDARD]);
    boards.filter(|&board| seen.insert(board)).collect()
}

/// A guess, in a few milliseconds, at whether a board is worth the work of [`is_draw`].
pub fn looks_even(solver: &Solver, board: &Position) -> bool {
    let estimate = solver.estimate(board, 9);
    estimate.is_some_and(|(_, value)| value.abs() <= 1)
}

/// Proves that the board's value is exactly zero, or that it is not.
pub fn is_draw(solver: &mut Solver, board: &Position) -> bool {
    Query::position(board).within(-1..=1).finish(solver) == 0
}
