//! From Rust to the three wasm modules, each with its JavaScript glue.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result};

use crate::{
    files,
    pack::pack,
    parts::{self, PARTS},
    process::{Run, announce},
    tools::{Tools, WASM_TARGET},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Dev,
    Release,
}

/// The folders that hold each module's wasm and glue.
pub struct Modules {
    pub app: PathBuf,
    pub engine: PathBuf,
    pub server: PathBuf,
}

struct Module {
    /// The stem of its wasm and glue.
    name: &'static str,
    cargo_selection: &'static str,
    cargo_output: &'static str,
    release_profile: &'static str,
    /// What a release passes to the compiler for every crate of the module.
    rustflag: Option<&'static str>,
    wasm_opt_passes: &'static str,
}

/// It speeds up the engine's move ordering. The server has it too: the two share a profile, so with
/// different flags each would make cargo compile the other's libraries again.
const SIMD: &str = "-Ctarget-feature=+simd128";

/// Cargo's settings for the quickest way from an edit to the page.
const QUICK_REBUILD: [&str; 3] = [
    // With debug assertions, Dioxus's macros write code for its own hot reloading.
    "profile.dev.package.app.debug-assertions=false",
    // This nearly halves the wasm, all of which wasm-bindgen reads after each edit.
    "profile.dev.package.app.opt-level=1",
    // Otherwise that would be optimised again as a whole.
    "profile.dev.lto='off'",
];

const APP: Module = Module {
    name: "app",
    cargo_selection: "--package app --bin app --features split",
    cargo_output: "app",
    release_profile: "small",
    rustflag: None,
    // The first kilobyte of memory is the far end of the stack. Like functions compress better when
    // they lie side by side, neither merged nor inlined, than wasm-opt can shrink them.
    wasm_opt_passes: "--low-memory-unused --skip-pass=merge-similar-functions \
        --one-caller-inline-max-function-size 60 -Oz --flatten --rereloop -Oz -Oz \
        --reorder-functions-by-name --strip-debug --strip-target-features",
};

const ENGINE: Module = Module {
    name: "engine",
    cargo_selection: "--package engine-web --lib",
    cargo_output: "engine_web",
    release_profile: "release",
    rustflag: Some(SIMD),
    // As for the app, the other passes make it compress better.
    wasm_opt_passes: "--low-memory-unused --one-caller-inline-max-function-size 60 -O3 \
        --reorder-functions-by-name --strip-debug --strip-target-features",
};

const SERVER: Module = Module {
    name: "server",
    cargo_selection: "--package server --lib",
    cargo_output: "server",
    release_profile: "release",
    rustflag: Some(SIMD),
    // The glue catches panics, and names make their stacks readable.
    wasm_opt_passes: "--enable-exception-handling --debuginfo -O3",
};

impl Profile {
    pub fn pick<T>(self, dev: T, release: T) -> T {
        match self {
            Self::Dev => dev,
            Self::Release => release,
        }
    }

    /// Where the steps keep their results.
    pub fn workshop(self) -> Result<PathBuf> {
        Ok(files::target()?
            .join("site")
            .join(self.pick("dev", "release")))
    }
}

/// Compiles `prerender` and the other programs that a build runs through [`Tools::own`].
pub fn programs(tools: &Tools, profile: Profile) -> Result<()> {
    announce("Compiling the build's own programs");
    let always = "--package app --bin prerender --package glue --bin glue";
    tools.line(&format!("cargo build {always}")).run()?;
    match profile {
        Profile::Dev => Ok(()),
        Profile::Release => tools.line("cargo build --package shrink").run(),
    }
}

pub fn modules(tools: &Tools, profile: Profile) -> Result<Modules> {
    if profile == Profile::Dev {
        // One call compiles the libraries that they share once.
        announce("Compiling the app, the engine and the server");
        let packages = "--package app --package engine-web --package server";
        cargo(tools, &format!("{packages} --lib --bin app"), "dev")
            .args(QUICK_REBUILD.map(|setting| format!("--config={setting}")))
            .run()?;
    }
    let make = |module: Module| match profile {
        Profile::Dev => module.pack_for_dev(tools),
        Profile::Release => module.make_release(tools),
    };
    Ok(Modules {
        app: make(APP)?,
        engine: make(ENGINE)?,
        server: make(SERVER)?,
    })
}

