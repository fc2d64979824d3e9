//! A whole build: the site and the server.

use anyhow::Result;

use crate::{
    compile, files,
    process::announce,
    site::{Options, Site},
    size,
    tools::Tools,
    wasm::{self, Profile},
};

/// Writes `worker/build/` and `dist/`.
pub fn build(tools: &Tools, profile: Profile, options: &Options) -> Result<Site> {
    wasm::programs(tools, profile)?;
    build_with_programs(tools, profile, options)
}

/// The same, once the build's own programs are compiled.
pub fn build_with_programs(tools: &Tools, profile: Profile, options: &Options) -> Result<Site> {
    let modules = wasm::modules(tools, profile)?;
    let parts = compile::site_parts(tools, profile, &modules)?;
    let server = compile::server(tools, profile, &modules.server)?;
    files::mirror(&server, &files::root().join("worker/build"))?;
    let site = Site::assemble(parts, options)?;
    files::mirror(&site.files, &files::root().join("dist"))?;
    announce(&format!("Built dist/ with {}", site.assets));
    Ok(site)
}

/// Makes a release, and fails if it is too large.
pub fn build_within_budget(tools: &Tools, options: &Options) -> Result<()> {
    size::check(tools, &build(tools, Profile::Release, options)?)
}
