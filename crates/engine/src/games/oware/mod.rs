//! Oware: a search that estimates, with a trained evaluation, and a smaller one that proves.

mod board;
mod evaluation;
mod levels;
mod proof;
mod search;
mod train;

use std::ops::RangeInclusive;

pub use evaluation::Evaluation;
use rules::{Game, Pit, Position, Variant};
pub use search::{Effort, Search};

use super::{
    interface::{Facts, Random, Strategy, Tools, Work, shipped},
    mining::quickest_win,
};
use crate::{
    Level, Skill,
    level::Score,
    puzzle::Theme,
    search::{
        candidate::{Candidate, Look},
        slices::pause,
        tables::Tables,
    },
};

/// Only the end is proven: with at most so many stones in play, and within so many nodes a try.
const PROOF_STONES: u8 = 24;
const PROOF_NODES: u64 = 100_000;
/// The nodes between two looks at a clock.
const TIMED_SLICE: u64 = 2_000;

pub(super) static FACTS: Facts = Facts {
    levels: &Level::UP_TO_MASTER,
    level_scores: &[
        Score::new(860, 400),
        Score::new(841, 400),
        Score::new(894, 400),
        Score::new(876, 400),
        Score::new(1000, 20),
    ],
    top_level_covers: |_| true,
    is_solved: false,
    puzzle_themes: &[Theme::Capture, Theme::Quiet, Theme::Sacrifice],
    puzzle_library: None,
    files_on_demand: &["oware.bin"],
    favours_opener: false,
    skills: &Skill::ALL,
    uneven_start: None,
};

pub(super) static TOOLS: Tools = Tools {
    files: shipped!("oware.bin"),
    optional_files: &[],
    packings: &[],
    miner: || Box::new(|start| quickest_win(start, Variant::Oware.rules(), proof::wins_within)),
    mining_start: |_| Position::STANDARD,
    mixes_themes: false,
    trainer: Some(train::train),
    thinker: Some(think),
};

pub(super) static STRATEGY: Oware = Oware;

pub(super) struct Oware;

impl Strategy for Oware {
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
        Box::pin(async move {
            let nodes = match look {
                Look::Glance => 3_000,
                Look::Close => 150_000,
            };
            let evaluation = tables.files.wait(&evaluation::FILE).await;
            let search = Search::new(&game.after(&known.sowing), evaluation, Effort::nodes(nodes));
            known.guess = known.sowing.for_mover(search.finished().await.lead());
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
            if game.position().in_play() > PROOF_STONES {
                return;
            }
            let allowed = PROOF_NODES.min(*budget);
            let mut left = allowed;
            // A move that ends the game is exact already, so the opponent is next.
            let theirs = proof::bounds(
                &game.after(&known.sowing),
                -window.end()..=-window.start(),
                &mut left,
            );
            *budget -= allowed - left;
            known.narrow(-theirs.end()..=-theirs.start());
            pause().await;
        })
    }

    fn provable_stones(&self, _: rules::Ruleset) -> u8 {
        0
    }
}

fn think(game: &Game, is_late: &dyn Fn() -> bool) -> Option<Pit> {
    let (_, weights) = TOOLS.files.first()?;
    let mut search = Search::new(
        game,
        Evaluation::new(weights).into(),
        Effort::nodes(u64::MAX),
    );
    while !search.step(TIMED_SLICE) && !is_late() {}
    search.pit()
}