impl Module {
    fn pack_for_dev(&self, tools: &Tools) -> Result<PathBuf> {
        let (wasm, out) = (
            self.wasm("debug")?,
            Profile::Dev.workshop()?.join(self.name),
        );
        let mut glue = tools.own("glue")?;
        glue.arg(self.name).args([&wasm, &out]);
        pack(self.name, &wasm, vec![glue], &out)?;
        Ok(out)
    }

    /// Each module has its own cargo call, so that no other's features add to its size.
    fn make_release(&self, tools: &Tools) -> Result<PathBuf> {
        let name = self.name;
        announce(&format!("Compiling the {name}"));
        let mut cargo = cargo(tools, self.cargo_selection, self.release_profile);
        let mut flags = without_local_paths()?;
        flags.extend(self.rustflag.map(String::from));
        let flags = format!("target.{WASM_TARGET}.rustflags={flags:?}");
        cargo.arg("--config").arg(flags).run()?;

        let wasm = self.wasm(self.release_profile)?;
        let out = Profile::Release.workshop()?.join(name);
        let own = |program, first: &str, paths: [&PathBuf; 2]| -> Result<Command> {
            let mut command = tools.own(program)?;
            command.arg(first).args(paths);
            Ok(command)
        };
        let bound = out.join(format!("{name}_bg.wasm"));
        let (mut passes, mut results) = (Vec::new(), vec![bound.clone()]);
        if name == APP.name {
            let first = out.join("first.wasm");
            let mut split = own("shrink", "split", [&wasm, &first])?;
            split.args(PARTS);
            passes.push(split);
            passes.push(own("glue", name, [&first, &out])?);
            results.extend(
                PARTS
                    .into_iter()
                    .flat_map(parts::wasm_files)
                    .map(|file| out.join(file)),
            );
        } else {
            passes.push(own("glue", name, [&wasm, &out])?);
        }
        for result in results {
            let mut optimise = tools.line("wasm-opt --strip-dwarf --strip-producers");
            optimise.args(self.wasm_opt_passes.split(' '));
            optimise.arg(&result).arg("-o").arg(&result);
            passes.push(optimise);
        }
        if name != SERVER.name {
            passes.push(own(
                "shrink",
                "imports",
                [&bound, &out.join(format!("{name}.js"))],
            )?);
        }
        pack(name, &wasm, passes, &out)?;
        Ok(out)
    }

    /// The file that cargo writes in this folder of its own.
    fn wasm(&self, folder: &str) -> Result<PathBuf> {
        let file = format!("{WASM_TARGET}/{folder}/{}.wasm", self.cargo_output);
        Ok(files::target()?.join(file))
    }
}

/// The flags by which a panic names a library's file as `serde-1.0.0/src/lib.rs`, and not by its
/// place on the machine that built it.
fn without_local_paths() -> Result<Vec<String>> {
    let cargo_home = (env::var_os("CARGO_HOME").map(PathBuf::from))
        .or_else(|| Some(env::home_dir()?.join(".cargo")))
        .context("cannot find cargo's home folder")?;
    let registries = fs::read_dir(cargo_home.join("registry/src"));
    let mut folders = vec![files::root()];
    for registry in registries.context("cannot list cargo's registries")? {
        folders.push(registry?.path());
    }
    folders.sort();
    let flag = |folder: &PathBuf| format!("--remap-path-prefix={}=", folder.display());
    Ok(folders.iter().map(flag).collect())
}

fn cargo(tools: &Tools, selection: &str, profile: &str) -> Command {
    tools.line(&format!(
        "cargo build {selection} --profile {profile} --target {WASM_TARGET}"
    ))
}
