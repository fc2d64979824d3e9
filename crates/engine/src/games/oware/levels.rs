//! How each of Oware's levels chooses a move.

use rand::{RngExt, seq::IteratorRandom};
use rules::{Game, Pit};

use super::{
    evaluation,
    search::{Effort, Search},
};
use crate::{Level, games::interface::Random, search::tables::Tables};

/// From Easy to Hard, how often a level guesses, and its nodes for other moves. Each move
/// of sight is worth so much that levels which differ by depth alone lie too far apart.
const LEVELS: [(f64, u64); 5] = [
    (0.82, 500),
    (0.56, 500),
    (0.34, 500),
    (0.16, 500),
    (0.075, 2_000),
];
/// About a second in a desktop browser.
const MASTER_NODES: u64 = 6_000_000;

pub async fn choose(
    game: &Game,
    level: Level,
    random: &mut Random,
    tables: &Tables,
) -> Option<Pit> {
    let lower = LEVELS.get(level as usize);
    if game.sowings().count() == 1 || lower.is_some_and(|&(share, _)| random.random_bool(share)) {
        return Some(game.sowings().choose(random)?.pit);
    }
    // Each pit's bonus, which varies the play, is up to `bonus` hundredths of a stone.
    let (nodes, bonus) = lower.map_or((MASTER_NODES, 10), |&(_, nodes)| (nodes, 50));
    let search = Search::new(
        game,
        tables.files.wait(&evaluation::FILE).await,
        Effort::nodes(nodes),
    )
    .biased([(); 6].map(|_| random.random_range(0..bonus)));
    search.finished().await.pit()
}
