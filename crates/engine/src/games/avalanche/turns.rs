//! Avalanche, searched a whole turn at a time.

use std::collections::HashSet;

use rules::{Hole, Next, Pit, Position, Sowing};

use super::sowing::Relay;
use crate::{
    search::{
        rows::{Board, stones_in},
        solver::Sow,
    },
    values::Line,
};

/// Several times the most that a turn of 48 stones has needed. Only larger boards reach it.
const MOST_NODES: u32 = 2_000_000;
/// How many of the richest turns are held against the opponent's best answer.
const ANSWERED: usize = 16;

/// The choices of one turn, or as many of them as were looked at.
#[derive(Clone)]
struct Turn {
    pits: Vec<Pit>,
    /// With the leftovers, if it ends the game.
    stored: i32,
    /// Still from the mover's side.
    board: Board,
}

/// A walk through every chain of choices.
struct Chains {
    /// The richest so far, best first.
    turns: Vec<Turn>,
    keep: usize,
    choices: usize,
    path: Vec<Pit>,
    /// What is stored follows from the board, so one visit is enough.
    seen: HashSet<(u64, u64)>,
    nodes: u32,
}

impl Chains {
    /// The `keep` richest ways to make up to `choices` choices.
    fn from(board: Board, choices: usize, keep: usize) -> Chains {
        let mut chains = Chains {
            turns: Vec::new(),
            keep,
            choices,
            path: Vec::new(),
            seen: HashSet::new(),
            nodes: 0,
        };
        if !board.is_over() && choices > 0 {
            chains.walk(board, 0);
        }
        chains
    }

    fn most_stored(&self) -> i32 {
        self.turns.first().map_or(0, |turn| turn.stored)
    }

    fn walk(&mut self, board: Board, stored: i32) {
        for pit in board.moves() {
            let sown = Relay::sow(board, pit);
            let (board, stored) = (sown.board, stored + sown.gain);
            self.nodes += 1;
            self.path.push(Pit::ALL[pit]);
            if board.is_over() {
                self.note(board, stored + stones_in(board.near));
            } else if !sown.again || self.path.len() == self.choices || self.nodes > MOST_NODES {
                self.note(board, stored);
            } else if self.seen.insert((board.near, board.far)) {
                self.walk(board, stored);
            }
            self.path.pop();
        }
    }

    fn note(&mut self, board: Board, stored: i32) {
        let place = self.turns.partition_point(|turn| turn.stored >= stored);
        if place < self.keep {
            self.turns.insert(
                place,
                Turn {
                    pits: self.path.clone(),
                    stored,
                    board,
                },
            );
            self.turns.truncate(self.keep);
        }
    }
}

/// The turn that stores the most. It is proven so unless the board is very large.
pub fn richest_turn(position: &Position) -> Line {
    let chains = Chains::from(Board::of(position), usize::MAX, 1);
    Line {
        proven: chains.nodes <= MOST_NODES,
        pits: chains
            .turns
            .into_iter()
            .next()
            .map(|turn| turn.pits)
            .unwrap_or_default(),
    }
}

/// The mover's store after `sowing` and the best of up to `more` further choices.
pub fn store_within(sowing: &Sowing, more: usize) -> i32 {
    let more = if sowing.next == Next::Again { more } else { 0 };
    i32::from(sowing.after[Hole::NearStore])
        + Chains::from(Board::of(&sowing.after), more, 1).most_stored()
}

/// The final lead that the rest of the turn assures after `sowing`, and a guess at its value: the
/// lead once the opponent's richest turn has answered.
pub fn assess(sowing: &Sowing) -> (i16, i16) {
    let (after, lead) = (sowing.after, i32::from(sowing.after.lead()));
    let stones = i32::from(after.in_play());
    let turns = match sowing.next {
        Next::Again => Chains::from(Board::of(&after), usize::MAX, ANSWERED).turns,
        _ => vec![Turn {
            pits: Vec::new(),
            stored: 0,
            board: Board::of(&after),
        }],
    };
    let answered = |turn: &Turn| {
        if turn.board.is_over() {
            return lead + turn.stored - stones_in(turn.board.far);
        }
        lead + turn.stored - Chains::from(turn.board.flipped(), usize::MAX, 1).most_stored()
    };
    let assured = lead - stones + 2 * turns.first().map_or(0, |turn| turn.stored);
    (
        assured as i16,
        turns.iter().map(answered).max().unwrap_or(lead) as i16,
    )
}
