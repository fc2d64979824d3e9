//! Serves the app with wrangler, and rebuilds it when a source changes.

use std::{
    net::TcpListener,
    path::PathBuf,
    process::Stdio,
    thread,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result, bail};

use crate::{
    build::{build, build_with_programs},
    files,
    origin::Origin,
    process::{Run, announce},
    setup,
    site::Options,
    tools::Tools,
    wasm::Profile,
};

const HOST: &str = "127.0.0.1";
const SOURCES: [&str; 7] = [
    "app",
    "crates",
    "public",
    "worker/src",
    "worker/entry.js",
    "worker/Cargo.toml",
    "Cargo.toml",
];
const POLL: Duration = Duration::from_millis(200);

pub fn serve(port: u16, origin: Origin) -> Result<()> {
    // Said now, rather than after a first build of several minutes.
    TcpListener::bind((HOST, port))
        .with_context(|| format!("cannot serve on port {port}; choose another with --port"))?;
    let tools = setup::toolchain()?;
    let options = Options {
        origin,
        network_first: true,
    };
    let mut built = sources();
    build(&tools, Profile::Dev, &options)?;

    announce(&format!("Starting http://{HOST}:{port}; Ctrl-C stops it"));
    let mut wrangler = tools.line(&format!(
        "wrangler dev --ip {HOST} --port {port} --inspector-port 0"
    ));
    let mut wrangler = wrangler.stdin(Stdio::null()).start()?;
    loop {
        thread::sleep(POLL);
        if let Some(status) = wrangler.try_wait()? {
            bail!("wrangler has stopped ({status})");
        }
        let current = sources();
        if current != built {
            let mut changed = current.iter().filter(|source| !built.contains(source));
            let is_code = |(_, file): &Source| file.extension().is_some_and(|kind| kind == "rs");
            let is_code_alone = changed.all(is_code);
            built = current;
            if let Err(error) = rebuild(&tools, &options, is_code_alone) {
                eprintln!("error: {error:#}\nThe last good build is still served.");
            }
        }
    }
}

/// New code is served at once, under the pages as they were last prerendered, and the new pages follow.
/// That needs the strings to be unchanged, since the prerender writes them too.
fn rebuild(tools: &Tools, options: &Options, is_code_alone: bool) -> Result<()> {
    let start = Instant::now();
    let tell = || {
        announce(&format!(
            "Rebuilt in {:.1?}; reload the page",
            start.elapsed()
        ))
    };
    let mut served = None;
    if is_code_alone {
        served = Some(build_with_programs(tools, Profile::Dev, options)?.assets);
        tell();
    }
    if served != Some(build(tools, Profile::Dev, options)?.assets) {
        tell();
    }
    Ok(())
}

/// A file, with the time of its last change.
type Source = (Option<SystemTime>, PathBuf);

fn sources() -> Vec<Source> {
    let files = SOURCES
        .iter()
        .flat_map(|source| files::list(&files::root().join(source)));
    files
        .map(|file| {
            (
                file.metadata().and_then(|about| about.modified()).ok(),
                file,
            )
        })
        .collect()
}
