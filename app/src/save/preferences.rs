//! What the player has chosen and learnt.

use std::{collections::HashSet, hash::Hash};

use engine::Level;

use crate::{lang::Lang, named::Named, play::Mode};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// `None` follows the browser.
    pub lang: Option<Lang>,
    pub sound: bool,
    pub vibration: bool,
    /// `None` follows the system's reduced-motion setting.
    pub speed: Option<Speed>,
    pub previews: bool,
    /// Whether the opponent's reactions are shown online.
    pub reactions: bool,
    /// Whose running game the Play tab shows.
    pub mode: Mode,
    /// The level last chosen for a new game. A practice game can have another.
    pub level: Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Slow,
    Normal,
    Fast,
    Instant,
}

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

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            lang: None,
            sound: true,
            vibration: true,
            speed: None,
            previews: true,
            reactions: true,
            mode: Mode::Computer,
            level: Level::Easy,
        }
    }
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

impl Named for Speed {
    const NAMES: &[(Self, &'static str)] = &[
        (Speed::Slow, "slow"),
        (Speed::Normal, "normal"),
        (Speed::Fast, "fast"),
        (Speed::Instant, "instant"),
    ];
}
