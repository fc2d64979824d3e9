//! The puzzles that tasks name by their numbers.

use dioxus::prelude::*;
use engine::puzzle::Puzzle;
use rules::Variant;

use crate::{
    coach::homework::{Homework, Task},
    ui::services::puzzle_files::{Library, SHELVES, use_shelf},
};

/// Fetches the puzzles of these tasks one game after another, and then those of `also`.
pub fn use_puzzles_of(homework: ReadSignal<Homework>, also: fn() -> Option<Variant>) {
    use_shelf(use_memo(move || {
        let (homework, shelves) = (homework.read(), SHELVES.read());
        let is_awaited = |task: &&Task| {
            let Task::Puzzle { id, variant } = **task else {
                return false;
            };
            (shelves[variant as usize].as_ref())
                .is_none_or(|shelf| shelf.library == Library::Awaited && shelf.find(id).is_none())
        };
        let awaited = homework.tasks.iter().find(is_awaited).map(Task::variant);
        awaited
            .or_else(also)
            .map_or((Variant::default(), false), |game| (game, true))
    }));
}

/// `None` for a board, and for a puzzle that is not here.
pub fn puzzle_of(task: &Task) -> Option<Puzzle> {
    let Task::Puzzle { id, variant } = *task else {
        return None;
    };
    SHELVES.read()[variant as usize].as_ref()?.find(id).cloned()
}
