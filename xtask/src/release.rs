//! Getting a release build to its host.

use anyhow::Result;

use crate::{
    files,
    process::{Run, announce},
    tools::Tools,
};

const NAME: &str = concat!("mancala-", env!("CARGO_PKG_VERSION"));
/// Paths keep their place in the archive, so that `wrangler.toml` holds there unchanged.
const PACKAGED: [&str; 4] = ["dist", "worker/build", "wrangler.toml", "LICENSE"];
/// These go at the archive's top.
const ADDED: [&str; 2] = ["README.md", "deploy.js"];

/// Writes what was last built as a folder and an archive, which need wrangler and no Rust.
pub fn package(tools: &Tools) -> Result<()> {
    let (root, out) = (files::root(), files::target()?.join("package"));
    let folder = out.join(NAME);
    files::remove_folder(&out)?;
    for file in PACKAGED
        .iter()
        .flat_map(|path| files::list(&root.join(path)))
    {
        files::write(&folder.join(file.strip_prefix(&root)?), files::read(&file)?)?;
    }
    for name in ADDED {
        files::write(
            &folder.join(name),
            files::read(&root.join("xtask/package").join(name))?,
        )?;
    }
    let wrangler = tools
        .line("node --print require('wrangler/package.json').version")
        .read()?;
    files::write(
        &folder.join("package.json"),
        manifest(str::from_utf8(&wrangler)?.trim()),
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
    announce(if dry_run {
        "Trying a deploy"
    } else {
        "Deploying"
    });
    let mut deploy = tools.line("node xtask/package/deploy.js");
    deploy.args(dry_run.then_some("--dry-run")).run()
}

fn manifest(wrangler: &str) -> String {
    format!(
        r#"{{
  "name": "mancala",
  "private": true,
  "type": "module",
  "engines": {{ "node": ">=22.19" }},
  "scripts": {{ "dev": "wrangler dev", "deploy": "node deploy.js" }},
  "devDependencies": {{ "wrangler": "{wrangler}" }}
}}
"#
    )
}
