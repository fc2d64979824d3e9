//! `kalah openings`, which writes `crates/engine/data/openings.txt`.

use std::io::{self, Write};

use anyhow::Result;
use engine::solver::Config;

use crate::flags::SetupFlags;

/// A position one sowing deeper is taken to be as unlikely as one behind a mistake of this size.
const STONES_PER_SOWING: u32 = 6;

#[derive(clap::Args)]
pub struct Args {
    /// How many positions to list
    #[arg(long, value_name = "N", default_value_t = 24)]
    positions: usize,
    /// The most stones in play that the endgame table covers. It changes only the speed
    #[arg(long, value_name = "STONES", default_value_t = 20,
          value_parser = clap::value_parser!(u8).range(..=i64::from(Config::MAX_ENDGAME_STONES)))]
    endgame: u8,
    #[command(flatten)]
    setup: SetupFlags,
}

/// Prints positions with the value after each pit, the likeliest first: those that few sowings and
/// small mistakes lead to.
pub fn run(args: Args) -> Result<()> {
    let (start, rule) = args.setup.kalah_setup()?;
    let config = Config {
        endgame_stones: args.endgame,
        table_bytes: 1 << 30,
    };
    let mut solver = crate::memory::solver(rule, config)?;
    solver.grow_endgame(u64::MAX);

    let mut listed = Vec::new();
    let mut reached = vec![(0, start)];
    while listed.len() < args.positions
        && let Some(&(distance, position)) = reached
            .iter()
            .filter(|(_, position)| !position.has_empty_row() && !listed.contains(position))
            .min_by_key(|(distance, _)| distance)
    {
        let values = solver.move_values(&position);
        let fields = values.map(|value| value.map_or("-".to_owned(), |value| value.to_string()));
        writeln!(io::stdout(), "{position} {}", fields.join(","))?;
        listed.push(position);

        let best = values.into_iter().flatten().max().unwrap_or(0);
        for (pit, value) in position.legal_pits().zip(values.into_iter().flatten()) {
            let step = STONES_PER_SOWING + u32::from(best.abs_diff(value));
            reached.push((distance + step, position.sow(pit, rule)?.next_position()));
        }
    }
    Ok(())
}
