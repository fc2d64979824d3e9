//! `kalah rate`, which gives puzzles their ratings by letting the levels try them.

use std::cell::RefCell;

use anyhow::Result;
use engine::{Level, puzzle::Puzzle, rating, service::Service};
use rayon::{ThreadPoolBuilder, prelude::*};
use rules::Side;

use crate::{choose, lines, tables::CoreFlags};

/// The levels above these take far longer, and make the same choice at nearly every try.
const SOLVERS: [Level; 4] = [Level::Easy, Level::Casual, Level::Medium, Level::Skilled];

#[derive(clap::Args)]
pub struct Args {
    /// How often each level from Easy to Skilled tries each puzzle
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..))]
    tries: u16,
    #[command(flatten)]
    cores: CoreFlags,
}

thread_local! {
    static SERVICE: RefCell<Service> = RefCell::default();
}

pub fn run(args: Args) -> Result<()> {
    let threads = args.cores.threads().get();
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    let tries: Vec<(Level, u32)> = (0..args.tries.into())
        .flat_map(|seed| SOLVERS.map(|level| (level, seed)))
        .collect();
    lines::answer_each(lines::Kind::Positions, |line| {
        let mut puzzle: Puzzle = line.parse()?;
        let attempt = |&(level, seed): &(Level, u32)| {
            SERVICE
                .with_borrow_mut(|service| solves(service, &puzzle, level, seed).map(usize::from))
        };
        let solved = pool.install(|| tries.par_iter().map(attempt).sum::<Result<_>>())?;
        let variant = puzzle.solution.setup().variant();
        let ratings: Vec<_> = (tries.iter())
            .filter_map(|&(level, _)| rating::of_level(variant, level))
            .collect();
        puzzle.rating = Some(rating::of_puzzle(&ratings, solved));
        Ok(puzzle)
    })
}

/// Whether the level finds every move of the player's.
fn solves(service: &mut Service, puzzle: &Puzzle, level: Level, seed: u32) -> Result<bool> {
    for (index, ply) in puzzle.solution.plies().iter().enumerate() {
        if ply.side == Side::South
            && choose::ask(service, &puzzle.solution.prefix(index), level, seed)? != ply.sowing.pit
        {
            return Ok(false);
        }
    }
    Ok(true)
}
