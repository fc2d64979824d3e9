//! The environment in which every other program runs.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::files;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Variables by which `cargo run` describes this crate. Build scripts that watch them would rerun.
const CARGO_RUN_VARIABLES: [&str; 2] = ["CARGO_PKG_", "CARGO_MANIFEST_"];

#[derive(Clone)]
pub struct Tools {
    path: OsString,
}

impl Tools {
    pub fn from_path() -> Self {
        Self {
            path: env::var_os("PATH").unwrap_or_default(),
        }
    }

    /// Puts `folder` first on the `PATH` of later commands.
    pub fn prefer(&mut self, folder: &Path) -> Result<()> {
        let folders = [folder.to_owned()]
            .into_iter()
            .chain(env::split_paths(&self.path));
        self.path = env::join_paths(folders)
            .with_context(|| format!("cannot put {} on PATH", folder.display()))?;
        Ok(())
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        env::split_paths(&self.path)
            .map(|folder| folder.join(program))
            .find(|file| file.is_file())
    }

    /// A command that runs in the root of the repository.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(files::root())
            .env("PATH", &self.path)
            .env("WRANGLER_SEND_METRICS", "false")
            .env("CLOUDFLARE_CF_FETCH_ENABLED", "false")
            // It names the cargo that started us, which may not be the one in use.
            .env_remove("CARGO");
        for (name, _) in env::vars_os() {
            if CARGO_RUN_VARIABLES
                .iter()
                .any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                command.env_remove(name);
            }
        }
        command
    }

    /// A program of this workspace that cargo has built for this machine.
    pub fn own(&self, program: &str) -> Result<Command> {
        Ok(self.command(files::target()?.join("debug").join(program)))
    }

    /// A command from a line of words that hold no spaces themselves.
    pub fn line(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = self.command(words.next().unwrap_or_default());
        command.args(words);
        command
    }
}
