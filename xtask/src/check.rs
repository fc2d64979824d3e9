//! Lints and tests, the quickest first.

use anyhow::Result;

use crate::{
    build::build_within_budget,
    process::{Run, announce},
    release, setup,
    site::Options,
    tools::{Tools, WASM_TARGET},
};

pub fn everything(options: &Options) -> Result<()> {
    let tools = setup::toolchain()?;
    let chromium = setup::browser(&tools)?;
    lint(&tools)?;
    step(&tools, "cargo test --workspace")?;
    build_within_budget(&tools, options)?;
    release::deploy(&tools, true)?;
    release::package(&tools)?;
    announce("playwright test");
    // With BASE_URL, the tests would try some other build than this one.
    tools
        .line("playwright test")
        .env("CHROMIUM", chromium)
        .env_remove("BASE_URL")
        .run()?;
    announce("All checks passed");
    Ok(())
}

pub fn lint(tools: &Tools) -> Result<()> {
    let wasm_packages = "--package app --package engine-web --package server";
    [
        "cargo fmt --all --check",
        "eslint --max-warnings 0",
        "tsc --project tsconfig.json",
        "tsc --project tsconfig.workers.json",
        "tsc --project xtask/tsconfig.json",
        "cargo clippy --workspace --all-targets -- -D warnings",
        &format!("cargo clippy {wasm_packages} --target {WASM_TARGET} -- -D warnings"),
    ]
    .iter()
    .try_for_each(|line| step(tools, line))
}

fn step(tools: &Tools, line: &str) -> Result<()> {
    announce(line);
    tools.line(line).run()
}
