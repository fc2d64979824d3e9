//! The passes from cargo's wasm to what ships, skipped while their input is unchanged.

use std::{fs, path::Path, process::Command, sync::LazyLock};

use anyhow::Result;

use crate::{
    files,
    process::{Run, announce, describe},
};

/// The tools' sources and libraries. They are read once, as an edit does not reach a running `dev`.
static TOOLS: LazyLock<u64> = LazyLock::new(|| {
    let sources = [
        "xtask/glue",
        "xtask/shrink",
        "Cargo.lock",
        "package-lock.json",
    ];
    let sources = sources.map(|path| files::list(&files::root().join(path)));
    let contents = sources.iter().flatten().map(|file| fs::read(file).ok());
    files::digest(&contents.collect::<Vec<_>>())
});

/// Runs the passes that turn `wasm` into the folder `out`, unless a stamp there says that the same
/// input, commands and tools made it.
pub fn pack(name: &str, wasm: &Path, mut passes: Vec<Command>, out: &Path) -> Result<()> {
    let commands: Vec<_> = passes.iter().map(describe).collect();
    let digest = files::digest(&(files::read(wasm)?, commands, *TOOLS)).to_string();
    let stamp = out.join(".stamp");
    if fs::read_to_string(&stamp).is_ok_and(|stamped| stamped == digest) {
        return Ok(());
    }
    announce(&format!("Packing the {name}"));
    // A half-made folder must not pass for the last whole one.
    files::write(&stamp, "")?;
    passes.iter_mut().try_for_each(Run::run)?;
    files::write(&stamp, digest)
}
