//! `kalah book`, which writes `crates/engine/data/book-*.txt`.

use std::{
    collections::HashMap,
    fs,
    io::{self, Write},
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use engine::{
    games::kalah::fair,
    perfect::book::{self, Entry},
    solver::{Config, Solver},
};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use rules::Position;

use crate::{
    flags::RuleFlags,
    journal::Journal,
    tables::{ProverFlags, ready_solver},
};

/// With this many stones in play a position is in the book even if its result is quick to prove, as
/// its margin seldom is. So Perfect's first moves from the usual start are all valued exactly.
const OPENING_STONES: u8 = 45;
/// Each takes 49 MB.
const MOST_PLAYERS: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    /// The book to write. An interrupted run goes on from FILE.partial. With --verify, the book to
    /// check instead of the shipped one
    #[arg(required_unless_present = "verify")]
    file: Option<PathBuf>,
    /// Prove each entry, and that every line leaves the book where a proof fits the budget
    #[arg(long)]
    verify: bool,
    /// The stones in every pit at the start
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=10))]
    stones: u8,
    /// The book of all the fair starts, in which a win's margin is not proven
    #[arg(long, conflicts_with_all = ["stones", "empty_capture"])]
    fair: bool,
    #[command(flatten)]
    rules: RuleFlags,
    /// The most nodes that a proof outside the book may take, with the browser's tables
    /// [default: 300000, or 100000 with --fair]
    #[arg(long, value_name = "NODES")]
    budget: Option<u64>,
    #[command(flatten)]
    prover: ProverFlags,
}

impl Args {
    fn budget(&self) -> u64 {
        self.budget.unwrap_or(match self.fair {
            true => book::FAIR_PROOF_BUDGET,
            false => book::PROOF_BUDGET,
        })
    }

    fn starts(&self) -> Result<Vec<Position>> {
        Ok(match self.fair {
            true => fair::starts().collect(),
            false => vec![Position::start(self.stones)?],
        })
    }
}

/// For each core, the solver that Perfect has in the browser.
struct Players {
    solvers: Vec<Solver>,
    budget: u64,
}

impl Players {
    /// They lack the endgames that `start` is too small for.
    fn new(args: &Args, start: Position, progress: &ProgressBar) -> Result<Players> {
        let config = Config {
            endgame_stones: Config::BROWSER.endgame_stones.min(start.total()),
            ..Config::BROWSER
        };
        let count = args.prover.threads().get().min(MOST_PLAYERS);
        let player = |_| {
            ready_solver(
                args.rules.capture(),
                config,
                NonZero::<usize>::MIN,
                progress,
            )
        };
        Ok(Players {
            solvers: (0..count)
                .into_par_iter()
                .map(player)
                .collect::<Result<_>>()?,
            budget: args.budget(),
        })
    }

    /// The nodes of Perfect's proof, for those of the positions in which it fits the budget.
    fn cheap_proofs(&mut self, positions: &[Position]) -> HashMap<Position, u64> {
        let share = positions.len().div_ceil(self.solvers.len()).max(1);
        let shares = self.solvers.par_iter_mut().zip(positions.par_chunks(share));
        (shares.flat_map_iter(|(solver, positions)| {
            positions.iter().filter_map(|position| {
                Some((*position, book::proof_nodes(solver, position, self.budget)?))
            })
        }))
        .collect()
    }
}

/// Makes the prover when it is first needed, as a book may have no entry.
fn prover<'a>(
    made: &'a mut Option<Solver>,
    args: &Args,
    progress: &ProgressBar,
) -> Result<&'a mut Solver> {
    Ok(match made {
        Some(solver) => solver,
        None => made.insert(args.prover.solver(args.rules.capture(), progress)?),
    })
}

/// Counts items on a terminal, and clears itself when dropped.
pub fn progress_bar(total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{elapsed_precise} {pos}/{len} {wide_msg}",
        None => "{elapsed_precise} {pos} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total.unwrap_or(0)).with_style(style)
}

