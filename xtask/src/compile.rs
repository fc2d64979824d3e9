//! Turns sources into the parts of the site, and into the server.
//!
//! Cargo decides what to recompile. Each slow step after it is skipped while its input is unchanged.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result};

use crate::{
    files::{self, Tree},
    pack::{Pass, pack},
    process::Run,
    site::{BOOT, LATER_STYLE, Parts, STYLE},
    split,
    tools::{Tools, WASM_TARGET},
};

/// The oldest browsers that have container queries, `dvh` and wasm with SIMD.
const BROWSERS: &str = "chrome108,firefox110,safari16.4";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    Dev,
    Release,
}

/// A crate that becomes wasm and JavaScript glue for the browser.
struct Module {
    /// The stem of the files that wasm-bindgen writes.
    name: &'static str,
    cargo_selection: &'static str,
    cargo_profile: &'static str,
    cargo_output: &'static str,
    /// Instructions to use beyond Rust's default ones.
    wasm_feature: Option<&'static str>,
    bindgen_target: &'static str,
    wasm_opt_passes: &'static str,
    /// Whether a part of it is downloaded later.
    splits: bool,
}

const ENGINE: Module = Module {
    name: "engine",
    cargo_selection: "--package engine-web --lib",
    cargo_profile: "release",
    cargo_output: "engine_web",
    // It speeds up the move ordering.
    wasm_feature: Some("simd128"),
    bindgen_target: "no-modules",
    wasm_opt_passes: "-O3",
    splits: false,
};

impl Profile {
    fn pick<T>(self, dev: T, release: T) -> T {
        match self {
            Self::Dev => dev,
            Self::Release => release,
        }
    }

    /// Where the steps keep their results.
    fn workshop(self) -> Result<PathBuf> {
        Ok(files::target()?
            .join("site")
            .join(self.pick("dev", "release")))
    }

    fn app(self) -> Module {
        Module {
            name: "app",
            cargo_selection: "--package app --bin app",
            cargo_profile: self.pick("dev", "small"),
            cargo_output: "app",
            wasm_feature: None,
            bindgen_target: "web",
            // The first kilobyte of memory is the far end of the stack.
            wasm_opt_passes: "--low-memory-unused -Oz --flatten --rereloop -Oz -Oz",
            splits: self == Self::Release,
        }
    }
}

pub fn site_parts(tools: &Tools, profile: Profile) -> Result<Parts> {
    let app = browser_module(tools, &profile.app(), profile)?;
    let engine = browser_module(tools, &ENGINE, profile)?;
    let prerendered = prerender(tools, profile)?;
    let public = files::root().join("public");

    let minify = |file: PathBuf| esbuild(tools, profile).arg(file).read();
    let bundle_css = |file: PathBuf| {
        esbuild(tools, profile)
            .args(["--bundle", "--external:/icons/*"])
            .arg(file)
            .read()
    };
    // Given on standard input, start.js finds its `./app.js` in the working folder.
    let start = File::open(public.join("start.js")).context("cannot read public/start.js")?;
    let app_script = esbuild(tools, profile)
        .args(["--bundle", "--format=esm", "--sourcefile=start.js"])
        .current_dir(&app)
        .stdin(start)
        .read()?;
    let facts = String::from_utf8(files::read(&prerendered.join("boot-facts.json"))?)?;
    let boot = esbuild(tools, profile)
        .arg("--format=iife")
        .arg(format!("--define:APP={facts}"))
        .arg(public.join(BOOT))
        .read()?;
    let extra_languages =
        String::from_utf8(files::read(&prerendered.join("extra-languages.txt"))?)?;
    let style = [
        bundle_css(public.join("css/style.css"))?,
        minify(prerendered.join("slots.css"))?,
    ]
    .concat();

    let mut assets = Tree::from([
        ("app.js".into(), app_script),
        ("app_bg.wasm".into(), files::read(&app.join("app_bg.wasm"))?),
        (BOOT.into(), boot),
        (STYLE.into(), style),
        (
            LATER_STYLE.into(),
            bundle_css(public.join("css/later.css"))?,
        ),
        ("engine.js".into(), minify(engine.join("engine.js"))?),
        (
            "engine_bg.wasm".into(),
            files::read(&engine.join("engine_bg.wasm"))?,
        ),
        (
            "engine-worker.js".into(),
            minify(public.join("engine-worker.js"))?,
        ),
    ]);
    let data = |name| files::read(&files::root().join("crates/engine/data").join(name));
    let puzzles = [
        data("puzzles.txt")?,
        data("puzzles-avalanche.txt")?,
        data("puzzles-oware.txt")?,
    ];
    assets.insert("puzzles.txt".into(), puzzles.concat());
    for name in ["atlas.txt", "atlas-empty-capture.txt"] {
        assets.insert(name.into(), data(name)?);
    }
    assets.extend(files::read_tree(&prerendered.join("assets"))?);
    if profile.app().splits {
        assets.insert(split::LATER.into(), files::read(&app.join(split::LATER))?);
    }
    Ok(Parts {
        assets,
        pages: files::read_tree(&prerendered.join("pages"))?,
        public: files::read_tree(&public)?,
        extra_languages: extra_languages.split_whitespace().map(Into::into).collect(),
    })
}

