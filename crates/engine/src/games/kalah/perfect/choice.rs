//! Perfect's move: the book's, or else one that it works out.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use rules::{Pit, Position, Ruleset};

use super::{
    book::Book,
    inquiry::{Inquiry, Transcript},
    reasoning::choose,
};
use crate::search::solver::Solver;

/// Perfect's choice of one move, made a slice at a time.
///
/// The same seed and the same state of the solver give the same move, however the work is sliced.
pub struct Choice {
    position: Position,
    /// The legal moves, by preference among equals.
    pits: Vec<Pit>,
    /// The move, if it needs no search.
    known: Option<Pit>,
    transcript: Transcript,
}

impl Choice {
    /// `None` if the game is over. The seed picks among the moves that it likes equally.
    pub fn new(position: &Position, rules: impl Into<Ruleset>, seed: u64) -> Option<Choice> {
        Choice::with_book(position, &Book::shipped(rules.into()), seed)
    }

    /// The same with a book that is not compiled in.
    pub fn with_book(position: &Position, book: &Book, seed: u64) -> Option<Choice> {
        let mut pits: Vec<Pit> = position.legal_pits().collect();
        pits.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let known = match pits[..] {
            [] => return None,
            [only] => Some(only),
            _ => book
                .get(position)
                .and_then(|entry| pits.iter().copied().find(|&pit| entry.allows(pit))),
        };
        Some(Choice {
            position: *position,
            pits,
            known,
            transcript: Transcript::default(),
        })
    }

    /// Searches at most `budget` more nodes, and returns the move once it is chosen.
    /// The solver must have the capture rule that was given to [`Choice::new`].
    pub fn step(&mut self, solver: &mut Solver, budget: u64) -> Option<Pit> {
        let mut inquiry = Inquiry::new(solver, &mut self.transcript, budget);
        self.known
            .or_else(|| choose(&mut inquiry, &self.position, &self.pits))
    }
}
