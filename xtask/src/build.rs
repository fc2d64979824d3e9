//! A whole build: the site and the server.

use anyhow::Result;

use crate::{
    compile::{self, Profile},
    files,
    process::announce,
    site::{Options, Site},
    size,
    tools::Tools,
};

/// Writes `worker/build/` and `dist/`.
pub fn build(tools: &Tools, profile: Profile, options: &Options) -> Result<Site> {
    let parts = compile::site_parts(tools, profile)?;
    compile::server(tools, profile)?;
    let site = Site::assemble(parts, options)?;
    files::mirror(&site.files, &files::root().join("dist"))?;
    announce(&format!("Built dist/ with {}", site.assets));
    Ok(site)
}

/// Makes a release, and fails if it is too large.
pub fn build_within_budget(tools: &Tools, options: &Options) -> Result<()> {
    size::check(tools, &build(tools, Profile::Release, options)?)
}
