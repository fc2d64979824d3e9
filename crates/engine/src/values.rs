//! What each pit of a position is worth to the player to move.

use std::cmp::Ordering;

use rules::Pit;
use serde::{Deserialize, Serialize};

use crate::wire;

/// The mover's final store minus the opponent's, with best play by both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value {
    pub stones: i16,
    /// Otherwise it is an estimate.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PitValues {
    /// By [`Pit::index`]; `None` for a pit that cannot be sown.
    pub pits: [Option<Value>; Pit::MOST],
    /// Whether it is proven which pits are best. Their values are then exact, and every other
    /// pit's is lower, even where it is an estimate.
    pub proven: bool,
}

/// Sowings in the order of play, by whoever is to move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    #[serde(with = "wire::pits")]
    pub pits: Vec<Pit>,
    /// Whether each sowing that the engine chose is proven best. Otherwise they only look best.
    pub proven: bool,
}

/// How one move compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The position's value before the move, for the mover.
    pub before: i16,
    /// Its value after the move, still for the mover.
    pub after: i16,
    /// A best pit, if the move was not one.
    pub better: Option<Pit>,
    /// Otherwise the whole verdict is an estimate.
    pub exact: bool,
}

impl PitValues {
    pub fn of(&self, pit: Pit) -> Option<Value> {
        self.pits[pit.index()]
    }

    /// `newer`, but with all that `self` has proven.
    #[must_use]
    pub fn improved(self, newer: PitValues) -> PitValues {
        // An estimate from before a proof may lie above the proven best.
        let (mut base, other) = if self.proven && !newer.proven {
            (self, newer)
        } else {
            (newer, self)
        };
        for (value, other) in base.pits.iter_mut().zip(other.pits) {
            *value = other.filter(|other| other.exact).or(*value);
        }
        base
    }

    /// How many pits have an exact value, and how many can be played.
    pub fn progress(&self) -> (usize, usize) {
        let values = || self.pits.iter().flatten();
        (
            values().filter(|value| value.exact).count(),
            values().count(),
        )
    }

    /// The best pit and the position's value. Among equals it is an exact one, and then the nearest the store.
    pub fn best(&self) -> Option<(Pit, Value)> {
        let (pit, Value { stones, .. }) = Pit::ALL
            .into_iter()
            .filter_map(|pit| Some((pit, self.of(pit)?)))
            .max_by_key(|&(_, value)| (value.stones, value.exact))?;
        let exact = self.proven;
        Some((pit, Value { stones, exact }))
    }

    /// Whether `pit` is as good as the best.
    pub fn is_best(&self, pit: Pit) -> bool {
        self.judge(pit).is_some_and(|verdict| verdict.cost() == 0)
    }

    /// `None` for an empty pit.
    pub fn judge(&self, pit: Pit) -> Option<Verdict> {
        let (played, (best_pit, best)) = (self.of(pit)?, self.best()?);
        Some(Verdict {
            before: best.stones,
            after: played.stones,
            better: (played.stones < best.stones).then_some(best_pit),
            exact: best.exact && played.exact,
        })
    }
}

impl Verdict {
    /// How much the move lowered the mover's final lead, in stones.
    pub fn cost(&self) -> u16 {
        self.before.abs_diff(self.after)
    }

    /// The mover's result before and after the move, if they differ. `Greater` is a win.
    pub fn changed_result(&self) -> Option<(Ordering, Ordering)> {
        let (before, after) = (self.before.cmp(&0), self.after.cmp(&0));
        (before != after).then_some((before, after))
    }
}
