//! Toguz Kumalak: one search estimates, with a trained evaluation, and proves the end of a game.

mod board;
mod evaluation;
mod levels;
mod puzzles;
mod search;
mod train;

use std::{ops::RangeInclusive, pin::pin};

use rules::{Game, Hole, Pit, Variant};

use self::{
    board::{Board, ROW},
    evaluation::{Evaluation, ONE},
    search::{MAX_DEPTH, Search},
};
use super::interface::{Facts, Random, Strategy, Tools, Work, shipped};
use crate::{
    Level, Skill,
    level::Score,
    puzzle::Theme,
    search::{
        candidate::{Candidate, Look},
        slices::{advance, pause},
        tables::Tables,
    },
};

/// Only the end is proven: once a store lacks at most so many stones of half, and within so many
/// nodes a try.
const PROOF_STONES: u8 = 20;
const PROOF_NODES: u64 = 200_000;

pub(super) static FACTS: Facts = Facts {
    levels: &Level::UP_TO_MASTER,
    level_scores: &[
        Score::new(849, 400),
        Score::new(824, 400),
        Score::new(852, 400),
        Score::new(852, 400),
        Score::new(1000, 8),
    ],
    top_level_covers: |_| true,
    is_solved: false,
    puzzle_themes: &[Theme::Capture, Theme::Ending, Theme::Quiet],
    puzzle_library: None,
    files_on_demand: &["toguz.bin"],
    favours_opener: false,
    skills: &[Skill::Captures, Skill::Guarding, Skill::Ending],
    uneven_start: None,
};

pub(super) static TOOLS: Tools = Tools {
    files: shipped!("toguz.bin"),
    optional_files: &[],
    packings: &[],
    miner: || Box::new(puzzles::puzzle_at),
    mining_start: |_| Variant::Toguz.setup().start,
    mixes_themes: false,
    trainer: Some(train::train),
    thinker: Some(think),
};

pub(super) static STRATEGY: Toguz = Toguz;

pub(super) struct Toguz;

impl Strategy for Toguz {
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
        Box::pin(estimate(known, look, tables))
    }

    fn prove<'a>(
        &self,
        _: &'a Game,
        known: &'a mut Candidate,
        window: RangeInclusive<i16>,
        tables: &'a Tables,
        budget: &'a mut u64,
    ) -> Work<'a, ()> {
        Box::pin(prove(known, window, tables, budget))
    }

    fn provable_stones(&self, _: rules::Ruleset) -> u8 {
        0
    }
}

/// The board that the opponent faces. A move that ends the game is exact, and is not asked about.
fn faced(known: &Candidate) -> Board {
    Board::of(&known.sowing.next_position())
}

async fn estimate(known: &mut Candidate, look: Look, tables: &Tables) {
    let nodes = match look {
        Look::Glance => 2_000,
        Look::Close => 40_000,
    };
    let mut search = Search::new(tables.files.wait(&evaluation::FILE).await, nodes);
    search.choose(&faced(known), MAX_DEPTH, [0; ROW]).await;
    if let Some((_, theirs)) = search.choice {
        known.guess = (ONE / 2 - theirs).div_euclid(ONE) as i16;
    }
}

async fn prove(
    known: &mut Candidate,
    window: RangeInclusive<i16>,
    tables: &Tables,
    budget: &mut u64,
) {
    let after = known.sowing.after;
    let fullest = after[Hole::NearStore].max(after[Hole::FarStore]);
    if fullest + PROOF_STONES < after.total() / 2 || *budget == 0 {
        return;
    }
    let evaluation = tables.files.wait(&evaluation::FILE).await;
    let mut search = Search::new(evaluation, PROOF_NODES.min(*budget));
    let theirs = -i32::from(*window.end())..=-i32::from(*window.start());
    let [least, most] = search.prove(&faced(known), theirs).await;
    *budget = budget.saturating_sub(search.nodes);
    known.narrow(-most as i16..=-least as i16);
    pause().await;
}

fn think(game: &Game, is_late: &dyn Fn() -> bool) -> Option<Pit> {
    let (_, weights) = TOOLS.files.first().filter(|_| !game.is_over())?;
    let mut search = Search::for_the_win(Evaluation::read(weights)?.into(), u64::MAX);
    {
        let board = Board::of(&game.position());
        let mut work = pin!(search.choose(&board, MAX_DEPTH, [0; ROW]));
        while advance(work.as_mut()).is_pending() && !is_late() {}
    }
    Some(Pit::ALL[search.choice?.0])
}
