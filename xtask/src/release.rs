//! Getting a release build to its host.

use anyhow::Result;

use crate::{
    build::build_within_budget,
    files,
    process::{Run, announce},
    site::Options,
    tools::Tools,
};

const NAME: &str = concat!("mancala-", env!("CARGO_PKG_VERSION"));
/// Paths keep their place in the archive, so that `wrangler.toml` holds there unchanged.
const PACKAGED: [&str; 5] = [
    "dist",
    "worker/build/index.js",
    "worker/build/index_bg.wasm",
    "wrangler.toml",
    "LICENSE",
];

/// Builds, and writes an archive that needs wrangler and no Rust.
pub fn package(tools: &Tools, options: &Options) -> Result<()> {
    build_within_budget(tools, options)?;
    let (root, out) = (files::root(), files::target()?.join("package"));
    let folder = out.join(NAME);
    files::remove_folder(&folder)?;
    for file in PACKAGED
        .iter()
        .flat_map(|path| files::list(&root.join(path)))
    {
        files::write(&folder.join(file.strip_prefix(&root)?), files::read(&file)?)?;
    }
    let wrangler = tools
        .line("node --print require('wrangler/package.json').version")
        .read()?;
    files::write(
        &folder.join("README.md"),
        readme(str::from_utf8(&wrangler)?.trim()),
    )?;

    let archive = out.join(format!("{NAME}.tar.gz"));
    tools
        .line("tar -czf")
        .arg(&archive)
        .arg(NAME)
        .current_dir(&out)
        .run()?;
    announce(&format!("Wrote {}", archive.display()));
    Ok(())
}

/// Publishes what was last built. Wrangler asks for a login if it has none; a dry run needs none.
pub fn deploy(tools: &Tools, dry_run: bool) -> Result<()> {
    let line = if dry_run {
        "wrangler deploy --dry-run"
    } else {
        "wrangler deploy"
    };
    announce(line);
    tools.line(line).run()
}

fn readme(wrangler: &str) -> String {
    format!(
        "# Mancala\n\n\
         The built app (`dist/`) and its server (`worker/build/`). With Node installed, run here:\n\n    \
         npx wrangler@{wrangler} dev       # play at http://localhost:8787\n    \
         npx wrangler@{wrangler} deploy    # publish to your Cloudflare account\n\n\
         `dist/` alone, at the root of any static host, gives everything but online play.\n"
    )
}
