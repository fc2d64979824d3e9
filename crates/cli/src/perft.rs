//! `kalah perft`

use std::io::{self, Write};

use rules::{Position, Ruleset};

use crate::flags::SetupFlags;

#[derive(clap::Args)]
pub struct Args {
    /// The longest sequences to count, in sowings
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    depth: u8,
    #[command(flatten)]
    setup: SetupFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let setup = args.setup.setup()?;
    for depth in 1..=args.depth {
        let count = sequences(setup.start, setup.rules, depth);
        writeln!(io::stdout(), "{depth} {count}")?;
    }
    Ok(())
}

fn sequences(position: Position, rule: Ruleset, depth: u8) -> u64 {
    (position.shape().pits())
        .filter_map(|pit| position.sow(pit, rule).ok())
        .map(|sowing| {
            if depth == 1 {
                1
            } else {
                sequences(sowing.next_position(), rule, depth - 1)
            }
        })
        .sum()
}
