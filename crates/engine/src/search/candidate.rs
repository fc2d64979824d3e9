//! What is known about one move.

use std::ops::RangeInclusive;

use rules::Sowing;

use crate::values::Value;

/// A legal move, with proven bounds on its value for the mover and a guess at it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub sowing: Sowing,
    pub least: i16,
    pub most: i16,
    pub guess: i16,
}

impl Candidate {
    /// Knows only that the stones left may all go either way.
    pub fn new(sowing: Sowing) -> Candidate {
        let (lead, left) = (sowing.after.lead(), i16::from(sowing.after.in_play()));
        Candidate {
            sowing,
            least: lead - left,
            most: lead + left,
            guess: lead,
        }
    }

    /// Takes in proven bounds.
    pub fn narrow(&mut self, bounds: RangeInclusive<i16>) {
        self.least = self.least.max(*bounds.start());
        self.most = self.most.min(*bounds.end());
    }

    /// The guess, as far as the bounds allow it.
    pub fn likely(&self) -> i16 {
        self.guess.clamp(self.least, self.most)
    }

    /// The guess as a lead that the game can end with: odd or even as the stones and the bounds are.
    pub fn value(&self) -> Value {
        let likely = self.likely();
        let rounding = (likely ^ self.least) & 1;
        Value {
            stones: likely + if likely < 0 { -rounding } else { rounding },
            exact: self.least == self.most,
        }
    }
}

/// How hard to look for an estimate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// At first, within a few milliseconds.
    Glance,
    /// Where proving takes too long.
    Close,
}
