//! `kalah openings`, which writes `crates/engine/data/openings.txt`.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::ProgressBar;

use crate::{flags::SetupFlags, tables::ProverFlags};

/// A position one sowing deeper is taken to be as unlikely as one behind a mistake of this size.
const STONES_PER_SOWING: u32 = 6;

#[derive(clap::Args)]
pub struct Args {
    /// How many positions to list
    #[arg(long, value_name = "N", default_value_t = 24)]
    positions: usize,
    #[command(flatten)]
    prover: ProverFlags,
    #[command(flatten)]
    setup: SetupFlags,
}

/// Prints positions with the value after each pit, the likeliest first: those that few sowings and
/// small mistakes lead to.
pub fn run(args: Args) -> Result<()> {
    let (start, rule) = args.setup.kalah_setup()?;
    let mut solver = args.prover.solver(rule, &ProgressBar::hidden())?;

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
