//! `kalah train`, which writes `crates/engine/data/oware.bin`.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the weights
    file: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let progress = ProgressBar::no_length();
    let weights = engine::oware::train(|done, all| {
        progress.set_length(all.into());
        progress.set_position(done.into());
    });
    fs::write(&args.file, weights).with_context(|| format!("cannot write {}", args.file.display()))
}
