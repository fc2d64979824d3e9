//! Homework: a list of tasks that travels whole in one link, and a result that travels back in another.

mod link;
mod marks;
#[cfg(test)]
mod tests;

use engine::{Situation, puzzle::Puzzle, values::PitValues};
pub use link::{BadHomework, Report};
pub use marks::{Mark, Sheet};
use protocol::Name;
use rules::{Game, Pit, Ruleset, Variant};

/// Enough for a lesson, in a link that any chat will carry.
pub const MOST_TASKS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Homework {
    pub title: Name,
    pub tasks: Vec<Task>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Puzzle {
        id: u32,
        variant: Variant,
    },
    /// Find the best move. The answer comes along, so that every pupil's device marks alike and at once.
    Board {
        situation: Situation,
        /// Never empty.
        best: Vec<Pit>,
        is_proven: bool,
    },
}

impl Homework {
    /// Returns whether there was room. A task that is there already is replaced.
    pub fn add(&mut self, task: Task) -> bool {
        match self.tasks.iter().position(|own| own.asks_the_same(&task)) {
            Some(place) => self.tasks[place] = task,
            None if self.tasks.len() < MOST_TASKS => self.tasks.push(task),
            None => return false,
        }
        true
    }
}

impl Task {
    pub fn of_puzzle(puzzle: &Puzzle) -> Task {
        Task::Puzzle {
            id: puzzle.id,
            variant: puzzle.solution.setup().variant(),
        }
    }

    /// The position of `game`, whose pits have these values. `None` if no move can be made from that board alone.
    pub fn of_board(game: &Game, values: &PitValues) -> Option<Task> {
        let situation = Situation::of(game);
        let pits = situation
            .game()
            .sowings()
            .map(|sowing| sowing.pit)
            .collect::<Vec<_>>();
        let best: Vec<_> = pits
            .into_iter()
            .filter(|&pit| values.is_best(pit))
            .collect();
        // The task has no earlier boards, on which the proof may have rested.
        let stands_alone =
            !situation.rules.description().ends_by_repetition || game.since_capture().is_empty();
        (!best.is_empty()).then_some(Task::Board {
            situation,
            best,
            is_proven: values.proven && stands_alone,
        })
    }

    pub fn rules(&self) -> Ruleset {
        match self {
            Task::Puzzle { variant, .. } => variant.rules(),
            Task::Board { situation, .. } => situation.rules,
        }
    }

    pub fn variant(&self) -> Variant {
        self.rules().variant()
    }

    fn asks_the_same(&self, other: &Task) -> bool {
        match (self, other) {
            (
                Task::Board { situation, .. },
                Task::Board {
                    situation: theirs, ..
                },
            ) => situation == theirs,
            _ => self == other,
        }
    }
}
