//! `kalah fair`, which writes `crates/engine/data/fair.txt`.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use engine::games::kalah::fair;
use rules::{CaptureRule, Position};

use crate::{book::progress_bar, tables::ProverFlags};

#[derive(clap::Args)]
pub struct Args {
    /// How many boards to find
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// Instead, prove again that each shipped board is a draw, or that these boards are
    #[arg(long, value_name = "POSITION", num_args = 0.., conflicts_with = "count")]
    verify: Option<Vec<Position>>,
    #[command(flatten)]
    prover: ProverFlags,
}

pub fn run(args: Args) -> Result<()> {
    match args.verify {
        Some(boards) if boards.is_empty() => verify(fair::starts().collect(), args.prover),
        Some(boards) => verify(boards, args.prover),
        None => generate(args.count.into(), args.prover),
    }
}

fn generate(count: u64, prover: ProverFlags) -> Result<()> {
    let progress = progress_bar(Some(count));
    let mut solver = prover.solver(CaptureRule::Standard, &progress)?;
    for board in fair::candidates() {
        progress.set_message(board.to_string());
        if fair::looks_even(&solver, &board) && fair::is_draw(&mut solver, &board) {
            progress.suspend(|| writeln!(io::stdout(), "{board}"))?;
            progress.inc(1);
            if progress.position() == count {
                return Ok(());
            }
        }
    }
    bail!("found only {} fair boards", progress.position())
}

fn verify(boards: Vec<Position>, prover: ProverFlags) -> Result<()> {
    let progress = progress_bar(Some(boards.len() as u64));
    let mut solver = prover.solver(CaptureRule::Standard, &progress)?;
    for board in progress.wrap_iter(boards.iter()) {
        progress.set_message(board.to_string());
        ensure!(fair::is_draw(&mut solver, board), "{board} is not a draw");
    }
    progress.finish_and_clear();
    Ok(writeln!(io::stdout(), "draws {}", boards.len())?)
}
