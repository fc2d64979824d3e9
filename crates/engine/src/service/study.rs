//! What is known about each pit of one position, and the ways to learn more.

use std::{cmp::Reverse, ops::RangeInclusive};

use rules::{Pit, Sowing};

use super::{openings, tables::Tables};
use crate::{
    Situation,
    lookahead::{Lookahead, Sight},
    solver::Query,
    values::{PitValues, Value},
};

/// Estimates that take about a millisecond.
pub const GLANCE: Sight = Sight::keen(4, 6_000);
/// Estimates for a position that cannot be solved in time.
pub const CLOSE_LOOK: Sight = Sight::keen(4, 200_000);

/// Each method that takes a `budget` searches at most that many nodes, and subtracts them.
pub struct Study {
    situation: Situation,
    moves: Vec<Move>,
}

/// A legal move, with proven bounds on its value for the mover and a guess at it.
#[derive(Clone, Copy)]
pub struct Move {
    pub sowing: Sowing,
    pub least: i8,
    pub most: i8,
    guess: i8,
}

impl Move {
    pub fn value(&self) -> Value {
        Value {
            stones: self.guess.clamp(self.least, self.most),
            exact: self.least == self.most,
        }
    }
}

impl Study {
    /// Starts from the shipped values, or else from the stones left and a glance.
    pub async fn new(situation: Situation) -> Study {
        let shipped = openings::values(situation).unwrap_or_default();
        let moves = situation.sowings().map(|sowing| {
            let (lead, left) = (sowing.after.lead(), sowing.after.in_play().cast_signed());
            let known = shipped[sowing.pit.index()];
            Move {
                sowing,
                least: known.unwrap_or(lead - left),
                most: known.unwrap_or(lead + left),
                guess: lead,
            }
        });
        let mut study = Study {
            situation,
            moves: moves.collect(),
        };
        study.estimate(GLANCE).await;
        study
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn values(&self) -> PitValues {
        let mut pits = [None; 6];
        for known in &self.moves {
            pits[known.sowing.pit.index()] = Some(known.value());
        }
        PitValues {
            pits,
            proven: self.is_proven(),
        }
    }

    /// Whether every move is known exactly or known to be worse than another.
    pub fn is_proven(&self) -> bool {
        let assured = self.assured();
        self.moves
            .iter()
            .all(|known| known.value().exact || known.most < assured)
    }

    /// The value that some move is proven to reach.
    pub fn assured(&self) -> i8 {
        self.moves
            .iter()
            .map(|known| known.least)
            .max()
            .unwrap_or(0)
    }

    /// Takes over a value that was found elsewhere.
    pub fn learn(&mut self, pit: Pit, value: Value) {
        if let Some(known) = self.moves.iter_mut().find(|known| known.sowing.pit == pit) {
            known.guess = value.stones;
            if value.exact {
                (known.least, known.most) = (value.stones, value.stones);
            }
        }
    }

    /// Guesses anew at the values that are not exact.
    pub async fn estimate(&mut self, sight: Sight) {
        let mut open: Vec<_> = self
            .moves
            .iter_mut()
            .filter(|known| !known.value().exact)
            .collect();
        if open.is_empty() {
            return;
        }
        let sowings: Vec<_> = open.iter().map(|known| known.sowing).collect();
        let guesses = Lookahead::new(self.situation.capture, sight)
            .estimate(&sowings)
            .await;
        for (known, guess) in open.iter_mut().zip(guesses) {
            known.guess = guess;
        }
    }

    /// Looks for a move that wins, which is far cheaper than finding the best.
    pub async fn prove_win(&mut self, tables: &Tables, budget: &mut u64) {
        for index in self.most_promising_first() {
            if self.assured() <= 0 {
                self.narrow(index, 0..=1, tables, budget).await;
            }
        }
    }

    /// Finds which moves are best, and their value.
    pub async fn prove_best(&mut self, tables: &Tables, budget: &mut u64) {
        for index in self.most_promising_first() {
            self.narrow(index, self.assured() - 1..=i8::MAX, tables, budget)
                .await;
        }
    }

    /// Finds every move's value.
    pub async fn prove_all(&mut self, tables: &Tables, budget: &mut u64) {
        for index in self.most_promising_first() {
            self.narrow(index, i8::MIN..=i8::MAX, tables, budget).await;
        }
    }

    fn most_promising_first(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.moves.len()).collect();
        order.sort_unstable_by_key(|&index| Reverse((self.moves[index].value().stones, index)));
        order
    }

    /// Narrows a move's bounds until they meet or leave the inside of `window`.
    async fn narrow(
        &mut self,
        index: usize,
        window: RangeInclusive<i8>,
        tables: &Tables,
        budget: &mut u64,
    ) {
        let Situation { position, capture } = self.situation;
        let known = &mut self.moves[index];
        let (low, high) = (
            known.least.max(*window.start()),
            known.most.min(*window.end()),
        );
        if low < high
            && let Some(query) = Query::sowing(&position, known.sowing.pit, capture)
        {
            let mut query = query.within(low..=high).near(known.guess);
            tables.work_on(&mut query, capture, budget).await;
            known.least = known.least.max(*query.bounds().start());
            known.most = known.most.min(*query.bounds().end());
        }
    }
}
