//! Closing in on a value from both sides, so that a search that is cut short has proven something.

use std::{fmt, ops::RangeInclusive};

use engine::solver::{Query, Solver};

/// How many slices the exact value gets for each that a bound gets.
const EXACT_SHARE: u64 = 6;

/// It is written as the value or, until that is known, as `LEAST..MOST`.
pub struct Bracket<Ask> {
    ask: Ask,
    exact: Query,
    /// The cheap questions under way about the lower and the upper bound, if any are wanted.
    probes: Option<[Option<Query>; 2]>,
    least: i16,
    most: i16,
}

impl<Ask: Fn() -> Option<Query>> Bracket<Ask> {
    /// `ask` makes a new query for the exact value, or none for a move that is illegal. Bounds cost time, and are sought only if `probing`.
    pub fn new(ask: Ask, probing: bool) -> Option<Self> {
        let exact = ask()?;
        let (least, most) = exact.bounds().into_inner();
        Some(Bracket {
            ask,
            exact,
            probes: probing.then_some([None, None]),
            least,
            most,
        })
    }

    pub fn is_exact(&self) -> bool {
        self.least == self.most
    }

    pub fn step(&mut self, solver: &mut Solver, slice: u64) {
        let share = if self.probes.is_some() {
            EXACT_SHARE
        } else {
            1
        };
        self.exact.step(solver, share * slice);
        self.narrow(self.exact.bounds());
        let Some(mut probes) = self.probes.take() else {
            return;
        };
        for (side, probe) in probes.iter_mut().enumerate() {
            let stride = (self.most - self.least) / 8;
            let goal = [self.least + 1 + stride, self.most - stride][side];
            *probe = probe.take().or_else(|| Some((self.ask)()?.at_least(goal)));
            let Some(query) = probe else { continue };
            let is_answered = query.step(solver, slice).is_some();
            self.narrow(query.bounds());
            probe.take_if(|_| is_answered);
        }
        self.probes = Some(probes);
    }

    fn narrow(&mut self, bounds: RangeInclusive<i16>) {
        self.least = self.least.max(*bounds.start());
        self.most = self.most.min(*bounds.end());
    }
}

impl<Ask> fmt::Display for Bracket<Ask> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most {
            self.least.fmt(f)
        } else {
            write!(f, "{}..{}", self.least, self.most)
        }
    }
}
