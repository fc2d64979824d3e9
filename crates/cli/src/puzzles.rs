//! `kalah puzzles`, which mines `crates/engine/data/puzzles.txt` and the other files of puzzles.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use engine::{Level, games, puzzle::Puzzle, service::Service, solver::Config};
use indicatif::ProgressBar;
use rules::{Setup, Variant};

use crate::player::{self, Player};

/// The search gives up after this many games for each puzzle asked for.
const GAMES_PER_PUZZLE: u64 = 1_000;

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
}

pub fn run(args: Args) -> Result<()> {
    let per_grade = usize::from(args.per_grade);
    let wanted = per_grade * usize::from(Puzzle::TOP_GRADE);
    crate::memory::ensure_room(Config::BROWSER)?;
    let tools = games::tools(args.game);
    let mut miner = (tools.miner)();
    let mut service = Service::new();
    let progress = ProgressBar::new(wanted as u64);

    let mut puzzles: Vec<Puzzle> = Vec::new();
    let mut games = 0;
    while puzzles.len() < wanted {
        ensure!(
            games < wanted as u64 * GAMES_PER_PUZZLE,
            "{games} games held only {} puzzles",
            puzzles.len()
        );
        let level = [Level::Casual, Level::Medium][games as usize % 2];
        let seed = u64::from(args.seed) << 32 | games;
        let start = (tools.mining_start)(games as u32);
        let game = player::play(
            &mut service,
            Setup {
                start,
                ..args.game.setup()
            },
            [Player::Computer(level); 2],
            seed,
        )?;
        games += 1;
        // One puzzle a game at most, so that none is the tail of another.
        let found = game
            .plies()
            .iter()
            .filter_map(|ply| miner(ply.before))
            .find(|puzzle| has_room(&puzzles, puzzle, per_grade));
        puzzles.extend(found);
        progress.set_position(puzzles.len() as u64);
    }
    progress.finish_and_clear();

    puzzles.sort_by_key(|puzzle| (puzzle.grade, puzzle.solution.plies().len(), puzzle.id));
    let mut output = io::stdout().lock();
    Ok(puzzles
        .iter()
        .try_for_each(|puzzle| writeln!(output, "{puzzle}"))?)
}

/// Whether the puzzle is new, its grade is not full, and where themes are mixed its own fills under a third of that.
fn has_room(puzzles: &[Puzzle], new: &Puzzle, per_grade: usize) -> bool {
    let peers = || puzzles.iter().filter(|puzzle| puzzle.grade == new.grade);
    puzzles.iter().all(|puzzle| puzzle.id != new.id)
        && peers().count() < per_grade
        && (!games::tools(new.solution.setup().variant()).mixes_themes
            || peers().filter(|puzzle| puzzle.theme == new.theme).count() * 3 < per_grade)
}
