//! `kalah atlas`, which writes `crates/engine/data/atlas.txt` and its supplement.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use engine::{
    Level, Situation,
    games::kalah::atlas::{self, Atlas, Finding},
    service::Service,
};
use indicatif::ProgressBar;
use rules::{CaptureRule, Game, Pit};

use crate::{
    choose,
    flags::RuleFlags,
    tables::{CoreFlags, TableFlags},
};

/// The share of moves that players are taken to choose at random. The rest are a level's.
const GUESSED: f64 = 0.25;
const MODELS: [Level; 2] = [Level::Casual, Level::Medium];
const SEEDS: u32 = 24;
/// One stone more in play makes a very long proof about this many times as likely.
const SLOWNESS_PER_STONE: f64 = 2.5;

#[derive(clap::Args)]
pub struct Args {
    /// The file to add to. A run that is stopped goes on from there
    file: PathBuf,
    /// How many of the likeliest positions it should list
    #[arg(long, value_name = "N")]
    positions: u64,
    /// Take those that are likeliest to hold up a review, and mark the new ones as rare
    #[arg(long)]
    slowest: bool,
    /// Write a supplement to this atlas: only what it lacks, and only positions with slow proofs
    #[arg(long, value_name = "ATLAS", conflicts_with = "slowest")]
    supplement_to: Option<PathBuf>,
    #[command(flatten)]
    tables: TableFlags,
    #[command(flatten)]
    cores: CoreFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

/// Adds the positions of the usual start, the likeliest first, and then sorts the file.
pub fn run(args: Args) -> Result<()> {
    let rule = args.rules.capture();
    let setup = rule.rules().setup();
    let unusable = || format!("cannot use {}", args.file.display());
    let opened = (File::options().create(true).read(true).append(true)).open(&args.file);
    let (mut file, mut text) = (opened.with_context(unusable)?, String::new());
    file.read_to_string(&mut text).with_context(unusable)?;
    let lines: Result<Vec<_>, _> = atlas::entries(&text, rule).collect();
    let mut lines = lines.with_context(unusable)?;
    let listed: HashSet<_> = lines.iter().map(|(_, position, _)| *position).collect();
    let (supplemented, fewest_stones) = match &args.supplement_to {
        Some(path) => (read(path, rule)?, atlas::SUPPLEMENT_STONES),
        None => (Atlas::default(), atlas::FEWEST_STONES),
    };

    let mut solver = crate::memory::solver(rule, args.tables.config(), args.cores.threads())?;
    solver.grow_endgame(u64::MAX);
    let (mut service, mut seen) = (Service::new(), HashSet::new());
    let progress = ProgressBar::new(args.positions);
    // A weight is not negative, so its bits have its order.
    let mut reached = BinaryHeap::from([(1f64.to_bits(), Reverse(String::new()))]);
    while progress.position() < args.positions
        && let Some((weight, Reverse(moves))) = reached.pop()
    {
        let situation = Situation::of(&Game::replay(setup, &moves)?);
        let position = situation.position;
        if position.has_empty_row() || position.in_play() < fewest_stones || !seen.insert(position)
        {
            continue;
        }
        let belongs = supplemented.get(&position).is_none();
        if belongs && !listed.contains(&position) {
            let finding = Finding {
                is_rare: args.slowest,
                ..Finding::prove(&mut solver, &position)
            };
            let earlier = lines.last().map_or("", |(moves, ..)| moves);
            // One write, so that a stop leaves no half of a line.
            let line = atlas::line(earlier, &moves, &finding);
            file.write_all(line.as_bytes()).with_context(unusable)?;
            lines.push((moves.clone(), position, finding));
        }
        progress.inc(belongs.into());
        for (pit, share) in shares(&mut service, situation)? {
            let mut weight = f64::from_bits(weight) * share;
            if args.slowest {
                let left = position.sow(pit, rule)?.after.in_play();
                (left..position.in_play()).for_each(|_| weight /= SLOWNESS_PER_STONE);
            }
            reached.push((weight.to_bits(), Reverse(format!("{moves}{pit}"))));
        }
    }
    let findings = lines
        .into_iter()
        .map(|(moves, _, finding)| (moves, finding));
    let sorted = args.file.with_extension("sorted");
    fs::write(&sorted, atlas::text(&findings.collect())).with_context(unusable)?;
    fs::rename(&sorted, &args.file).with_context(unusable)
}

fn read(path: &Path, rule: CaptureRule) -> Result<Atlas> {
    let unusable = || format!("cannot use {}", path.display());
    Atlas::parse(&fs::read_to_string(path).with_context(unusable)?, rule).with_context(unusable)
}

/// How likely each legal pit is to be played.
fn shares(service: &mut Service, situation: Situation) -> Result<Vec<(Pit, f64)>> {
    let mut picks = Vec::new();
    for level in MODELS {
        for seed in 0..SEEDS {
            picks.push(choose::ask(service, &situation.game(), level, seed)?);
        }
    }
    let legal = || situation.position.legal_pits();
    let share = |pit| {
        let picked = picks.iter().filter(|&&pick| pick == pit).count() as f64;
        GUESSED / legal().count() as f64 + (1.0 - GUESSED) * picked / picks.len() as f64
    };
    Ok(legal().map(|pit| (pit, share(pit))).collect())
}