/// Writes `worker/build/`.
pub fn server(tools: &Tools, profile: Profile) -> Result<()> {
    // This is the cargo call that worker-build makes. Making it first tells whether the rest is needed.
    let (mut cargo, wasm) = cargo_wasm(
        tools,
        "--package server --lib",
        profile.pick("dev", "release"),
        "server",
    )?;
    cargo.env("WASM_BINDGEN_USE_JS_SYS", "1").run()?;
    let mut command =
        tools.line(profile.pick("worker-build --dev --no-opt", "worker-build --release"));
    command.current_dir(files::root().join("worker"));
    // Without these it downloads its own copies.
    for (variable, program) in [
        ("WASM_BINDGEN_BIN", "wasm-bindgen"),
        ("WASM_OPT_BIN", "wasm-opt"),
        ("ESBUILD_BIN", "esbuild"),
    ] {
        command.env(
            variable,
            tools
                .find(program)
                .with_context(|| format!("{program} is not installed"))?,
        );
    }
    pack(
        "server",
        &wasm,
        vec![Pass::Run(command)],
        &files::root().join("worker/build"),
    )
}

/// Returns the folder that holds the module's wasm and glue.
fn browser_module(tools: &Tools, module: &Module, profile: Profile) -> Result<PathBuf> {
    let Module {
        name,
        bindgen_target,
        ..
    } = module;
    let (mut cargo, wasm) = cargo_wasm(
        tools,
        module.cargo_selection,
        module.cargo_profile,
        module.cargo_output,
    )?;
    if let Some(feature) = module.wasm_feature {
        let flags = format!("target.{WASM_TARGET}.rustflags=['-Ctarget-feature=+{feature}']");
        cargo.arg("--config").arg(flags);
    }
    cargo.run()?;
    let out = profile.workshop()?.join(name);

    let mut bindgen = tools.line(&format!(
        "wasm-bindgen --no-typescript --target {bindgen_target} --out-name {name} --out-dir"
    ));
    bindgen.arg(&out);
    let bound = out.join(format!("{name}_bg.wasm"));
    let (mut passes, mut results) = (Vec::new(), vec![bound.clone()]);
    if module.splits {
        passes.push(Pass::Split(wasm.clone(), out.clone()));
        bindgen
            .arg("--keep-lld-exports")
            .arg(out.join(split::FIRST));
        results.push(out.join(split::LATER));
    } else {
        bindgen.arg(&wasm);
    }
    passes.push(Pass::Run(bindgen));
    if profile == Profile::Release {
        for result in results {
            let mut optimise = tools.line("wasm-opt --strip-debug --strip-producers");
            optimise
                .args(module.wasm_opt_passes.split(' '))
                .arg(&result)
                .arg("-o")
                .arg(&result);
            passes.push(Pass::Run(optimise));
        }
        passes.push(Pass::ShortenImports(bound, out.join(format!("{name}.js"))));
    }
    pack(name, &wasm, passes, &out)?;
    Ok(out)
}

/// A cargo call and the wasm file that it writes. Each has its own call, so that features do not merge.
fn cargo_wasm(
    tools: &Tools,
    selection: &str,
    profile: &str,
    output: &str,
) -> Result<(Command, PathBuf)> {
    let cargo = tools.line(&format!(
        "cargo build {selection} --profile {profile} --target {WASM_TARGET}"
    ));
    let folder = if profile == "dev" { "debug" } else { profile };
    Ok((
        cargo,
        files::target()?
            .join(WASM_TARGET)
            .join(folder)
            .join(format!("{output}.wasm")),
    ))
}

/// Returns the folder that holds what `app::prerender::files` lists.
fn prerender(tools: &Tools, profile: Profile) -> Result<PathBuf> {
    let out = profile.workshop()?.join("prerendered");
    files::remove_folder(&out)?;
    fs::create_dir_all(&out)?;
    tools
        .line("cargo run --package app --bin prerender --")
        .arg(&out)
        .run()?;
    Ok(out)
}

fn esbuild(tools: &Tools, profile: Profile) -> Command {
    let minify = profile.pick("", "--minify");
    tools.line(&format!(
        "esbuild {minify} --target={BROWSERS} --charset=utf8 --log-level=warning"
    ))
}
