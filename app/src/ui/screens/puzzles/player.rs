//! What the player has done among the puzzles.

use dioxus::prelude::*;
use rules::Variant;

use crate::{coach::serving::Experience, ui::services::state::PROGRESS};

/// The puzzles that Next has left during this visit, in that order.
pub static PASSED: GlobalSignal<Vec<u32>> = Signal::global(Vec::new);

pub fn experience(variant: Variant) -> Experience {
    let progress = PROGRESS.read();
    Experience::new(&progress.puzzles, &progress.tries, variant)
}
