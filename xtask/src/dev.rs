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
    build::build,
    files,
    origin::Origin,
    process::{Run, announce},
    setup,
    site::Options,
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
            built = current;
            let start = Instant::now();
            match build(&tools, Profile::Dev, &options) {
                Ok(_) => announce(&format!(
                    "Rebuilt in {:.1?}; reload the page",
                    start.elapsed()
                )),
                Err(error) => eprintln!("error: {error:#}\nThe last good build is still served."),
            }
        }
    }
}

fn sources() -> Vec<(Option<SystemTime>, PathBuf)> {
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
