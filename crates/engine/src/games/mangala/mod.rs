//! Mangala: the solver gives its exact values, and the solver's guide its estimates.

mod levels;
mod sowing;

use std::ops::RangeInclusive;

use rules::{Game, Pit, Position};

use self::sowing::PACKING;
use super::{
    interface::{Facts, Random, Strategy, Tools, Work, shipped},
    mining,
};
use crate::{
    Level, Skill,
    level::Score,
    puzzle::Theme,
    search::{
        candidate::{Candidate, Look},
        solver,
        tables::Tables,
    },
};

/// The most stones in play in a puzzle.
const PUZZLE_STONES: u8 = 28;

pub(super) static FACTS: Facts = Facts {
    levels: &Level::UP_TO_MASTER,
    level_scores: &[
        Score::new(790, 200),
        Score::new(835, 200),
        Score::new(808, 200),
        Score::new(822, 200),
        Score::new(975, 40),
    ],
    top_level_covers: |_| true,
    is_solved: false,
    puzzle_themes: &[
        Theme::Chain,
        Theme::Capture,
        Theme::Ending,
        Theme::Quiet,
        Theme::Sacrifice,
    ],
    puzzle_library: None,
    files_on_demand: &["guide-mangala.bin"],
    favours_opener: false,
    skills: &Skill::ALL,
    uneven_start: None,
};

pub(super) static TOOLS: Tools = Tools {
    files: shipped!("guide-mangala.bin"),
    optional_files: &[],
    packings: &[&PACKING],
    miner: || {
        mining::solving(&TOOLS, &PACKING, &levels::JUDGE, PUZZLE_STONES, |_, _| {
            false
        })
    },
    mining_start: |_| Position::STANDARD,
    mixes_themes: true,
    trainer: Some(train),
    thinker: None,
};

pub(super) static STRATEGY: Mangala = Mangala;

pub(super) struct Mangala;

impl Strategy for Mangala {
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
        _: &'a Game,
        known: &'a mut Candidate,
        look: Look,
        tables: &'a Tables,
    ) -> Work<'a, ()> {
        Box::pin(tables.estimate(&PACKING, known, look))
    }

    fn prove<'a>(
        &self,
        game: &'a Game,
        known: &'a mut Candidate,
        window: RangeInclusive<i16>,
        tables: &'a Tables,
        budget: &'a mut u64,
    ) -> Work<'a, ()> {
        Box::pin(tables.prove(&PACKING, game.position(), known, window, budget))
    }

    fn provable_stones(&self, _: rules::Ruleset) -> u8 {
        36
    }
}

fn train(progress: &mut dyn FnMut(u32, u32)) -> Vec<u8> {
    let mut done = 0;
    solver::train(&PACKING, |_| {
        progress(done, solver::STAGES);
        done += 1;
    })
}
