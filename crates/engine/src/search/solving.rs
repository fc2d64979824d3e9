//! Estimates and proofs of a move, for the games that the solver can play.

use std::ops::RangeInclusive;

use rules::{Position, Sowing};

use super::{
    candidate::{Candidate, Look},
    slices::pause,
    solver::{Packing, Query},
    tables::Tables,
};
use crate::Situation;

/// The deepest look at a board that fits into a slice.
const SLICE_DEPTH: u8 = 8;

impl Tables {
    /// Guesses at a move's value with the solver's guide.
    pub async fn estimate(&self, packing: &'static Packing, known: &mut Candidate, look: Look) {
        let depth = match look {
            Look::Glance => 6,
            Look::Close => 10,
        };
        known.guess = self.guess(packing, known.sowing, depth).await;
    }

    /// A guess at the value of `sowing` for its mover, looking `depth` sowings ahead, itself included.
    pub async fn guess(&self, packing: &'static Packing, sowing: Sowing, depth: u8) -> i16 {
        let (position, rules, depth) = (sowing.next_position(), packing.rules, depth - 1);
        let mut best = None;
        if depth <= SLICE_DEPTH {
            best = self
                .solver(packing)
                .await
                .estimate(&position, depth)
                .map(|(_, value)| value);
        } else {
            for next in (Situation { position, rules }).sowings() {
                best = best.max(Some(Box::pin(self.guess(packing, next, depth)).await));
            }
        }
        if depth == SLICE_DEPTH {
            pause().await;
        }
        sowing.for_mover(best.unwrap_or(position.lead()))
    }

    /// Narrows the bounds of a move from `position` until they meet, leave the inside of `window`, or
    /// have cost `budget` nodes.
    pub async fn prove(
        &self,
        packing: &'static Packing,
        position: Position,
        known: &mut Candidate,
        window: RangeInclusive<i16>,
        budget: &mut u64,
    ) {
        if let Some(query) = Query::sowing(&position, known.sowing.pit, packing.rules) {
            let mut query = query.within(window).near(known.guess);
            self.work(packing, budget, |solver, nodes| query.step(solver, nodes))
                .await;
            known.narrow(query.bounds());
        }
    }
}
