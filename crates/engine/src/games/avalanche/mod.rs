//! Avalanche: whole turns give its estimates, and the solver its exact values.

mod levels;
mod puzzles;
mod sowing;
mod turns;

use std::ops::RangeInclusive;

use rules::{
    Game, Pit, Position,
    games::avalanche::{is_scattered, scattered},
};
pub use turns::richest_turn;

use super::interface::{Facts, Random, Strategy, Tools, UnevenStart, Work};
use crate::{
    Level, Skill,
    level::Score,
    puzzle::Theme,
    search::{
        candidate::{Candidate, Look},
        slices::pause,
        tables::Tables,
    },
    values::Line,
};

pub(super) static FACTS: Facts = Facts {
    levels: &Level::SHARED,
    level_scores: &[
        Score::new(886, 400),
        Score::new(741, 400),
        Score::new(715, 400),
        Score::new(665, 400),
    ],
    top_level_covers: |_| true,
    is_solved: false,
    puzzle_themes: &[Theme::Chain],
    puzzle_library: None,
    files_on_demand: &[],
    favours_opener: true,
    skills: &[Skill::FreeTurns],
    uneven_start: Some(UnevenStart {
        drawn: None,
        pick: scattered,
        includes: is_scattered,
    }),
};

pub(super) static TOOLS: Tools = Tools {
    files: &[],
    optional_files: &[],
    packings: &[&sowing::PACKING],
    miner: || Box::new(puzzles::puzzle_at),
    mining_start: scattered,
    mixes_themes: false,
    trainer: None,
    thinker: None,
};

pub(super) static STRATEGY: Avalanche = Avalanche;

pub(super) struct Avalanche;

impl Strategy for Avalanche {
    fn choose<'a>(
        &self,
        game: &'a Game,
        level: Level,
        random: &'a mut Random,
        _: &'a Tables,
    ) -> Work<'a, Option<Pit>> {
        Box::pin(async move { levels::choose(game, level, random) })
    }

    fn follows_hints(&self, level: Level) -> bool {
        level == Level::Hard
    }

    /// A glance sees whole turns, and there is no closer look.
    fn estimate<'a>(
        &self,
        _: &'a Game,
        known: &'a mut Candidate,
        look: Look,
        _: &'a Tables,
    ) -> Work<'a, ()> {
        Box::pin(async move {
            if look == Look::Glance {
                let (assured, guess) = turns::assess(&known.sowing);
                (known.least, known.guess) = (known.least.max(assured), guess);
                pause().await;
            }
        })
    }

    fn prove<'a>(
        &self,
        game: &'a Game,
        known: &'a mut Candidate,
        window: RangeInclusive<i16>,
        tables: &'a Tables,
        budget: &'a mut u64,
    ) -> Work<'a, ()> {
        Box::pin(tables.prove(&sowing::PACKING, game.position(), known, window, budget))
    }

    fn provable_stones(&self, _: rules::Ruleset) -> u8 {
        26
    }

    fn richest_turn(&self, position: &Position) -> Option<Line> {
        Some(richest_turn(position))
    }
}
