//! Lints and tests, the quickest first.

use std::{panic::resume_unwind, thread};

use anyhow::Result;

use crate::{
    build::build_with_programs,
    process::{Run, announce},
    release, setup,
    site::Options,
    size,
    tools::{Tools, WASM_TARGET},
    wasm::Profile,
};

pub fn everything(options: &Options) -> Result<()> {
    let tools = setup::toolchain()?;
    let chromium = setup::browser(&tools)?;
    lint(&tools)?;
    // Compiled with the tests, the build's own programs share all their libraries.
    step(
        &tools,
        "cargo build --workspace --profile test --bins --tests",
    )?;
    // Most of a release is made on one core, so the tests run beside it.
    let (tested, built) = thread::scope(|scope| {
        let tests = scope.spawn(|| step(&tools, "cargo test --workspace --quiet"));
        let built = build_with_programs(&tools, Profile::Release, options);
        (tests.join(), built)
    });
    tested.unwrap_or_else(|panic| resume_unwind(panic))?;
    size::check(&tools, &built?)?;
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
