//! `kalah puzzles`, which mines `crates/engine/data/puzzles.txt` and the other files of puzzles.

use std::{
    io::{self, Write},
    sync::mpsc,
    thread,
};

use anyhow::{Context, Result};
use engine::{Level, games, puzzle::Puzzle, service::Service, solver::Config};
use indicatif::ProgressBar;
use rules::{Setup, Variant};

use crate::{
    player::{self, Player},
    tables::CoreFlags,
};

/// The search gives up after this many games for each puzzle asked for.
const GAMES_PER_PUZZLE: usize = 1_000;
/// How many games a thread may be ahead of the slowest.
const GAMES_AHEAD: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    /// Puzzles of each of the five grades
    #[arg(long, value_name = "N", default_value_t = 73)]
    per_grade: u16,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[arg(long, default_value = Variant::default().name(), help = Variant::names("or"))]
    game: Variant,
    #[command(flatten)]
    cores: CoreFlags,
}

pub fn run(args: Args) -> Result<()> {
    let threads = args.cores.threads().get();
    crate::memory::ensure_room(Config {
        table_bytes: threads * Config::BROWSER.table_bytes,
        ..Config::BROWSER
    })?;
    // The threads take the games in turn and are heard in turn, so their number changes nothing.
    let mut puzzles = thread::scope(|scope| {
        let start_mining = |first| {
            let (sender, finds) = mpsc::sync_channel(GAMES_AHEAD);
            let args = &args;
            scope.spawn(move || {
                mine(args, (first..).step_by(threads)).try_for_each(|found| sender.send(found))
            });
            finds
        };
        let finds: Vec<_> = (0..threads as u32).map(start_mining).collect();
        let by_game = finds.iter().cycle().map(|finds| finds.recv()?);
        choose(by_game, args.per_grade.into())
    })?;
    puzzles.sort_by_key(|puzzle| (puzzle.grade, puzzle.solution.plies().len(), puzzle.id));
    let mut output = io::stdout().lock();
    Ok(puzzles
        .iter()
        .try_for_each(|puzzle| writeln!(output, "{puzzle}"))?)
}

/// Plays the games of these numbers, and gives all the puzzles in each.
fn mine(
    args: &Args,
    numbers: impl Iterator<Item = u32>,
) -> impl Iterator<Item = Result<Vec<Puzzle>>> {
    let tools = games::tools(args.game);
    let (mut miner, mut service) = ((tools.miner)(), Service::new());
    numbers.map(move |number| {
        let level = [Level::Casual, Level::Medium][number as usize % 2];
        let seed = u64::from(args.seed) << 32 | u64::from(number);
        let setup = Setup {
            start: (tools.mining_start)(number),
            ..args.game.setup()
        };
        let game = player::play(&mut service, setup, [Player::Computer(level); 2], seed)?;
        let plies = game.plies().iter();
        Ok(plies.filter_map(|ply| miner(ply.before)).collect())
    })
}

/// Fills every grade, with one puzzle a game at most, so that none is the tail of another.
fn choose(
    by_game: impl Iterator<Item = Result<Vec<Puzzle>>>,
    per_grade: usize,
) -> Result<Vec<Puzzle>> {
    let wanted = per_grade * usize::from(Puzzle::TOP_GRADE);
    let progress = ProgressBar::new(wanted as u64);
    let mut puzzles = Vec::new();
    let mut by_game = by_game.take(wanted * GAMES_PER_PUZZLE);
    while puzzles.len() < wanted {
        let found = (by_game.next()).with_context(|| shortfall(&puzzles, per_grade))?;
        let new = (found?.into_iter()).find(|puzzle| has_room(&puzzles, puzzle, per_grade));
        puzzles.extend(new);
        progress.set_position(puzzles.len() as u64);
    }
    progress.finish_and_clear();
    Ok(puzzles)
}

fn shortfall(puzzles: &[Puzzle], per_grade: usize) -> String {
    let count = |grade| puzzles.iter().filter(|found| found.grade == grade).count();
    let counts: Vec<_> = (1..=Puzzle::TOP_GRADE).map(count).collect();
    format!(
        "the games held {counts:?} puzzles of the five grades, and not {per_grade} of each; \
         if the game has few themes, turn off its `mixes_themes`"
    )
}

/// Whether the puzzle is new, its grade is not full, and where themes are mixed its own fills under a third of that.
fn has_room(puzzles: &[Puzzle], new: &Puzzle, per_grade: usize) -> bool {
    let peers = || puzzles.iter().filter(|puzzle| puzzle.grade == new.grade);
    puzzles.iter().all(|puzzle| puzzle.id != new.id)
        && peers().count() < per_grade
        && (!games::tools(new.solution.setup().variant()).mixes_themes
            || peers().filter(|puzzle| puzzle.theme == new.theme).count() * 3 < per_grade)
}
