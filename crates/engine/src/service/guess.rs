//! Estimates of a move's value, in each game's own way. They prove nothing.

use rules::{CaptureRule, Game, Next, Sowing};

use super::tables::Tables;
use crate::{
    Situation,
    oware::{Effort, Search},
    slices::pause,
};

/// The deepest look at a Kalah board that fits into a slice.
const SLICE_DEPTH: u8 = 8;
/// The nodes of a slice of Oware's search.
const OWARE_SLICE: u64 = 40_000;

#[derive(Clone, Copy)]
pub struct Look {
    /// In Kalah, how many sowings it sees.
    pub depth: u8,
    /// In Oware, the nodes for each pit.
    pub nodes: u64,
}

/// At first, and where solving takes too long.
pub const GLANCE: Look = Look {
    depth: 6,
    nodes: 3_000,
};
pub const CLOSE_LOOK: Look = Look {
    depth: 10,
    nodes: 150_000,
};

/// The value of `sowing` for its mover, from that of the position that it leads to.
pub fn for_mover(sowing: &Sowing, value: i8) -> i8 {
    if sowing.next == Next::Pass {
        -value
    } else {
        value
    }
}

/// A guess at the value of `sowing` for its mover, looking `depth` sowings ahead, itself included.
pub async fn kalah(sowing: Sowing, capture: CaptureRule, depth: u8, tables: &Tables) -> i8 {
    let (position, depth) = (sowing.next_position(), depth - 1);
    let mut best = None;
    if depth <= SLICE_DEPTH {
        best = tables
            .solver(capture)
            .estimate(&position, depth)
            .map(|(_, value)| value);
    } else {
        for next in (Situation { position, capture }).sowings() {
            best = best.max(Some(Box::pin(kalah(next, capture, depth, tables)).await));
        }
    }
    if depth == SLICE_DEPTH {
        pause().await;
    }
    for_mover(&sowing, best.unwrap_or(position.lead()))
}

/// The same in Oware. `after` is the game once `sowing` is made.
pub async fn oware(sowing: &Sowing, after: &Game, nodes: u64) -> i8 {
    for_mover(
        sowing,
        finished(Search::new(after, Effort::nodes(nodes)))
            .await
            .lead(),
    )
}

pub async fn finished(mut search: Search) -> Search {
    while !search.step(OWARE_SLICE) {
        pause().await;
    }
    search
}
