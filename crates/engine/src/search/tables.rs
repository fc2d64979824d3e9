//! The solver and the files, which outlive jobs, so that cancelling one keeps what it has learned.

use std::{
    cell::{Cell, RefCell, RefMut},
    rc::Rc,
};

use super::{
    files::{Files, Shelf},
    slices::pause,
    solver::{Config, Packing, SLICE, Solver},
};

pub struct Tables {
    pub files: Files,
    /// Empty until a job needs it.
    solver: RefCell<Option<Solver>>,
    endgame_wanted: Cell<bool>,
}

impl Tables {
    pub fn new(shelf: Shelf) -> Tables {
        Tables {
            files: Files::new(shelf),
            solver: RefCell::default(),
            endgame_wanted: Cell::default(),
        }
    }

    /// The solver for a game. Do not hold it across a pause.
    pub async fn solver(&self, packing: &'static Packing) -> RefMut<'_, Solver> {
        let guide = match &packing.guide {
            Some(file) => self.files.wait(file).await,
            None => Rc::default(),
        };
        RefMut::map(self.solver.borrow_mut(), |solver| {
            // The other game's tables go first, so that memory never holds both.
            solver.take_if(|solver| solver.rule() != packing.rules);
            solver.get_or_insert_with(|| {
                self.endgame_wanted.set(true);
                let config = Config {
                    endgame_stones: packing.endgame_stones,
                    ..Config::BROWSER
                };
                Solver::with(packing, &guide, config)
            })
        })
    }

    /// Calls `step` with a slice of nodes until it answers or `budget`, which this lowers, is spent.
    pub async fn work<T>(
        &self,
        packing: &'static Packing,
        budget: &mut u64,
        mut step: impl FnMut(&mut Solver, u64) -> Option<T>,
    ) -> Option<T> {
        loop {
            let (answer, spent) = {
                let mut solver = self.solver(packing).await;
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
