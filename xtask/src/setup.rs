//! Finds or installs the tools. What is on `PATH` is used when it is enough; the rest goes in the
//! user's cache folder, by version, where other clones find it.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use crate::{
    files,
    process::{self, Run, announce},
    tools::{Tools, WASM_TARGET},
};

const CONDA_RUST: &str = "1.96";
const CONDA_NODE: &str = "24";
/// The oldest Node that runs wrangler.
const MINIMUM_NODE: (u32, u32) = (22, 19);
const CHROMIUM_NAMES: [&str; 4] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
];

/// Rust with the wasm target, Node, and the npm packages. From here on, a stop signal ends them.
pub fn toolchain() -> Result<Tools> {
    process::stop_children_on_signal()?;
    let mut tools = Tools::from_path();
    if !has_wasm_target(&tools) || !has_node(&tools) {
        install_rust_and_node(&mut tools)?;
    }
    install_npm_packages(&tools)?;
    tools.prefer(&files::root().join("node_modules/.bin"))?;
    Ok(tools)
}

/// Finds or installs Chromium and fonts for Hindi and Tamil, and returns the browser's path.
pub fn browser(tools: &Tools) -> Result<PathBuf> {
    let chromium = || {
        let chosen = env::var_os("CHROMIUM").map(PathBuf::from);
        chosen.or_else(|| CHROMIUM_NAMES.iter().find_map(|name| tools.find(name)))
    };
    // Other systems come with such fonts.
    let has_fonts = !cfg!(target_os = "linux")
        || ["hi", "ta"].iter().all(|code| {
            let fonts = tools.line(&format!("fc-list :lang={code}")).probe();
            fonts.is_some_and(|fonts| !fonts.is_empty())
        });
    // The tests do without a browser that is missing, so these are installed only where that is free.
    let wants = |program| tools.find(program).is_none() && can_install(tools) && is_debian();
    let needs = [
        (chromium().is_none(), "chromium"),
        (!has_fonts, "fontconfig fonts-noto-core"),
        (wants("chromium-headless-shell"), "chromium-headless-shell"),
        (wants("firefox-esr"), "firefox-esr"),
        (wants("WebKitWebDriver"), "webkit2gtk-driver"),
        (wants("xvfb-run"), "xvfb xauth"),
    ];
    let missing: Vec<_> = needs
        .iter()
        .filter_map(|&(lacks, packages)| lacks.then_some(packages))
        .collect();
    if !missing.is_empty() {
        apt_install(tools, &missing.join(" "))?;
    }
    let chromium = chromium().context("Chromium is not on PATH; set CHROMIUM to its path")?;
    ensure!(
        chromium.is_file(),
        "CHROMIUM is {}, which is not a file",
        chromium.display()
    );
    Ok(chromium)
}

fn can_install(tools: &Tools) -> bool {
    tools.line("id -u").probe().as_deref() == Some("0") && tools.find("apt-get").is_some()
}

/// Its derivatives give the other browsers other names.
fn is_debian() -> bool {
    let release = std::fs::read_to_string("/etc/os-release");
    release.is_ok_and(|release| release.lines().any(|line| line == "ID=debian"))
}

fn apt_install(tools: &Tools, packages: &str) -> Result<()> {
    ensure!(
        can_install(tools),
        "the browser tests need Chromium, and fonts for Hindi and Tamil. On Debian, run\n\n    \
         sudo apt-get install {packages}\n\nor set CHROMIUM to the path of a Chrome that you have."
    );
    announce(&format!("Installing {packages}"));
    tools.line("apt-get update -qq").run()?;
    let mut install = tools.line(&format!(
        "apt-get install -qq --no-install-recommends {packages}"
    ));
    install.env("DEBIAN_FRONTEND", "noninteractive").run()
}

fn cache() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|folder| folder.is_absolute());
    let cache = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache
        .context("there is no home folder to keep tools in; set XDG_CACHE_HOME")?
        .join("mancala"))
}

fn has_wasm_target(tools: &Tools) -> bool {
    let libraries = tools
        .line(&format!(
            "rustc --print target-libdir --target {WASM_TARGET}"
        ))
        .probe();
    libraries.is_some_and(|folder| Path::new(&folder).is_dir())
}

fn has_node(tools: &Tools) -> bool {
    tools
        .line("node --version")
        .probe()
        .and_then(|text| node_version(&text))
        >= Some(MINIMUM_NODE)
}

fn node_version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.strip_prefix('v')?.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

fn install_rust_and_node(tools: &mut Tools) -> Result<()> {
    let prefix = cache()?.join(format!("rust-{CONDA_RUST}-node-{CONDA_NODE}"));
    let mut conda = tools.clone();
    conda.prefer(&prefix.join("bin"))?;
    if has_wasm_target(&conda) && has_node(&conda) {
        *tools = conda;
    } else if tools.find("micromamba").is_some() {
        announce(&format!(
            "Installing Rust {CONDA_RUST} and Node {CONDA_NODE} in {}",
            prefix.display()
        ));
        // Whatever is there was left by an interrupted install.
        files::remove_folder(&prefix)?;
        let packages =
            format!("rust={CONDA_RUST} rust-std-{WASM_TARGET}={CONDA_RUST} nodejs={CONDA_NODE}");
        tools
            .line(&format!(
                "micromamba create --yes --quiet -c conda-forge {packages} --prefix"
            ))
            .arg(&prefix)
            .run()?;
        *tools = conda;
    } else if !has_wasm_target(tools) && tools.find("rustup").is_some() {
        announce("Adding Rust's wasm target");
        if let Err(error) = tools
            .line(&format!("rustup target add {WASM_TARGET}"))
            .run()
        {
            eprintln!("warning: {error}");
        }
    }

    let mut missing = String::new();
    if !has_wasm_target(tools) {
        missing += &format!("\n  - Rust's wasm target: rustup target add {WASM_TARGET}");
    }
    if !has_node(tools) {
        let (major, minor) = MINIMUM_NODE;
        missing += &format!(
            "\n  - Node {major}.{minor} or later: from nodejs.org, or nvm install {CONDA_NODE}"
        );
    }
    if !missing.is_empty() {
        bail!("install these, or install micromamba, which lets this command do it:{missing}");
    }
    Ok(())
}

fn install_npm_packages(tools: &Tools) -> Result<()> {
    let modules = files::root().join("node_modules");
    // A link shares another clone's packages, which are not ours to replace.
    if modules.is_symlink() {
        ensure!(
            modules.is_dir(),
            "node_modules is a link to nothing; remove it"
        );
        return Ok(());
    }
    let wanted = files::read(&files::root().join("package-lock.json"))?;
    let installed = modules.join(".installed-lock.json");
    if fs::read(&installed).ok().as_ref() != Some(&wanted) {
        announce("Installing npm packages");
        tools.line("npm ci --include=dev").run()?;
        files::write(&installed, wanted)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compares_node_versions_as_numbers() {
        for (text, is_enough) in [
            ("v20.20.2", false),
            ("v22.9.0", false),
            ("v22.19.0", true),
            ("v24.1.0", true),
            ("", false),
        ] {
            assert_eq!(
                node_version(text) >= Some(MINIMUM_NODE),
                is_enough,
                "{text}"
            );
        }
    }
}
