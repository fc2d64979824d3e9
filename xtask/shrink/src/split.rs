//! Cuts the page's wasm into what the board needs, and the parts of `app/src/ui/shell/later.rs`.

use std::{fs, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use wasm_split_cli_support::{Options, transform};

use crate::prune::prune;

/// Writes the `first` part, which has yet to get its glue. Beside it go the others, and the script
/// by which the first loads them. `parts` has their names in order.
pub fn split(wasm: &Path, first: &Path, parts: &[String]) -> Result<()> {
    let wasm = prune(&fs::read(wasm)?)?;
    let folder = first.parent().context("the first part needs a folder")?;
    let mut options = Options::new(&wasm);
    options.output_dir = folder;
    options.main_out_path = first;
    options.main_module = "./app.js";
    let loader = folder.join(options.link_name);
    let cut = transform(options).map_err(|error| anyhow!("cannot split the wasm: {error:#}"))?;

    // The splitter numbers the files that parts share. Each is named here for the earliest of them.
    let needs = cut.prefetch_map;
    let (mut script, mut named) = (fs::read_to_string(&loader)?, Vec::new());
    for part in parts {
        let files = needs
            .get(part)
            .context(format!("there is no part `{part}`"))?;
        let shared = files.iter().filter(|file| file.starts_with("chunk_"));
        let new: Vec<_> = shared.filter(|file| !named.contains(file)).collect();
        ensure!(
            new.len() <= 1 && named.iter().all(|file| files.contains(file)),
            "`{part}` must hold the part before it, but the wasm was split into {needs:?}"
        );
        for file in new {
            let (numbered, name) = (format!("{file}.wasm"), format!("{part}.wasm"));
            fs::rename(folder.join(&numbered), folder.join(&name))?;
            script = script.replace(&numbered, &name);
            named.push(file);
        }
    }
    Ok(fs::write(loader, script)?)
}
