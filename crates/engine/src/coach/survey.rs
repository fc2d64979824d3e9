//! What is known about each pit of one position, and the ways to learn more.

use std::{cmp::Reverse, ops::RangeInclusive};

use rules::{Game, Pit};

use crate::{
    games::{self, Strategy},
    search::{
        candidate::{Candidate, Look},
        tables::Tables,
    },
    situation::tail,
    values::{PitValues, Value},
};

/// Each method that takes a `budget` searches at most that many nodes, and subtracts them.
pub struct Survey {
    game: Game,
    strategy: &'static dyn Strategy,
    moves: Vec<Candidate>,
}

impl Survey {
    /// Starts from the stones left, the game's shipped values and a glance.
    pub async fn new(game: &Game, tables: &Tables) -> Survey {
        let strategy = games::strategy(game.setup().variant());
        let mut moves: Vec<_> = game.sowings().map(Candidate::new).collect();
        strategy.recall(game, &mut moves, tables).await;
        let mut survey = Survey {
            game: tail(game),
            strategy,
            moves,
        };
        survey.estimate(Look::Glance, tables).await;
        survey
    }

    pub fn moves(&self) -> &[Candidate] {
        &self.moves
    }

    pub fn values(&self) -> PitValues {
        let mut pits = [None; Pit::MOST];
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

    /// Whether no move can be better than [`Survey::assured`].
    pub fn knows_value(&self) -> bool {
        self.moves.iter().all(|known| known.most <= self.assured())
    }

    /// The value that some move is proven to reach.
    pub fn assured(&self) -> i16 {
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
    pub async fn look_closely(&mut self, tables: &Tables) {
        self.estimate(Look::Close, tables).await;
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
            self.narrow(index, self.assured() - 1..=i16::MAX, tables, budget)
                .await;
        }
    }

    /// Finds every move's value.
    pub async fn prove_all(&mut self, tables: &Tables, budget: &mut u64) {
        for index in self.most_promising_first() {
            self.prove_move(index, tables, budget).await;
        }
    }

    /// Finds one move's value.
    pub async fn prove_move(&mut self, index: usize, tables: &Tables, budget: &mut u64) {
        self.narrow(index, i16::MIN..=i16::MAX, tables, budget)
            .await;
    }

    /// The same for a move by its pit.
    pub async fn prove_pit(&mut self, pit: Pit, tables: &Tables, budget: &mut u64) {
        if let Some(index) = self.moves.iter().position(|known| known.sowing.pit == pit) {
            self.prove_move(index, tables, budget).await;
        }
    }

    /// Looks for a move that reaches `value`, which is the position's own.
    pub async fn prove_reach(&mut self, value: i16, tables: &Tables, budget: &mut u64) {
        for index in self.most_promising_first() {
            if self.assured() < value {
                self.narrow(index, value.saturating_sub(1)..=value, tables, budget)
                    .await;
            }
        }
    }

    async fn estimate(&mut self, look: Look, tables: &Tables) {
        for known in self.moves.iter_mut().filter(|known| !known.value().exact) {
            self.strategy
                .estimate(&self.game, known, look, tables)
                .await;
        }
    }

    /// Indices of [`Survey::moves`]. Among equals, the pit nearest the store is first.
    pub fn most_promising_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.moves.len()).collect();
        order.sort_by_key(|&index| Reverse((self.moves[index].likely(), index)));
        order
    }

    /// Narrows a move's bounds until they meet or leave the inside of `window`.
    async fn narrow(
        &mut self,
        index: usize,
        window: RangeInclusive<i16>,
        tables: &Tables,
        budget: &mut u64,
    ) {
        let known = &mut self.moves[index];
        let (low, high) = (
            known.least.max(*window.start()),
            known.most.min(*window.end()),
        );
        if low < high {
            self.strategy
                .prove(&self.game, known, low..=high, tables, budget)
                .await;
        }
    }
}
