//! Asking for memory in a way that can fail.

use std::num::NonZero;

use anyhow::{Context, Result};
use engine::solver::{Config, Solver};
use rules::CaptureRule;

/// It asks for huge pages, with which the solver waits less for its tables.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// # Errors
/// If the system refuses this much memory. The solver's own allocation would abort.
pub fn ensure_room(config: Config) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(config.bytes()).ok();
    // An allocation that nothing looks at may be optimised away.
    std::hint::black_box(probe);
    reserved.with_context(|| {
        format!(
            "the solver's tables need {} MiB, which does not fit in memory",
            config.bytes() >> 20
        )
    })
}

pub fn solver(rule: CaptureRule, config: Config, threads: NonZero<usize>) -> Result<Solver> {
    ensure_room(config)?;
    Ok(Solver::new(rule, config).with_threads(threads))
}
