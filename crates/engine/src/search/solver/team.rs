//! Several threads on one question, with one table.
//!
//! Each runs the whole search. Where all of a node's moves will be needed, it postpones those that
//! another is working on, and later finds their answers in the table (simplified ABDADA).

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use super::{
    Solver,
    member::{Member, Path},
    search::{Answer, Search},
};
use crate::search::rows::Board;

/// A search runs alone for this many nodes, as most end sooner than a thread starts.
const ALONE: u64 = 2_000;
/// How many nodes a thread searches between two looks at what the others have answered.
const STINT: u64 = 200;

/// The searches of one question: one for each thread that has worked on it.
pub struct Team {
    board: Board,
    need: i32,
    searches: Vec<Search>,
    paths: Vec<Path>,
}

impl Team {
    /// The board must not be over, and `need` must be from 1 to the stones in play.
    pub fn new(board: Board, need: i32) -> Team {
        Team {
            board,
            need,
            searches: vec![Search::new(board, need)],
            paths: Vec::new(),
        }
    }

    /// Searches at most `budget` more nodes in all, and adds them to the solver's count.
    pub fn run(&mut self, solver: &mut Solver, budget: u64) -> Option<Answer> {
        let threads = if cfg!(target_family = "wasm") {
            1
        } else {
            solver.threads.get()
        };
        let before = self.nodes();
        let alone = match threads > 1 && budget > ALONE {
            true => ALONE.saturating_sub(before),
            false => budget,
        };
        let mut answer =
            (solver.packing.search)(&mut self.searches[0], &solver.memory, alone, None);
        if answer.is_none() && alone < budget {
            answer = self.run_together(solver, threads, budget - alone);
        }
        solver.nodes += self.nodes() - before;
        answer
    }

    fn nodes(&self) -> u64 {
        self.searches.iter().map(Search::nodes).sum()
    }

    fn run_together(&mut self, solver: &Solver, threads: usize, budget: u64) -> Option<Answer> {
        let threads = threads.max(self.searches.len());
        self.searches
            .resize_with(threads, || Search::new(self.board, self.need));
        self.paths.resize_with(threads, Path::default);
        let (answer, left, paths) = (OnceLock::new(), AtomicU64::new(budget), &self.paths);
        let work = |own: usize, search: &mut Search| {
            let member = Member::new(paths, own, solver.memory.endgame.covered());
            let draw = |left: u64| (left > 0).then(|| left.saturating_sub(STINT));
            while answer.get().is_none()
                && let Ok(left) = left.fetch_update(Relaxed, Relaxed, draw)
            {
                search.skip_answered(&solver.memory);
                let found =
                    (solver.packing.search)(search, &solver.memory, left.min(STINT), Some(member));
                if let Some(found) = found {
                    answer.get_or_init(|| found);
                }
            }
        };
        let [first, others @ ..] = &mut self.searches[..] else {
            return None;
        };
        thread::scope(|scope| {
            for (own, search) in (1..).zip(others) {
                // If the system refuses a thread, the others do its share.
                _ = thread::Builder::new().spawn_scoped(scope, move || work(own, search));
            }
            work(0, first);
        });
        answer.into_inner()
    }
}
