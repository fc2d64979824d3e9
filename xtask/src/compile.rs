//! Turns the wasm modules and the other sources into the parts of the site, and into the server.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{
    files::{self, Tree},
    parts::{self, PARTS},
    process::Run,
    site::{BOOT, INVITE_STYLE, LATER_STYLE, Parts, STYLE},
    tools::Tools,
    wasm::{Modules, Profile},
};

/// The oldest browsers that have container queries, `dvh` and wasm with SIMD. The styles also use `:has()`,
/// which esbuild cannot rewrite, so the app needs Firefox 121.
const BROWSERS: &str = "chrome108,firefox110,safari16.4";
const SERVER_WASM: &str = "server_bg.wasm";

pub fn site_parts(tools: &Tools, profile: Profile, modules: &Modules) -> Result<Parts> {
    let Modules { app, engine, .. } = modules;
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
        // The glue imports the parts' one loader once for each of them.
        .arg("--log-override:duplicate-object-key=silent")
        .current_dir(app)
        .stdin(start)
        .read()?;
    let facts = String::from_utf8(files::read(&prerendered.join("boot-facts.json"))?)?;
    let boot = esbuild(tools, profile)
        .arg("--format=iife")
        .arg(format!("--define:APP={facts}"))
        .arg(public.join(BOOT))
        .read()?;
    let listed = |name| -> Result<Vec<String>> {
        let list = String::from_utf8(files::read(&prerendered.join(name))?)?;
        Ok(list.split_whitespace().map(Into::into).collect())
    };
    let style = [
        bundle_css(public.join("css/style.css"))?,
        minify(prerendered.join("slots.css"))?,
    ]
    .concat();
    let sheet = |name| bundle_css(public.join("css").join(name));

    let mut assets = Tree::from([
        ("app.js".into(), app_script),
        ("app_bg.wasm".into(), files::read(&app.join("app_bg.wasm"))?),
        (BOOT.into(), boot),
        (STYLE.into(), style),
        (LATER_STYLE.into(), sheet(LATER_STYLE)?),
        (INVITE_STYLE.into(), sheet(INVITE_STYLE)?),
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
    assets.extend(data(files::read_tree(
        &files::root().join("crates/engine/data"),
    )?));
    assets.extend(files::read_tree(&prerendered.join("assets"))?);
    let mut extra_data = listed("extra-data.txt")?;
    for name in files::read_tree(&public.join("css/prizes"))?.into_keys() {
        let style = bundle_css(public.join("css/prizes").join(&name))?;
        assets.insert(format!("data/prize-{name}"), style);
        extra_data.push(format!("prize-{name}"));
    }
    if profile == Profile::Release {
        for name in PARTS.into_iter().flat_map(parts::wasm_files) {
            let wasm = files::read(&app.join(&name))?;
            assets.insert(name, wasm);
        }
    }
    Ok(Parts {
        assets,
        pages: files::read_tree(&prerendered.join("pages"))?,
        public: files::read_tree(&public)?,
        extra_languages: listed("extra-languages.txt")?,
        extra_data,
    })
}

/// The folder that the engine and the puzzles fetch from. The fair starts are compiled into the page.
fn data(files: Tree) -> Tree {
    let fetched = files.into_iter().filter(|(name, _)| name != "fair.txt");
    (fetched.map(|(name, content)| (format!("data/{name}"), content))).collect()
}

/// What goes in `worker/build/`, from the folder of the server's module.
pub fn server(tools: &Tools, profile: Profile, module: &Path) -> Result<Tree> {
    let entry = files::root().join("worker/entry.js");
    let script = tools
        .line("esbuild --bundle --format=esm --sourcefile=entry.js --log-level=warning")
        .arg(format!("--external:./{SERVER_WASM}"))
        .args(profile.pick(None, Some("--minify")))
        .current_dir(module)
        .stdin(File::open(entry).context("cannot read worker/entry.js")?)
        .read()?;
    // For a plain import, workerd gives the module that the glue asks for as a source import.
    let script = String::from_utf8(script)?.replace("import source ", "import ");
    Ok(Tree::from([
        ("index.js".into(), script.into()),
        (SERVER_WASM.into(), files::read(&module.join(SERVER_WASM))?),
    ]))
}

/// Returns the folder that holds what `app::prerender::files` lists.
fn prerender(tools: &Tools, profile: Profile) -> Result<PathBuf> {
    let out = profile.workshop()?.join("prerendered");
    files::remove_folder(&out)?;
    fs::create_dir_all(&out)?;
    tools.own("prerender")?.arg(&out).run()?;
    Ok(out)
}

fn esbuild(tools: &Tools, profile: Profile) -> Command {
    let minify = profile.pick("", "--minify");
    tools.line(&format!(
        "esbuild {minify} --target={BROWSERS} --charset=utf8 --log-level=warning"
    ))
}
