//! The flags that size a solver, and making one with them.

use std::{num::NonZero, thread};

use anyhow::Result;
use engine::solver::{Config, Solver};
use indicatif::ProgressBar;
use rules::CaptureRule;

use crate::memory;

const MOST_THREADS: usize = 256;

pub fn threads(text: &str) -> Result<NonZero<usize>, String> {
    let count = text
        .parse()
        .ok()
        .filter(|count: &NonZero<usize>| count.get() <= MOST_THREADS);
    count.ok_or(format!("it must be a number from 1 to {MOST_THREADS}"))
}

#[derive(clap::Args, Clone, Copy)]
pub struct TableFlags {
    /// The most stones in play that the endgame table covers
    #[arg(long, value_name = "STONES", default_value_t = Config::BROWSER.endgame_stones,
        value_parser = clap::value_parser!(u8).range(..=i64::from(Config::MAX_ENDGAME_STONES)))]
    endgame: u8,
    /// The size of the transposition table in MiB
    #[arg(long, value_name = "MIB", default_value_t = (Config::BROWSER.table_bytes >> 20) as u16,
        value_parser = clap::value_parser!(u16).range(2..))]
    table: u16,
}

impl TableFlags {
    pub fn config(self) -> Config {
        Config {
            endgame_stones: self.endgame,
            table_bytes: usize::from(self.table).saturating_mul(1 << 20),
        }
    }
}

/// Generators use every core, as what they write does not depend on the threads.
#[derive(clap::Args, Clone, Copy)]
pub struct CoreFlags {
    /// How many threads share the work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZero<usize>>,
}

impl CoreFlags {
    pub fn threads(self) -> NonZero<usize> {
        (self.threads.or(thread::available_parallelism().ok())).unwrap_or(NonZero::<usize>::MIN)
    }
}

/// The large solver that proves shipped data.
#[derive(clap::Args, Clone, Copy)]
pub struct ProverFlags {
    /// The most stones in play that the prover's endgame table covers. It changes only the speed
    #[arg(long, value_name = "STONES", default_value_t = Config::MAX_ENDGAME_STONES,
        value_parser = clap::value_parser!(u8).range(..=i64::from(Config::MAX_ENDGAME_STONES)))]
    endgame: u8,
    #[command(flatten)]
    cores: CoreFlags,
}

impl ProverFlags {
    pub fn threads(self) -> NonZero<usize> {
        self.cores.threads()
    }

    pub fn solver(self, rule: CaptureRule, progress: &ProgressBar) -> Result<Solver> {
        let config = Config {
            endgame_stones: self.endgame,
            // 1 GiB beside the largest endgame table.
            table_bytes: 1 << (10 + self.endgame),
        };
        ready_solver(rule, config, self.threads(), progress)
    }
}

/// A solver whose endgame table is complete.
pub fn ready_solver(
    rule: CaptureRule,
    config: Config,
    threads: NonZero<usize>,
    progress: &ProgressBar,
) -> Result<Solver> {
    let mut solver = memory::solver(rule, config, threads)?;
    while !solver.grow_endgame(1 << 20) {
        let (done, all) = (solver.endgame_stones(), config.endgame_stones);
        progress.set_message(format!("endgame table: {done} of {all} stones"));
    }
    Ok(solver)
}
