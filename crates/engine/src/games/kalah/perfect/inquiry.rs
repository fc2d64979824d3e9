//! Lets straight-line code that asks the solver many questions run in slices.
//!
//! The code is run from its top in every slice. The questions that it has asked before get their
//! recorded answers at once, and the first that cannot be finished unwinds it with `None`.

use rules::Ruleset;

use crate::search::solver::{Query, Solver};

/// What lasts from one slice to the next.
#[derive(Default)]
pub struct Transcript {
    answers: Vec<Answered>,
    pending: Option<Query>,
    spent: u64,
}

struct Answered {
    /// With the bounds that were proven.
    query: Query,
    /// The nodes spent on this question and all before it.
    spent: u64,
}

/// One slice of work.
pub struct Inquiry<'a> {
    pub solver: &'a mut Solver,
    transcript: &'a mut Transcript,
    asked: usize,
    budget: u64,
}

impl<'a> Inquiry<'a> {
    pub fn new(solver: &'a mut Solver, transcript: &'a mut Transcript, budget: u64) -> Inquiry<'a> {
        Inquiry {
            solver,
            transcript,
            asked: 0,
            budget,
        }
    }

    pub fn rule(&self) -> Ruleset {
        self.solver.rule()
    }

    /// The nodes spent on the questions so far.
    pub fn spent(&self) -> u64 {
        self.transcript.answers[..self.asked]
            .last()
            .map_or(0, |answer| answer.spent)
    }

    /// Whether there is room for optional questions. Their number is limited too, as one that the
    /// tables answer costs no node but is replayed in every slice.
    pub fn may_ask(&self, limit: u64) -> bool {
        self.spent() < limit && self.asked < 1_000
    }

    /// Works on a query until it is finished or [`Inquiry::spent`] would pass `limit`, and returns
    /// it with what was proven. `None` means that the slice ran out first.
    pub fn ask(&mut self, query: Query, limit: u64) -> Option<&Query> {
        let transcript = &mut *self.transcript;
        if self.asked == transcript.answers.len() {
            let mut query = transcript.pending.take().unwrap_or(query);
            let before = self.solver.nodes();
            let budget = self.budget.min(limit.saturating_sub(transcript.spent));
            let finished = query.step(self.solver, budget).is_some();
            let nodes = self.solver.nodes() - before;
            self.budget -= nodes;
            transcript.spent += nodes;
            if !finished && transcript.spent < limit {
                transcript.pending = Some(query);
                return None;
            }
            let spent = transcript.spent;
            transcript.answers.push(Answered { query, spent });
        }
        self.asked += 1;
        Some(&transcript.answers[self.asked - 1].query)
    }
}
