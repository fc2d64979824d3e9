//! What is known about each pit of one position, and the ways to learn more.

use std::ops::RangeInclusive;

use rules::{Game, Pit, Sowing, Variant};

use super::{
    guess::{self, CLOSE_LOOK, GLANCE, Look, for_mover},
    openings,
    tables::Tables,
};
use crate::{
    Situation, avalanche, oware,
    perfect::book,
    situation::tail,
    slices::pause,
    solver::Query,
    values::{PitValues, Value},
};

/// Oware is proven only near its end: with at most so many stones in play, and within so many nodes a try.
const OWARE_STONES: u8 = 24;
const OWARE_NODES: u64 = 100_000;

/// Each method that takes a `budget` searches at most that many nodes, and subtracts them.
pub struct Study {
    game: Game,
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
    /// The guess, as far as the bounds allow it.
    pub fn likely(&self) -> i8 {
        self.guess.clamp(self.least, self.most)
    }

    /// The guess as a lead that the game can end with: odd or even as the stones and the bounds are.
    pub fn value(&self) -> Value {
        let likely = self.likely();
        let rounding = (likely ^ self.least) & 1;
        Value {
            stones: likely + if likely < 0 { -rounding } else { rounding },
            exact: self.least == self.most,
        }
    }
}

impl Study {
    /// Starts from the shipped values, Perfect's book, the atlas, the stones left and a glance.
    pub async fn new(game: &Game, tables: &Tables) -> Study {
        let (situation, game) = (Situation::of(game), tail(game));
        let Situation { position, capture } = situation;
        let shipped = openings::values(situation).unwrap_or_default();
        let booked = book::entry(&position, capture);
        let listed = tables.finding(&position, capture);
        let moves = game.sowings().map(|sowing| {
            let (lead, left) = (sowing.after.lead(), sowing.after.in_play().cast_signed());
            let booked_here = booked.filter(|entry| entry.pit == sowing.pit);
            let listed_here = listed
                .as_ref()
                .filter(|found| found.best.contains(&sowing.pit));
            let listed_next = tables.finding(&sowing.next_position(), capture);
            let known = shipped[sowing.pit.index()]
                .or(booked_here.map(|entry| entry.value))
                .or(listed_here.map(|found| found.value))
                .or(listed_next.map(|found| for_mover(&sowing, found.value)));
            // Values differ by even numbers, and the atlas lists every best pit.
            let ceiling = (listed.as_ref().map(|found| found.value.saturating_sub(2)))
                .or(booked.map(|entry| entry.value));
            Move {
                sowing,
                least: known.unwrap_or(lead - left),
                most: known.unwrap_or(ceiling.unwrap_or(i8::MAX).clamp(lead - left, lead + left)),
                guess: lead,
            }
        });
        let moves = moves.collect();
        let mut study = Study { game, moves };
        study.estimate(GLANCE, tables).await;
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

    /// Whether no move can be better than [`Study::assured`].
    pub fn knows_value(&self) -> bool {
        self.moves.iter().all(|known| known.most <= self.assured())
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
    pub async fn look_closely(&mut self, tables: &Tables) {
        // Avalanche's glance has seen whole turns.
        if self.game.setup().variant() != Variant::Avalanche {
            self.estimate(CLOSE_LOOK, tables).await;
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
            self.prove_move(index, tables, budget).await;
        }
    }

    /// Finds one move's value.
    pub async fn prove_move(&mut self, index: usize, tables: &Tables, budget: &mut u64) {
        self.narrow(index, i8::MIN..=i8::MAX, tables, budget).await;
    }

    /// The same for a move by its pit.
    pub async fn prove_pit(&mut self, pit: Pit, tables: &Tables, budget: &mut u64) {
        if let Some(index) = self.moves.iter().position(|known| known.sowing.pit == pit) {
            self.prove_move(index, tables, budget).await;
        }
    }

    /// Looks for a move that reaches `value`, which is the position's own.
    pub async fn prove_reach(&mut self, value: i8, tables: &Tables, budget: &mut u64) {
        for index in self.most_promising_first() {
            if self.assured() < value {
                self.narrow(index, value.saturating_sub(1)..=value, tables, budget)
                    .await;
            }
        }
    }

    async fn estimate(&mut self, look: Look, tables: &Tables) {
        let setup = self.game.setup();
        for known in self.moves.iter_mut().filter(|known| !known.value().exact) {
            let sowing = known.sowing;
            known.guess = match setup.variant() {
                Variant::Kalah => guess::kalah(sowing, setup.capture, look.depth, tables).await,
                Variant::Oware => {
                    guess::oware(&sowing, &after(&self.game, &sowing), look.nodes).await
                }
                Variant::Avalanche => {
                    let (assured, guess) = avalanche::assess(&sowing);
                    known.least = known.least.max(assured);
                    pause().await;
                    guess
                }
            };
        }
    }

    /// Indices of [`Study::moves`].
    pub fn most_promising_first(&self) -> Vec<usize> {
        // A sorting routine would add kilobytes to the wasm, for six moves.
        let mut order = Vec::new();
        for (index, known) in self.moves.iter().enumerate() {
            let place =
                order.partition_point(|&other: &usize| self.moves[other].likely() > known.likely());
            order.insert(place, index);
        }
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
        let Situation { position, capture } = Situation::of(&self.game);
        let known = &mut self.moves[index];
        let (low, high) = (
            known.least.max(*window.start()),
            known.most.min(*window.end()),
        );
        let (least, most) = match capture.variant() {
            _ if low >= high => return,
            Variant::Oware if position.in_play() > OWARE_STONES => return,
            // A move that ends the game is exact already, so the opponent is next.
            Variant::Oware => {
                let allowed = OWARE_NODES.min(*budget);
                let mut left = allowed;
                let theirs =
                    oware::bounds(&after(&self.game, &known.sowing), -high..=-low, &mut left);
                *budget -= allowed - left;
                pause().await;
                (-theirs.end(), -theirs.start())
            }
            Variant::Kalah | Variant::Avalanche => {
                let Some(query) = Query::sowing(&position, known.sowing.pit, capture) else {
                    return;
                };
                let mut query = query.within(low..=high).near(known.guess);
                tables
                    .work(capture, budget, |solver, nodes| query.step(solver, nodes))
                    .await;
                query.bounds().into_inner()
            }
        };
        (known.least, known.most) = (known.least.max(least), known.most.min(most));
    }
}

/// The game once one of its legal sowings is made.
pub fn after(game: &Game, sowing: &Sowing) -> Game {
    let mut game = game.clone();
    let _ = game.play(sowing.pit);
    game
}
