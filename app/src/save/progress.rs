//! What the player has learnt and solved.

use std::{collections::HashSet, hash::Hash};

use rules::Variant;
use serde::{Deserialize, Serialize};

use super::format::{Fault, Saved};
use crate::play::prizes::Deeds;

/// Far more puzzles or days than a player can have, and few enough to merge at once.
const MOST_PROGRESS: usize = 20_000;

/// A tablet that a whole class shares would fill any list of homework, so its oldest lines go.
const MOST_HOMEWORK: usize = 5_000;

/// Apart from old homework it only ever grows, so two copies merge without conflict.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub lesson_offered: bool,
    /// The default game's.
    pub lesson_done: bool,
    /// The names of the other games whose lessons are done.
    pub lessons: Vec<String>,
    /// The ids of the solved puzzles.
    pub puzzles: Vec<String>,
    /// A line for the first try at each puzzle, from which the rating follows.
    pub tries: Vec<String>,
    /// A line for each wrong move, hint and solution in homework.
    pub homework: Vec<String>,
    /// The days, counted from 1970, whose daily puzzle was solved.
    pub days: Vec<u32>,
    /// Whether a table has asked for the player's name.
    pub name_asked: bool,
}

#[derive(Serialize, Deserialize)]
pub struct StoredProgress {
    pub version: u32,
    lesson_offered: bool,
    lesson_done: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lessons: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tries: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    homework: Vec<String>,
    puzzles: Vec<String>,
    days: Vec<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    name_asked: bool,
}

impl Progress {
    pub fn is_lesson_done(&self, variant: Variant) -> bool {
        match variant {
            _ if variant.is_default() => self.lesson_done,
            other => self.lessons.iter().any(|name| name == other.name()),
        }
    }

    pub fn finish_lesson(&mut self, variant: Variant) {
        match variant {
            _ if variant.is_default() => self.lesson_done = true,
            other => unite(&mut self.lessons, &[other.name().into()]),
        }
    }

    /// What counts towards prizes. The wins are in the history.
    pub fn deeds(&self) -> Deeds {
        let is_learnt = |game: &&Variant| !game.is_default() && self.is_lesson_done(**game);
        Deeds {
            beaten: None,
            days: self.days.len(),
            lessons: Variant::ALL.iter().filter(is_learnt).count(),
        }
    }

    pub fn merge(&mut self, other: &Progress) {
        self.lesson_offered |= other.lesson_offered;
        self.name_asked |= other.name_asked;
        self.lesson_done |= other.lesson_done;
        unite(&mut self.lessons, &other.lessons);
        unite(&mut self.puzzles, &other.puzzles);
        unite(&mut self.tries, &other.tries);
        unite(&mut self.homework, &other.homework);
        (self.homework).drain(..self.homework.len().saturating_sub(MOST_HOMEWORK));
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
            lessons: self.lessons.clone(),
            tries: self.tries.clone(),
            homework: self.homework.clone(),
            puzzles: self.puzzles.clone(),
            days: self.days.clone(),
            name_asked: self.name_asked,
        }
    }

    fn restore(stored: StoredProgress) -> Result<Progress, Fault> {
        if stored
            .puzzles
            .len()
            .max(stored.days.len())
            .max(stored.lessons.len())
            .max(stored.tries.len())
            .max(stored.homework.len())
            > MOST_PROGRESS
        {
            return Err(Fault::Field("progress"));
        }
        Ok(Progress {
            lesson_offered: stored.lesson_offered,
            lesson_done: stored.lesson_done,
            lessons: stored.lessons,
            tries: stored.tries,
            homework: stored.homework,
            puzzles: stored.puzzles,
            days: stored.days,
            name_asked: stored.name_asked,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_amount_of_homework_leaves_progress_readable_with_its_latest_lines() {
        let mut all = Progress::default();
        all.merge(&Progress {
            homework: (0..=MOST_PROGRESS).map(|line| line.to_string()).collect(),
            ..Progress::default()
        });
        let read = Progress::restore(all.store()).unwrap();
        assert_eq!(read.homework.last(), Some(&MOST_PROGRESS.to_string()));
    }

    #[test]
    fn fault_62_each_games_lesson_is_remembered_by_itself_and_through_a_merge() {
        let mut all = Progress::default();
        for variant in Variant::ALL {
            let mut one = Progress::default();
            one.finish_lesson(variant);
            let text = serde_json::to_string(&one.store()).unwrap();
            let read = Progress::restore(serde_json::from_str(&text).unwrap()).unwrap();
            for other in Variant::ALL {
                assert_eq!(read.is_lesson_done(other), other == variant);
            }
            all.merge(&read);
        }
        assert!(
            Variant::ALL
                .iter()
                .all(|&variant| all.is_lesson_done(variant))
        );
    }
}
