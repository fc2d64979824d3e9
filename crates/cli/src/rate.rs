//! `kalah rate`, which gives puzzles their ratings by letting the levels try them.

use anyhow::Result;
use engine::{Level, puzzle::Puzzle, rating, service::Service};
use rules::Side;

use crate::{choose, lines};

/// The levels above these take far longer, and make the same choice at nearly every try.
const SOLVERS: [Level; 4] = [Level::Easy, Level::Casual, Level::Medium, Level::Skilled];

#[derive(clap::Args)]
pub struct Args {
    /// How often each level from Easy to Skilled tries each puzzle
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..))]
    tries: u16,
}

pub fn run(args: Args) -> Result<()> {
    let mut service = Service::new();
    lines::answer_each(lines::Kind::Positions, |line| {
        let mut puzzle: Puzzle = line.parse()?;
        let variant = puzzle.solution.setup().variant();
        let (mut ratings, mut solved) = (Vec::new(), 0);
        for level in SOLVERS {
            for seed in 0..args.tries {
                ratings.extend(rating::of_level(variant, level));
                solved += usize::from(solves(&mut service, &puzzle, level, seed.into())?);
            }
        }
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
