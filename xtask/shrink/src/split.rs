//! Cuts the page's wasm in two: what the board needs, and the screens of `app/src/ui/shell/later.rs`.

use std::{fs, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use wasm_split_cli_support::{Options, transform};

use crate::prune::prune;

/// Writes the `first` part, which has yet to get its glue. Beside it go the second, and the script
/// by which the first loads that.
pub fn split(wasm: &Path, first: &Path) -> Result<()> {
    let wasm = prune(&fs::read(wasm)?)?;
    let mut options = Options::new(&wasm);
    options.output_dir = first.parent().context("the first part needs a folder")?;
    options.main_out_path = first;
    options.main_module = "./app.js";
    let parts = transform(options).map_err(|error| anyhow!("cannot split the wasm: {error:#}"))?;
    ensure!(
        parts.split_modules.len() == 1,
        "the wasm was split into {:?}, not into one later part",
        parts.split_modules
    );
    Ok(())
}
