//! How each level chooses a move.

use rand::{RngExt, SeedableRng, rngs::Xoshiro128PlusPlus, seq::IteratorRandom};
use rules::Pit;

use super::tables::Tables;
use crate::{
    Level, Situation,
    lookahead::{Lookahead, STONE, Sight, fingerprint},
    perfect::Choice,
};

/// How often Easy looks at what a move gains instead of guessing.
const EASY_LOOKS: f64 = 0.35;

/// `None` if the game is over.
pub async fn choose(situation: Situation, level: Level, seed: u32, tables: &Tables) -> Option<Pit> {
    let Situation { position, capture } = situation;
    let mut random = Xoshiro128PlusPlus::seed_from_u64(fingerprint(&position) ^ u64::from(seed));
    let sight = match level {
        Level::Perfect => {
            let mut choice = Choice::new(&position, capture, random.random())?;
            let mut unlimited = u64::MAX;
            return tables
                .work(capture, &mut unlimited, |solver, nodes| {
                    choice.step(solver, nodes)
                })
                .await;
        }
        _ if situation.sowings().count() == 1 => Sight::plain(1),
        Level::Easy if random.random_bool(EASY_LOOKS) => Sight::plain(1),
        Level::Easy => return position.legal_pits().choose(&mut random),
        Level::Casual => Sight::plain(random.random_range(1..=2)),
        Level::Medium => Sight::plain(random.random_range(4..=6)),
        Level::Skilled => Sight::plain(random.random_range(6..=9)),
        Level::Hard => Sight::HARD,
    };
    // A bonus of less than a stone varies the play, and hides no real gain.
    let whim = Pit::ALL.map(|_| random.random_range(0..STONE));
    let sowing = Lookahead::new(capture, sight)
        .choose(position, whim)
        .await?;
    Some(sowing.pit)
}
