//! The solver that outlives jobs, so that cancelling one keeps what it has learned.

use std::cell::{Cell, RefCell, RefMut};

use rules::{CaptureRule, Position};

use crate::{
    Situation,
    atlas::{self, Atlas, Finding},
    slices::pause,
    solver::{Config, SLICE, Solver},
};

/// Empty until a job needs a solver.
#[derive(Default)]
pub struct Tables {
    solver: RefCell<Option<Solver>>,
    endgame_wanted: Cell<bool>,
    atlases: RefCell<Vec<(CaptureRule, Atlas)>>,
    atlas_wanted: Cell<Option<CaptureRule>>,
}

impl Tables {
    /// The solver for `rule`. Do not hold it across a pause.
    pub fn solver(&self, rule: CaptureRule) -> RefMut<'_, Solver> {
        RefMut::map(self.solver.borrow_mut(), |solver| {
            // The other rule's tables go first, so that memory never holds both.
            solver.take_if(|solver| solver.rule() != rule);
            solver.get_or_insert_with(|| {
                self.endgame_wanted.set(true);
                // A relay makes each board slow to fill in.
                let most = if rule == CaptureRule::Avalanche {
                    14
                } else {
                    Config::BROWSER.endgame_stones
                };
                Solver::new(
                    rule,
                    Config {
                        endgame_stones: most,
                        ..Config::BROWSER
                    },
                )
            })
        })
    }

    /// Calls `step` with a slice of nodes until it answers or `budget`, which this lowers, is spent.
    pub async fn work<T>(
        &self,
        rule: CaptureRule,
        budget: &mut u64,
        mut step: impl FnMut(&mut Solver, u64) -> Option<T>,
    ) -> Option<T> {
        loop {
            let (answer, spent) = {
                let mut solver = self.solver(rule);
                let before = solver.nodes();
                let answer = step(&mut solver, SLICE.min(*budget));
                (answer, solver.nodes() - before)
            };
            *budget = budget.saturating_sub(spent);
            if spent > 0 {
                pause().await;
            }
            if answer.is_some() || *budget == 0 {
                return answer;
            }
        }
    }

    /// Asks for the atlas that may list this position, unless it is here.
    pub fn want_atlas(&self, situation: Situation) {
        if atlas::may_list(situation) && !self.has_atlas(situation.capture) {
            self.atlas_wanted.set(Some(situation.capture));
        }
    }

    pub fn take_wanted_atlas(&self) -> Option<CaptureRule> {
        self.atlas_wanted.take()
    }

    pub fn has_atlas(&self, rule: CaptureRule) -> bool {
        self.atlases.borrow().iter().any(|(own, _)| *own == rule)
    }

    pub fn keep_atlas(&self, rule: CaptureRule, atlas: Atlas) {
        self.atlases.borrow_mut().push((rule, atlas));
    }

    pub fn finding(&self, position: &Position, rule: CaptureRule) -> Option<Finding> {
        let atlases = self.atlases.borrow();
        let (_, atlas) = atlases.iter().find(|(own, _)| *own == rule)?;
        atlas.get(position).cloned()
    }

    pub fn endgame_wanted(&self) -> bool {
        self.endgame_wanted.get()
    }

    /// Whether the endgame table is so small that growing it saves a long job more than it costs.
    pub fn endgame_is_small(&self) -> bool {
        let solver = self.solver.borrow();
        solver
            .as_ref()
            .is_some_and(|solver| solver.endgame_stones() < 14)
    }

    /// Builds a slice of the endgame table.
    pub fn grow_endgame(&self) {
        if let Some(solver) = &mut *self.solver.borrow_mut() {
            self.endgame_wanted.set(!solver.grow_endgame(2 * SLICE));
        }
    }
}
