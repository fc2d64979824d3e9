//! `kalah bench`

use std::{
    fs,
    io::{self, Write},
    num::NonZero,
    path::PathBuf,
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use engine::{games::kalah, solver};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use rules::{CaptureRule, Position};

use crate::{
    flags::RuleFlags,
    lines,
    tables::{self, TableFlags},
};

const POSITIONS: &str = include_str!("../../../tests/vectors/bench.txt");

#[derive(clap::Args)]
pub struct Args {
    /// A position and its value on each line [default: 60 middle games under standard rules]
    file: Option<PathBuf>,
    /// How many threads share the search and its table
    #[arg(long, value_name = "N", default_value = "1", value_parser = tables::threads)]
    threads: NonZero<usize>,
    /// Instead, print this many middle games with their values, from starts of four to six stones
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "train"])]
    draw: Option<usize>,
    /// Picks the middle games of --draw
    #[arg(long, value_name = "N", default_value_t = 0, requires = "draw")]
    seed: u64,
    #[command(flatten)]
    tables: TableFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Instead, train the networks that order the solver's moves, and write their weights here
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "endgame", "table"])]
    train: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let rule = args.rules.capture();
    if let Some(path) = &args.train {
        let weights = solver::train(kalah::packing(rule.rules()), |stage| lines::complain(stage));
        return fs::write(path, weights)
            .with_context(|| format!("cannot write {}", path.display()));
    }
    let mut output = io::stdout();
    let mut solver = crate::memory::solver(rule, args.tables.config(), args.threads)?;
    if let Some(count) = args.draw {
        solver.grow_endgame(u64::MAX);
        for position in middle_games(rule, args.seed).take(count) {
            writeln!(output, "{position} {}", solver.value(&position))?;
        }
        return Ok(());
    }
    let text = match &args.file {
        Some(path) => {
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?
        }
        None if rule == CaptureRule::Standard => POSITIONS.to_owned(),
        None => bail!("--empty-capture needs a file: the built-in values are for standard rules"),
    };
    let cases = lines::numbered(&text)
        .map(|(number, line)| parse(line).with_context(|| format!("line {number}")))
        .collect::<Result<Vec<_>>>()?;

    let started = Instant::now();
    solver.grow_endgame(u64::MAX);
    writeln!(output, "table {:.3} s", started.elapsed().as_secs_f64())?;

    let started = Instant::now();
    for &(position, expected) in &cases {
        let value = solver.value(&position);
        ensure!(
            value == expected,
            "{position} is worth {value}, not {expected}"
        );
    }
    writeln!(output, "search {:.3} s", started.elapsed().as_secs_f64())?;
    writeln!(output, "positions {}", cases.len())?;
    writeln!(output, "nodes {}", solver.nodes())?;
    Ok(())
}

/// Random play, until 30 to 37 stones are left. Of every five games, three start with four stones a
/// pit, one with five and one with six.
fn middle_games(rule: CaptureRule, seed: u64) -> impl Iterator<Item = Position> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    [4, 4, 4, 5, 6]
        .into_iter()
        .cycle()
        .filter_map(move |stones| {
            let (mut position, most) =
                (Position::start(stones).ok()?, random.random_range(30..=37));
            while position.in_play() > most {
                let pit = position.legal_pits().choose(&mut random)?;
                position = position.sow(pit, rule).ok()?.next_position();
            }
            (position.in_play() >= 30).then_some(position)
        })
}

fn parse(line: &str) -> Result<(Position, i16)> {
    let fields = line.rsplit_once(' ');
    let (position, value) = fields.context("it needs a position, a space and a value")?;
    let value = value.parse().ok().context("its value is not a number")?;
    Ok((position.parse()?, value))
}
