//! Pallanguzhi: one search that estimates and proves. The engine plays and studies a round at a time.

mod board;
mod levels;
mod puzzles;
mod search;

use std::ops::RangeInclusive;

pub use board::{Board, Ring, Row};
use rules::{Game, Pit, Ruleset, Variant, games::pallanguzhi::NO_PASU};
pub use search::Search;

use super::interface::{Facts, Random, Strategy, Tools, Work};
use crate::{
    Level, Skill,
    level::Score,
    puzzle::Theme,
    search::{
        candidate::{Candidate, Look},
        slices::finish,
        tables::Tables,
    },
};

/// A node here is one move made, and a budget counts this many as one.
const NODES_PER_UNIT: u64 = 4;
/// The most nodes for one proof. With pasu, none that was measured needed a tenth of them.
const PROOF_NODES: u64 = 40_000_000;
/// The budget that sizes the table of a timed search.
const TIMED_NODES: u64 = 1 << 17;

pub(super) static FACTS: Facts = Facts {
    levels: &Level::UP_TO_MASTER,
    level_scores: &[
        Score::new(815, 400),
        Score::new(832, 400),
        Score::new(838, 400),
        Score::new(869, 400),
        Score::new(967, 60),
    ],
    top_level_covers: |_| true,
    is_solved: true,
    puzzle_themes: &[
        Theme::Capture,
        Theme::Ending,
        Theme::Quiet,
        Theme::Sacrifice,
    ],
    puzzle_library: None,
    files_on_demand: &[],
    favours_opener: false,
    skills: &[Skill::Captures, Skill::Guarding, Skill::Ending],
    uneven_start: None,
};

pub(super) static TOOLS: Tools = Tools {
    files: &[],
    optional_files: &[],
    packings: &[],
    miner: || Box::new(puzzles::puzzle_at),
    mining_start: |_| Variant::Pallanguzhi.setup().start,
    mixes_themes: false,
    trainer: None,
    thinker: Some(think),
};

pub(super) static STRATEGY: Pallanguzhi = Pallanguzhi;

pub(super) struct Pallanguzhi;

impl Strategy for Pallanguzhi {
    fn choose<'a>(
        &self,
        game: &'a Game,
        level: Level,
        random: &'a mut Random,
        _: &'a Tables,
    ) -> Work<'a, Option<Pit>> {
        Box::pin(levels::choose(game, level, random))
    }

    fn estimate<'a>(
        &self,
        game: &'a Game,
        known: &'a mut Candidate,
        look: Look,
        _: &'a Tables,
    ) -> Work<'a, ()> {
        Box::pin(async move {
            let nodes = match look {
                Look::Glance => 3_000,
                Look::Close => 100_000,
            };
            let mut search = Search::new(&game.after(&known.sowing), nodes);
            search.choose(u8::MAX, Default::default(), &|| false).await;
            known.guess = known.sowing.for_mover(search.lead());
        })
    }

    fn prove<'a>(
        &self,
        game: &'a Game,
        known: &'a mut Candidate,
        window: RangeInclusive<i16>,
        _: &'a Tables,
        budget: &'a mut u64,
    ) -> Work<'a, ()> {
        Box::pin(async move {
            let nodes = budget.saturating_mul(NODES_PER_UNIT).min(PROOF_NODES);
            // A move that ends the round is exact already, so the opponent is next.
            let mut search = Search::new(&game.after(&known.sowing), nodes);
            let theirs = search
                .bounds(-window.end()..=-window.start(), &|| false)
                .await;
            *budget = budget.saturating_sub(search.nodes().div_ceil(NODES_PER_UNIT));
            known.narrow(-theirs.end()..=-theirs.start());
        })
    }

    /// Without pasu, seeds stay in play for so long that even small boards resist.
    fn provable_stones(&self, rules: Ruleset) -> u8 {
        if rules.has(NO_PASU) { 0 } else { 84 }
    }

    fn hint_stones(&self) -> u8 {
        u8::MAX
    }
}

/// Master's move, with a time in place of its nodes.
pub fn think(game: &Game, is_late: &dyn Fn() -> bool) -> Option<Pit> {
    finish(levels::master(Search::new(game, TIMED_NODES), is_late))
}
