//! How Avalanche's levels below Hard choose a move.

use rand::{RngExt, seq::IteratorRandom};
use rules::{Game, Next, Pit};

use super::turns::store_within;
use crate::{Level, games::interface::Random};

/// From Easy to Skilled, how many choices a level sees on average.
const CHOICES_SEEN: [f64; 4] = [0.15, 0.7, 1.2, 4.0];

/// A level sees only so many choices of its own turn, and nothing of the answer.
pub fn choose(game: &Game, level: Level, random: &mut Random) -> Option<Pit> {
    let mean = *CHOICES_SEEN.get(level as usize)?;
    let choices = (mean + random.random::<f64>()) as usize;
    let Some(more) = choices.checked_sub(1) else {
        return Some(game.sowings().choose(random)?.pit);
    };
    let rated = game.sowings().map(|sowing| {
        // A turn that goes on is worth a few stones more.
        let onward = if sowing.next == Next::Again { 3 } else { 0 };
        (
            store_within(&sowing, more) + onward,
            random.random::<u8>(),
            sowing.pit,
        )
    });
    rated.max().map(|(.., pit)| pit)
}
