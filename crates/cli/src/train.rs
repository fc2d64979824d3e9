//! `kalah train`, which writes a game's weights for `crates/engine/data`.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use engine::games;
use indicatif::ProgressBar;
use rules::Variant;

use crate::flags::BadFlag;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the weights
    file: PathBuf,
    /// The game to train for
    #[arg(long, default_value = "oware")]
    game: Variant,
}

pub fn run(args: Args) -> Result<()> {
    let fault = || {
        BadFlag(format!(
            "this subcommand has nothing to train for {}",
            args.game.name()
        ))
    };
    let train = games::tools(args.game).trainer.with_context(fault)?;
    let progress = ProgressBar::no_length();
    let weights = train(&mut |done, all| {
        progress.set_length(all.into());
        progress.set_position(done.into());
    });
    fs::write(&args.file, weights).with_context(|| format!("cannot write {}", args.file.display()))
}
