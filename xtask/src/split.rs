//! Cuts the page's wasm in two: what the board needs, and the screens of `app/src/ui/later.rs`.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use wasm_split_cli_support::{Options, transform};

use crate::files;

/// The first part, which has yet to go through wasm-bindgen.
pub const FIRST: &str = "first.wasm";
pub const LATER: &str = "split_later.wasm";

/// Writes both parts to the folder `out`, with the script by which the first loads the second.
pub fn split(wasm: &Path, out: &Path) -> Result<()> {
    let (wasm, first) = (files::read(wasm)?, out.join(FIRST));
    let mut options = Options::new(&wasm);
    options.output_dir = out;
    options.main_out_path = &first;
    options.main_module = "./app.js";
    let parts = transform(options).map_err(|error| anyhow!("cannot split the wasm: {error:#}"))?;
    ensure!(
        parts.split_modules == [out.join(LATER)],
        "the wasm was split into {:?}, not into {LATER} alone",
        parts.split_modules
    );
    Ok(())
}
