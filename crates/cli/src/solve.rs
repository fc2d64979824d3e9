//! `kalah solve`

use std::{
    num::NonZero,
    time::{Duration, Instant},
};

use anyhow::Context;
use engine::{
    games,
    solver::{Query, SLICE, Solver},
};
use indicatif::{ProgressBar, ProgressStyle};
use rules::Pit;

use crate::{
    bracket::Bracket,
    flags::{BadFlag, GameFlags},
    input, lines,
    tables::{self, TableFlags},
};

#[derive(clap::Args)]
pub struct Args {
    /// Print the value after each pit, with - for a pit that cannot be sown
    #[arg(long)]
    moves: bool,
    /// Give up on a position after this long, and print LEAST..MOST for a value that is not proven
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// How many threads share the search and its table
    #[arg(long, value_name = "N", default_value = "1", value_parser = tables::threads)]
    threads: NonZero<usize>,
    #[command(flatten)]
    tables: TableFlags,
    #[command(flatten)]
    rules: GameFlags,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("it must be a number above 0")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.rules()?;
    let (name, tools) = (rules.variant().name(), games::tools(rules.variant()));
    let fault = || {
        BadFlag(format!(
            "{name} cannot be solved: the solver does not play it, but `review` proves its endings"
        ))
    };
    let packing = tools.packing(rules).with_context(fault)?;
    crate::memory::ensure_room(args.tables.config())?;
    let mut solver = tools
        .solver(packing, args.tables.config())
        .with_threads(args.threads);
    lines::answer_each(lines::Kind::Positions, |line| {
        let position = input::board(line, rules.setup())?.start.swept(rules);
        let bracket = |pit: Option<Pit>| {
            let ask = move || {
                pit.map_or(Some(Query::position(&position)), |pit| {
                    Query::sowing(&position, pit, rules)
                })
            };
            Bracket::new(ask, args.seconds.is_some())
        };
        let mut brackets = match args.moves {
            true => rules.shape().pits().map(|pit| bracket(Some(pit))).collect(),
            false => vec![bracket(None)],
        };
        solve(&mut solver, &mut brackets, args.seconds, args.threads)?;
        Ok(written(&brackets))
    })
}

/// Builds the endgame table between the steps of a query, so that an easy one never waits for it.
fn solve<Ask: Fn() -> Option<Query>>(
    solver: &mut Solver,
    brackets: &mut [Option<Bracket<Ask>>],
    limit: Option<Duration>,
    threads: NonZero<usize>,
) -> anyhow::Result<()> {
    let (started, nodes_before) = (Instant::now(), solver.nodes());
    let style = ProgressStyle::with_template("{elapsed}, {human_pos} nodes: {msg}")?;
    let progress = ProgressBar::new_spinner().with_style(style);
    // One at a time is quickest, as each proof helps the next. With a limit, all need their share.
    let at_once = limit.map_or(1, |_| brackets.len());
    let mut slice = SLICE;
    loop {
        let open = brackets
            .iter_mut()
            .flatten()
            .filter(|bracket| !bracket.is_exact());
        open.take(at_once)
            .for_each(|bracket| bracket.step(solver, slice));
        let is_late = limit.is_some_and(|limit| started.elapsed() >= limit);
        if is_late || brackets.iter().flatten().all(Bracket::is_exact) {
            progress.finish_and_clear();
            return Ok(());
        }
        progress.set_position(solver.nodes() - nodes_before);
        progress.set_message(written(brackets));
        // Threads start anew for each slice, so theirs are longer.
        if solver.grow_endgame(16 * SLICE) && limit.is_none() {
            slice = 10 * SLICE * threads.get() as u64;
        }
    }
}

fn written<Ask>(brackets: &[Option<Bracket<Ask>>]) -> String {
    let field =
        |bracket: &Option<Bracket<Ask>>| bracket.as_ref().map_or("-".into(), Bracket::to_string);
    brackets.iter().map(field).collect::<Vec<_>>().join(",")
}
