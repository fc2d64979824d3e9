//! The passes from cargo's wasm to what ships, skipped while their input is unchanged.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use anyhow::Result;

use crate::{
    files, imports,
    process::{Run, announce, describe},
    split,
};

/// xtask's sources and libraries. They are read once, as an edit does not reach a running `dev`.
static OWN_CODE: LazyLock<u64> = LazyLock::new(|| {
    let sources = ["xtask/src", "Cargo.lock"].map(|path| files::list(&files::root().join(path)));
    let contents = sources.iter().flatten().map(|file| fs::read(file).ok());
    files::digest(&contents.collect::<Vec<_>>())
});

pub enum Pass {
    Run(Command),
    /// A wasm file, and the folder for its parts.
    Split(PathBuf, PathBuf),
    /// A wasm file, and its glue.
    ShortenImports(PathBuf, PathBuf),
}

impl Pass {
    fn describe(&self) -> String {
        match self {
            Pass::Run(command) => describe(command),
            Pass::Split(..) => split::LATER.into(),
            Pass::ShortenImports(..) => "shorten imports".into(),
        }
    }

    fn run(&mut self) -> Result<()> {
        match self {
            Pass::Run(command) => command.run(),
            Pass::Split(wasm, out) => split::split(wasm, out),
            Pass::ShortenImports(wasm, glue) => imports::shorten(wasm, glue),
        }
    }
}

/// Runs the passes that turn `wasm` into the folder `out`, unless a stamp there says that the same
/// input, commands, npm tools and xtask made it.
pub fn pack(name: &str, wasm: &Path, mut passes: Vec<Pass>, out: &Path) -> Result<()> {
    let commands: Vec<_> = passes.iter().map(Pass::describe).collect();
    let npm_tools = files::read(&files::root().join("package-lock.json"))?;
    let digest = files::digest(&(files::read(wasm)?, commands, npm_tools, *OWN_CODE)).to_string();
    let stamp = out.join(".stamp");
    if fs::read_to_string(&stamp).is_ok_and(|stamped| stamped == digest) {
        return Ok(());
    }
    announce(&format!("Packing the {name}"));
    // A half-made folder must not pass for the last whole one.
    files::write(&stamp, "")?;
    passes.iter_mut().try_for_each(Pass::run)?;
    files::write(&stamp, digest)
}
