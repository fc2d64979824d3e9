//! The steps from cargo's wasm to what ships, skipped while their input is unchanged.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::{
    files, imports,
    process::{Run, announce, describe},
    split, trim,
};

pub enum Step {
    Run(Command),
    /// A wasm file, and the folder for its parts.
    Split(PathBuf, PathBuf),
    Trim(PathBuf),
    /// A wasm file, and its glue.
    ShortenImports(PathBuf, PathBuf),
}

impl Step {
    fn describe(&self) -> String {
        match self {
            Step::Run(command) => describe(command),
            Step::Split(..) => split::LATER.into(),
            Step::ShortenImports(..) => "shorten imports".into(),
            Step::Trim(_) => trim::UNUSED.join(" "),
        }
    }

    fn run(&mut self) -> Result<()> {
        match self {
            Step::Run(command) => command.run(),
            Step::Split(wasm, out) => split::split(wasm, out),
            Step::ShortenImports(wasm, glue) => imports::shorten(wasm, glue),
            Step::Trim(wasm) => trim::trim(wasm),
        }
    }
}

/// Runs the steps that turn `wasm` into the folder `out`, unless a stamp there says that the same
/// input, commands and npm tools made it.
pub fn pack(name: &str, wasm: &Path, mut steps: Vec<Step>, out: &Path) -> Result<()> {
    let commands: Vec<_> = steps.iter().map(Step::describe).collect();
    let npm_tools = files::read(&files::root().join("package-lock.json"))?;
    let digest = files::digest(&(files::read(wasm)?, commands, npm_tools)).to_string();
    let stamp = out.join(".stamp");
    if fs::read_to_string(&stamp).is_ok_and(|stamped| stamped == digest) {
        return Ok(());
    }
    announce(&format!("Packing the {name}"));
    // A half-made folder must not pass for the last whole one.
    files::write(&stamp, "")?;
    steps.iter_mut().try_for_each(Step::run)?;
    files::write(&stamp, digest)
}
