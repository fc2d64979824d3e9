//! How each of Pallanguzhi's levels chooses a move.

use rand::{RngExt, seq::IteratorRandom};
use rules::{Game, Pit};

use super::{
    board::ROW,
    search::{SEED, Search},
};
use crate::{Level, games::interface::Random};

/// From Easy to Hard, how often a level guesses, and how many moves it looks ahead otherwise.
const LEVELS: [(f64, u8); 5] = [(0.95, 1), (0.55, 2), (0.3, 3), (0.14, 4), (0.04, 6)];
const LEVEL_NODES: u64 = 100_000;
/// Master's nodes for a first choice, for a proof, and for a better choice where that fails.
const GLANCE_NODES: u64 = 10_000;
const PROOF_NODES: u64 = 4_000_000;
const GUESS_NODES: u64 = 1_000_000;

pub async fn choose(game: &Game, level: Level, random: &mut Random) -> Option<Pit> {
    let lower = LEVELS.get(level as usize);
    if game.sowings().count() == 1 || lower.is_some_and(|&(share, _)| random.random_bool(share)) {
        return Some(game.sowings().choose(random)?.pit);
    }
    let Some(&(_, depth)) = lower else {
        return master(Search::new(game, PROOF_NODES), &|| false).await;
    };
    let mut search = Search::new(game, LEVEL_NODES);
    let bias = [(); ROW].map(|()| random.random_range(0..SEED));
    search.choose(depth, bias, &|| false).await;
    search.pit()
}

/// The move that is proven best, unless that takes too long.
pub async fn master(mut search: Search, is_late: &dyn Fn() -> bool) -> Option<Pit> {
    search.allow(GLANCE_NODES);
    search.choose(u8::MAX, [0; ROW], is_late).await;
    let likely = search.pit();
    search.allow(PROOF_NODES);
    let bounds = search.bounds(i16::MIN..=i16::MAX, is_late).await;
    if bounds.start() == bounds.end() || *bounds.start() > 0 {
        return search.pit();
    } else if is_late() {
        return likely;
    }
    search.allow(GUESS_NODES);
    search.choose(u8::MAX, [0; ROW], is_late).await;
    search.pit()
}
