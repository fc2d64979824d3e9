//! How each of Mangala's levels chooses a move.

use std::cmp::Reverse;

use rand::{
    RngExt,
    seq::{IteratorRandom, SliceRandom},
};
use rules::{Game, Hole, Pit, Position};

use super::sowing::PACKING;
use crate::{
    Level,
    games::interface::Random,
    search::{
        candidate::Candidate,
        lookahead::{Horizon, Judge, Lookahead, STONE},
        tables::Tables,
    },
};

/// How often Easy looks at what a move gains instead of guessing.
const EASY_LOOKS: f64 = 0.35;
/// How many sowings Master sees with the solver's guide.
const MASTER_DEPTH: u8 = 10;
/// With at most so many stones in play, Master also spends so many nodes on proofs.
const PROOF_STONES: u8 = 32;
const PROOF_NODES: u64 = 150_000;

/// The leftovers change sides, so only the stores are counted.
pub static JUDGE: Judge = Judge {
    row_stone: 0,
    promise,
};

pub async fn choose(
    game: &Game,
    level: Level,
    random: &mut Random,
    tables: &Tables,
) -> Option<Pit> {
    let depth = match level {
        _ if game.sowings().count() == 1 => 1,
        Level::Easy if random.random_bool(EASY_LOOKS) => 1,
        Level::Easy => return Some(game.sowings().choose(random)?.pit),
        Level::Casual => random.random_range(1..=2),
        Level::Medium => random.random_range(3..=5),
        Level::Skilled => random.random_range(7..=9),
        Level::Hard => random.random_range(11..=12),
        _ => return master(game, random, tables).await,
    };
    // A bonus of less than a stone varies the play, and hides no real gain.
    let bonus = Pit::ALL.map(|_| random.random_range(0..STONE));
    let mut search = Lookahead::new(PACKING.rules, &JUDGE, Horizon::plain(depth));
    Some(search.choose(game.position(), bonus).await?.pit)
}

/// A move that is proven to win, or else the one that looks best. The seed picks among equals.
async fn master(game: &Game, random: &mut Random, tables: &Tables) -> Option<Pit> {
    let mut moves: Vec<_> = game.sowings().map(Candidate::new).collect();
    moves.shuffle(random);
    for known in &mut moves {
        known.guess = tables.guess(&PACKING, known.sowing, MASTER_DEPTH).await;
    }
    moves.sort_by_key(|known| Reverse(known.likely()));
    let position = game.position();
    if position.in_play() <= PROOF_STONES {
        let (mut budget, mut assured) = (PROOF_NODES, i16::MIN);
        for known in &mut moves {
            tables
                .prove(&PACKING, position, known, assured..=i16::MAX, &mut budget)
                .await;
            assured = assured.max(known.least);
        }
    }
    let best = moves
        .iter()
        .min_by_key(|known| Reverse((known.least > 0, known.likely(), known.least == known.most)));
    Some(best?.sowing.pit)
}

/// Free turns come first.
fn promise(position: &Position, pit: Pit) -> u8 {
    let carried = position[Hole::Near(pit)].max(2) - 1;
    u8::from(pit.number() + carried == position.shape().row() + 1)
}
