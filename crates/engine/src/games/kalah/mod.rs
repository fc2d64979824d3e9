//! Kalah, which is solved: it has a Perfect level, books and an atlas.

pub mod atlas;
pub mod fair;
mod levels;
mod openings;
pub mod perfect;

mod recall;
mod sowing;
mod threats;

use std::ops::RangeInclusive;

#[cfg(test)]
pub(crate) use levels::JUDGE;
use rules::{CaptureRule, Game, Pit, Position, Sowing};
pub use sowing::packing;

use super::{
    interface::{DrawnStarts, Facts, Random, Strategy, Tools, UnevenStart, Work, shipped},
    mining,
};
use crate::{
    Level, Situation, Skill,
    level::Score,
    puzzle::Theme,
    search::{
        candidate::{Candidate, Look},
        solver::{Config, Solver},
        tables::Tables,
    },
};

/// The most stones in play in a puzzle.
const PUZZLE_STONES: u8 = 28;

pub(super) static FACTS: Facts = Facts {
    levels: &[
        Level::Easy,
        Level::Casual,
        Level::Medium,
        Level::Skilled,
        Level::Hard,
        Level::Perfect,
    ],
    level_scores: &[
        Score::new(856, 400),
        Score::new(864, 400),
        Score::new(882, 400),
        Score::new(864, 400),
        Score::new(500, 400),
    ],
    top_level_covers: perfect::covers,
    is_solved: true,
    puzzle_themes: &Theme::ALL,
    puzzle_library: Some("puzzles-library.txt"),
    files_on_demand: &[],
    favours_opener: false,
    skills: &Skill::ALL,
    uneven_start: Some(UnevenStart {
        pick: fair::pick,
        drawn: Some(DrawnStarts {
            count: || fair::starts().count() as u32,
            book: "book-fair.txt",
        }),
        includes: |board| fair::starts().any(|start| start == *board),
    }),
};

pub(super) static TOOLS: Tools = Tools {
    files: shipped!(
        "guide.bin",
        "guide-empty-capture.bin",
        "book-4.txt",
        "book-4-empty-capture.txt",
        "book-fair.txt",
        "openings.txt"
    ),
    optional_files: shipped!(
        "atlas.txt",
        "atlas-supplement.txt",
        "atlas-empty-capture.txt"
    ),
    packings: &[&sowing::STANDARD, &sowing::EMPTY_CAPTURE],
    miner: || {
        mining::solving(
            &TOOLS,
            &sowing::STANDARD,
            &levels::JUDGE,
            PUZZLE_STONES,
            |situation, sowing| threats::saved_pile(situation, sowing).is_some(),
        )
    },
    mining_start: |_| Position::STANDARD,
    mixes_themes: true,
    trainer: None,
    thinker: None,
};

pub(super) static STRATEGY: Kalah = Kalah;

pub(super) struct Kalah;

impl Strategy for Kalah {
    fn choose<'a>(
        &self,
        game: &'a Game,
        level: Level,
        random: &'a mut Random,
        tables: &'a Tables,
    ) -> Work<'a, Option<Pit>> {
        Box::pin(levels::choose(game, level, random, tables))
    }

    fn estimate<'a>(
        &self,
        game: &'a Game,
        known: &'a mut Candidate,
        look: Look,
        tables: &'a Tables,
    ) -> Work<'a, ()> {
        Box::pin(tables.estimate(packing(game.setup().rules), known, look))
    }

    fn prove<'a>(
        &self,
        game: &'a Game,
        known: &'a mut Candidate,
        window: RangeInclusive<i16>,
        tables: &'a Tables,
        budget: &'a mut u64,
    ) -> Work<'a, ()> {
        Box::pin(tables.prove(
            packing(game.setup().rules),
            game.position(),
            known,
            window,
            budget,
        ))
    }

    fn provable_stones(&self, _: rules::Ruleset) -> u8 {
        Position::STANDARD.total()
    }

    fn recall<'a>(
        &self,
        game: &'a Game,
        moves: &'a mut [Candidate],
        tables: &'a Tables,
    ) -> Work<'a, ()> {
        Box::pin(recall::recall(game, moves, tables))
    }

    fn prepare(&self, situation: Situation, tables: &Tables) {
        if atlas::may_list(&situation.position) {
            tables.files.ask(atlas::file(situation.rules));
        }
    }

    fn saved_pile(&self, situation: Situation, sowing: &Sowing) -> Option<(Pit, u8)> {
        threats::saved_pile(situation, sowing)
    }

    fn rewards_hoarding(&self) -> bool {
        true
    }
}

impl Solver {
    /// A solver for Kalah, with its guide compiled in.
    pub fn new(rule: CaptureRule, config: Config) -> Solver {
        TOOLS.solver(packing(rule.rules()), config)
    }
}
