//! What the player has learnt and solved.

use std::{collections::HashSet, hash::Hash};

use serde::{Deserialize, Serialize};

use super::format::{Fault, Saved};

/// Far more puzzles or days than a player can have, and few enough to merge at once.
const MOST_PROGRESS: usize = 20_000;

/// Only ever grows, so two copies merge without conflict.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub lesson_offered: bool,
    pub lesson_done: bool,
    /// The ids of the solved puzzles.
    pub puzzles: Vec<String>,
    /// The days, counted from 1970, whose daily puzzle was solved.
    pub days: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredProgress {
    pub version: u32,
    lesson_offered: bool,
    lesson_done: bool,
    puzzles: Vec<String>,
    days: Vec<u32>,
}

impl Progress {
    pub fn merge(&mut self, other: &Progress) {
        self.lesson_offered |= other.lesson_offered;
        self.lesson_done |= other.lesson_done;
        unite(&mut self.puzzles, &other.puzzles);
        unite(&mut self.days, &other.days);
    }
}

fn unite<T: Clone + Eq + Hash>(items: &mut Vec<T>, more: &[T]) {
    let mut known: HashSet<T> = items.iter().cloned().collect();
    items.extend(
        more.iter()
            .filter(|&item| known.insert(item.clone()))
            .cloned(),
    );
}

impl Saved for Progress {
    type Stored = StoredProgress;
    const NEWEST: u32 = 1;

    fn store(&self) -> StoredProgress {
        StoredProgress {
            version: 1,
            lesson_offered: self.lesson_offered,
            lesson_done: self.lesson_done,
            puzzles: self.puzzles.clone(),
            days: self.days.clone(),
        }
    }

    fn restore(stored: StoredProgress) -> Result<Progress, Fault> {
        if stored.puzzles.len().max(stored.days.len()) > MOST_PROGRESS {
            return Err(Fault::Field("progress"));
        }
        Ok(Progress {
            lesson_offered: stored.lesson_offered,
            lesson_done: stored.lesson_done,
            puzzles: stored.puzzles,
            days: stored.days,
        })
    }
}
