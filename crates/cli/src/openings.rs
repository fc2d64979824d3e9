//! `kalah openings`, which writes `crates/engine/data/openings.txt`.

use std::io::{self, Write};

use anyhow::Result;
use engine::solver::{Config, Query, Solver};
use rules::{Next, Pit, Position};

use crate::flags::SetupFlags;

#[derive(clap::Args)]
pub struct Args {
    /// How many turns to cover. Free turns belong to the turn that earned them
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    turns: u8,
    /// The most stones in play that the endgame table covers
    #[arg(long, value_name = "STONES", default_value_t = 20, value_parser = clap::value_parser!(u8).range(..=i64::from(Config::MAX_ENDGAME_STONES)))]
    endgame: u8,
    #[command(flatten)]
    setup: SetupFlags,
}

pub fn run(args: Args) -> Result<()> {
    let setup = args.setup.setup();
    let config = Config {
        endgame_stones: args.endgame,
        table_bytes: 512 << 20,
    };
    let mut solver = Solver::new(setup.capture, config);
    solver.grow_endgame(u64::MAX);
    list(setup.start, args.turns, &mut solver)?;
    Ok(())
}

/// Prints a line for each position of the next `turns` turns, this one last, and returns its value.
fn list(position: Position, turns: u8, solver: &mut Solver) -> io::Result<i8> {
    if turns == 0 || position.is_over() {
        return Ok(Query::position(&position).finish(solver));
    }
    let mut best = i8::MIN;
    let mut fields = Vec::new();
    for pit in Pit::ALL {
        let Ok(sowing) = position.sow(pit, solver.rule()) else {
            fields.push("-".to_owned());
            continue;
        };
        let value = match sowing.next {
            Next::Pass => -list(sowing.next_position(), turns - 1, solver)?,
            Next::Again | Next::Over => list(sowing.after, turns, solver)?,
        };
        best = best.max(value);
        fields.push(value.to_string());
    }
    writeln!(io::stdout(), "{position} {}", fields.join(","))?;
    Ok(best)
}