pub fn run(args: Args) -> Result<()> {
    match &args.file {
        Some(path) if !args.verify => generate(&args, path),
        Some(path) => {
            let text = fs::read_to_string(path);
            verify(
                &args,
                &text.with_context(|| format!("cannot read {}", path.display()))?,
            )
        }
        None if args.fair => verify(&args, book::shipped_fair()),
        None => {
            let text = book::shipped(args.stones, args.rules.capture());
            verify(
                &args,
                text.context("books are shipped for 3 and 4 stones only")?,
            )
        }
    }
}

fn generate(args: &Args, path: &Path) -> Result<()> {
    let (starts, rule) = (args.starts()?, args.rules.capture());
    let mut journal = Journal::open(path, &format!("{} {rule:?} {}", starts[0], args.budget()))?;
    let progress = progress_bar(None);
    let mut players = Players::new(args, starts[0], &progress)?;
    let mut made = None;
    let mut lines = Vec::new();
    let is_opening = |position: &Position| !args.fair && position.in_play() >= OPENING_STONES;
    book::walk(&starts, rule, |positions| {
        let mut undecided = positions.to_vec();
        undecided.retain(|position| !is_opening(position) && !journal.has(position));
        let exits = players.cheap_proofs(&undecided);
        let decide = |position: &Position| {
            progress.set_message(format!("positions seen, {} in the book", lines.len()));
            progress.inc(1);
            let entry = journal.recall_or(position, || {
                if exits.contains_key(position) {
                    return Ok(None);
                }
                let prover = prover(&mut made, args, &progress)?;
                Ok(if args.fair {
                    Entry::solve_result(prover, position)
                } else {
                    Entry::solve(prover, position)
                })
            })?;
            lines.extend(entry.map(|entry| format!("{entry}\n")));
            anyhow::Ok(entry)
        };
        positions.iter().map(decide).collect()
    })?;
    lines.sort();
    fs::write(path, lines.concat()).with_context(|| format!("cannot write {}", path.display()))?;
    journal.delete()?;
    progress.finish_and_clear();
    Ok(writeln!(io::stdout(), "entries {}", lines.len())?)
}

fn verify(args: &Args, text: &str) -> Result<()> {
    let (starts, rule) = (args.starts()?, args.rules.capture());
    let mut unused = HashMap::new();
    for (number, line) in crate::lines::numbered(text) {
        let entry: Entry = line.parse().with_context(|| format!("line {number}"))?;
        let repeated = unused.insert(entry.position, entry).is_some();
        ensure!(
            !repeated,
            "line {number}: its position is in the book twice"
        );
    }
    let entries = unused.len();
    let progress = progress_bar(None);
    let mut players = Players::new(args, starts[0], &progress)?;
    let mut made = None;
    let mut exits = Vec::new();
    book::walk(&starts, rule, |positions| {
        let mut unlisted = positions.to_vec();
        unlisted.retain(|position| !unused.contains_key(position));
        let cheap = players.cheap_proofs(&unlisted);
        let check = |position: &Position| {
            progress.set_message(format!("positions seen, {} entries to go", unused.len()));
            progress.inc(1);
            if let Some(entry) = unused.remove(position) {
                let prover = prover(&mut made, args, &progress)?;
                ensure!(entry.holds(prover), "the entry {entry} is wrong");
                return Ok(Some(entry));
            }
            let Some(&nodes) = cheap.get(position) else {
                bail!(
                    "{position} is not in the book, and its proof takes over {} nodes",
                    args.budget()
                );
            };
            exits.push(nodes);
            Ok(None)
        };
        positions.iter().map(check).collect()
    })?;
    if let Some(position) = unused.keys().min_by_key(|position| position.counts()) {
        bail!("no line reaches the entry for {position}");
    }
    progress.finish_and_clear();
    let mut output = io::stdout();
    writeln!(output, "entries {entries}")?;
    writeln!(output, "exits {}", exits.len())?;
    writeln!(
        output,
        "largest proof {} nodes",
        exits.iter().max().unwrap_or(&0)
    )?;
    Ok(())
}
