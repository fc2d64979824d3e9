//! `kalah book`, which writes `crates/engine/data/book-*.txt`.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use engine::{
    perfect::book::{self, Entry},
    solver::{Config, Solver},
};
use indicatif::{ProgressBar, ProgressStyle};
use rules::{CaptureRule, Position};

use crate::flags::RuleFlags;

/// With this many stones in play a position is in the book even if its result is quick to prove, as
/// its margin seldom is. So Perfect's first moves are the very best, also when it is lost.
const OPENING_STONES: u8 = 45;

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
    #[command(flatten)]
    rules: RuleFlags,
    /// The most nodes that a proof outside the book may take, with the browser's tables
    #[arg(long, value_name = "NODES", default_value_t = book::PROOF_BUDGET)]
    budget: u64,
    #[command(flatten)]
    prover: ProverFlags,
}

/// The large solver that proves shipped data, shared with `kalah fair`.
#[derive(clap::Args, Clone, Copy)]
pub struct ProverFlags {
    /// The most stones in play that the prover's endgame table covers. It changes only the speed
    #[arg(long, value_name = "STONES", default_value_t = Config::MAX_ENDGAME_STONES,
        value_parser = clap::value_parser!(u8).range(..=i64::from(Config::MAX_ENDGAME_STONES)))]
    endgame: u8,
}

impl ProverFlags {
    pub fn config(self) -> Config {
        Config {
            endgame_stones: self.endgame,
            // 1 GiB beside the largest endgame table.
            table_bytes: 1 << (10 + self.endgame),
        }
    }

    pub fn solver(self, rule: CaptureRule, progress: &ProgressBar) -> Solver {
        ready_solver(rule, self.config(), progress)
    }
}

/// The solver that Perfect has in the browser, less the endgames that `start` is too small for.
fn player(start: Position, rule: CaptureRule, progress: &ProgressBar) -> Solver {
    let config = Config {
        endgame_stones: Config::BROWSER.endgame_stones.min(start.total()),
        ..Config::BROWSER
    };
    ready_solver(rule, config, progress)
}

fn ready_solver(rule: CaptureRule, config: Config, progress: &ProgressBar) -> Solver {
    let mut solver = Solver::new(rule, config);
    while !solver.grow_endgame(1 << 20) {
        let (done, all) = (solver.endgame_stones(), config.endgame_stones);
        progress.set_message(format!("endgame table: {done} of {all} stones"));
    }
    solver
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
    crate::memory::ensure_room(args.prover.config())?;
    match &args.file {
        Some(path) if !args.verify => generate(&args, path),
        Some(path) => {
            let text = fs::read_to_string(path);
            verify(
                &args,
                &text.with_context(|| format!("cannot read {}", path.display()))?,
            )
        }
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
    let (start, rule) = (Position::start(args.stones)?, args.rules.capture());
    let mut journal = Journal::open(path, &format!("{start} {rule:?} {}", args.budget))?;
    let progress = progress_bar(None);
    let mut player = player(start, rule, &progress);
    let mut prover = None;
    let mut lines = Vec::new();
    book::walk(start, rule, |position| {
        progress.set_message(format!("positions seen, {} in the book", lines.len()));
        progress.inc(1);
        let entry = journal.recall_or(position, || {
            let opening = position.in_play() >= OPENING_STONES;
            if !opening && book::proof_nodes(&mut player, position, args.budget).is_some() {
                return None;
            }
            let prover = prover.get_or_insert_with(|| args.prover.solver(rule, &progress));
            Entry::solve(prover, position)
        })?;
        lines.extend(entry.map(|entry| format!("{entry}\n")));
        anyhow::Ok(entry.map(|entry| entry.pit))
    })?;
    lines.sort();
    fs::write(path, lines.concat()).with_context(|| format!("cannot write {}", path.display()))?;
    fs::remove_file(&journal.path)?;
    progress.finish_and_clear();
    Ok(writeln!(io::stdout(), "entries {}", lines.len())?)
}

fn verify(args: &Args, text: &str) -> Result<()> {
    let (start, rule) = (Position::start(args.stones)?, args.rules.capture());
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
    let mut player = player(start, rule, &progress);
    let mut prover = None;
    let mut exits = Vec::new();
    book::walk(start, rule, |position| {
        progress.set_message(format!("positions seen, {} entries to go", unused.len()));
        progress.inc(1);
        if let Some(entry) = unused.remove(position) {
            let prover = prover.get_or_insert_with(|| args.prover.solver(rule, &progress));
            ensure!(entry.holds(prover), "the entry {entry} is wrong");
            return Ok(Some(entry.pit));
        }
        let Some(nodes) = book::proof_nodes(&mut player, position, args.budget) else {
            bail!(
                "{position} is not in the book, and its proof takes over {} nodes",
                args.budget
            );
        };
        exits.push(nodes);
        Ok(None)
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

/// The verdicts so far, on disk: a heading, then an entry or a bare position on each line.
struct Journal {
    path: PathBuf,
    file: File,
    verdicts: HashMap<Position, Option<Entry>>,
}

impl Journal {
    fn open(book: &Path, heading: &str) -> Result<Journal> {
        let path = book.with_added_extension("partial");
        let name = path.display();
        let options = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path);
        let mut file = options.with_context(|| format!("cannot write {name}"))?;
        let text = io::read_to_string(&file).with_context(|| format!("cannot read {name}"))?;
        // An interruption may have cut the last line short.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let mut lines = whole.lines();
        let same_run = lines.next().is_none_or(|first| first == heading);
        ensure!(
            same_run,
            "{name} was made with other options: use those, or delete it"
        );
        let mut verdicts = HashMap::new();
        for (number, line) in (2..).zip(lines).filter(|(_, line)| !line.trim().is_empty()) {
            if let Ok(position) = line.parse() {
                verdicts.insert(position, None);
            } else {
                let entry: Entry = line
                    .parse()
                    .with_context(|| format!("{name}, line {number}"))?;
                verdicts.insert(entry.position, Some(entry));
            }
        }
        file.set_len(whole.len() as u64)?;
        if whole.is_empty() {
            writeln!(file, "{heading}")?;
        }
        Ok(Journal {
            path,
            file,
            verdicts,
        })
    }

    fn recall_or(
        &mut self,
        position: &Position,
        decide: impl FnOnce() -> Option<Entry>,
    ) -> Result<Option<Entry>> {
        if let Some(&verdict) = self.verdicts.get(position) {
            return Ok(verdict);
        }
        let verdict = decide();
        let line = verdict.map_or(position.to_string(), |entry| entry.to_string());
        let written = self.file.write_all(format!("{line}\n").as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(verdict)
    }
}
