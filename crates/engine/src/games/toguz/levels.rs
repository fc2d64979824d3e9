//! How each of Toguz Kumalak's levels chooses a move.

use rand::RngExt;
use rules::{Game, Pit};

use super::{
    board::Board,
    evaluation::{self, ONE},
    search::{MAX_DEPTH, Search},
};
use crate::{Level, games::interface::Random, search::tables::Tables};

/// From Easy to Master: how many moves a level sees, its nodes, and the most by which it overrates a
/// move. A game has so many moves that levels which differ by depth alone lie too far apart.
const LEVELS: [(u8, u64, i32); 6] = [
    (1, 100, 66 * ONE),
    (1, 100, 27 * ONE),
    (2, 1_000, 27 * ONE),
    (3, 4_000, 19 * ONE),
    (5, 16_000, 15 * ONE),
    // About a second in a desktop browser.
    (MAX_DEPTH, 6_000_000, ONE / 4),
];

pub async fn choose(
    game: &Game,
    level: Level,
    random: &mut Random,
    tables: &Tables,
) -> Option<Pit> {
    let &(depth, nodes, error) = LEVELS.get(level as usize)?;
    let depth = if game.sowings().count() > 1 { depth } else { 1 };
    let bias = Pit::ALL.map(|_| random.random_range(0..error));
    let mut search = Search::for_the_win(tables.files.wait(&evaluation::FILE).await, nodes);
    (search.choose(&Board::of(&game.position()), depth, bias)).await;
    Some(Pit::ALL[search.choice?.0])
}
