//! How each level chooses a move.

use rand::{RngExt, SeedableRng, rngs::Xoshiro128PlusPlus as Random, seq::IteratorRandom};
use rules::{Game, Next, Pit, Variant};

use super::{guess::finished, tables::Tables};
use crate::{
    Level, Situation, avalanche,
    lookahead::{Lookahead, STONE, Sight, fingerprint},
    oware::{Effort, Search},
    perfect::Choice,
};

/// How often Easy looks at what a move gains instead of guessing.
const EASY_LOOKS: f64 = 0.35;
/// From Easy to Skilled, how many choices of Avalanche a level sees on average.
const AVALANCHE_SIGHT: [f64; 4] = [0.15, 0.7, 1.2, 4.0];
/// From Easy to Hard, how often a level guesses in Oware, and its nodes for other moves. Each move
/// of sight is worth so much there that levels which differ by depth alone lie too far apart.
const OWARE_LEVELS: [(f64, u64); 5] = [
    (0.82, 500),
    (0.56, 500),
    (0.34, 500),
    (0.16, 500),
    (0.075, 2_000),
];
/// About a second in a desktop browser.
const OWARE_MASTER_NODES: u64 = 6_000_000;

/// `None` if the game is over. Outside Oware, Master plays as Hard.
pub async fn choose(game: &Game, level: Level, seed: u32, tables: &Tables) -> Option<Pit> {
    let mut random = Random::seed_from_u64(fingerprint(&game.position()) ^ u64::from(seed));
    match game.setup().variant() {
        Variant::Kalah => kalah(Situation::of(game), level, &mut random, tables).await,
        Variant::Avalanche => avalanche(game, level, &mut random),
        Variant::Oware => oware(game, level, &mut random).await,
    }
}

/// Below Hard, a level sees only so many choices of its own turn, and nothing of the answer.
fn avalanche(game: &Game, level: Level, random: &mut Random) -> Option<Pit> {
    let mean = *AVALANCHE_SIGHT.get(level as usize)?;
    let choices = (mean + random.random::<f64>()) as usize;
    let Some(more) = choices.checked_sub(1) else {
        return Some(game.sowings().choose(random)?.pit);
    };
    let rated = game.sowings().map(|sowing| {
        // A turn that goes on is worth a few stones more.
        let onward = if sowing.next == Next::Again { 3 } else { 0 };
        (
            avalanche::store_within(&sowing, more) + onward,
            random.random::<u8>(),
            sowing.pit,
        )
    });
    rated.max().map(|(.., pit)| pit)
}

async fn oware(game: &Game, level: Level, random: &mut Random) -> Option<Pit> {
    let lower = OWARE_LEVELS.get(level as usize);
    if game.sowings().count() == 1 || lower.is_some_and(|&(share, _)| random.random_bool(share)) {
        return Some(game.sowings().choose(random)?.pit);
    }
    // Each pit's bonus, which varies the play, is up to `whim` hundredths of a stone.
    let (nodes, whim) = lower.map_or((OWARE_MASTER_NODES, 10), |&(_, nodes)| (nodes, 50));
    let search = Search::new(game, Effort::nodes(nodes))
        .biased(Pit::ALL.map(|_| random.random_range(0..whim)));
    finished(search).await.pit()
}

async fn kalah(
    situation: Situation,
    level: Level,
    random: &mut Random,
    tables: &Tables,
) -> Option<Pit> {
    let Situation { position, capture } = situation;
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
        Level::Easy => return position.legal_pits().choose(random),
        Level::Casual => Sight::plain(random.random_range(1..=2)),
        Level::Medium => Sight::plain(random.random_range(4..=6)),
        Level::Skilled => Sight::plain(random.random_range(6..=9)),
        Level::Hard | Level::Master => Sight::HARD,
    };
    // A bonus of less than a stone varies the play, and hides no real gain.
    let whim = Pit::ALL.map(|_| random.random_range(0..STONE));
    let sowing = Lookahead::new(capture, sight)
        .choose(position, whim)
        .await?;
    Some(sowing.pit)
}
