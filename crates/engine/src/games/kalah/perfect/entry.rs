//! One line of a book: how it is found, proven and written.

use std::{cmp::Reverse, fmt, str::FromStr};

use rules::{Pit, Position};

use super::reasoning::least_accepted;
use crate::search::solver::{Query, Solver};

/// How far ahead the guess looks that decides which of several good moves a book gives.
const GUESS_DEPTH: u8 = 7;

/// It is written as the position, the pits and the value, with a space between them. [`Entry::pit`]
/// is the first of the pits, and `..` follows a value that is only a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub position: Position,
    /// A move that reaches the value.
    pub pit: Pit,
    /// By pit, the other defences that Perfect varies among when it is lost.
    others: [bool; 6],
    pub value: i16,
    /// Whether no move is worth more. Otherwise the position is won by an unproven margin.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a book's line is a position, one or more of its legal pits and a value")]
pub struct BadEntry;

impl Entry {
    /// The entry with the exact value. It does not depend on the solver's state. There is none if
    /// the game is over.
    pub fn solve(solver: &mut Solver, position: &Position) -> Option<Entry> {
        let (_, guess) = solver.estimate(position, GUESS_DEPTH)?;
        let value = Query::position(position).near(guess).finish(solver);
        Entry::with_value(solver, position, value)
    }

    /// The same, except that a win's margin is left unproven, which is far cheaper.
    pub fn solve_result(solver: &mut Solver, position: &Position) -> Option<Entry> {
        let (_, guess) = solver.estimate(position, GUESS_DEPTH)?;
        match Query::position(position)
            .within(-1..=1)
            .near(guess)
            .finish(solver)
        {
            1.. => Some(Entry {
                is_exact: false,
                ..Entry::with_value(solver, position, 1)?
            }),
            _ => Entry::solve(solver, position),
        }
    }

    fn with_value(solver: &mut Solver, position: &Position, value: i16) -> Option<Entry> {
        let mut sowings = Vec::from_iter(
            position
                .legal_pits()
                .flat_map(|pit| position.sow(pit, solver.rule())),
        );
        sowings.sort_by_cached_key(|sowing| {
            let next = sowing.next_position();
            let guess = solver
                .estimate(&next, GUESS_DEPTH)
                .map_or(next.lead(), |(_, value)| value);
            Reverse((sowing.for_mover(guess), sowing.pit))
        });
        let mut pits = sowings.iter().map(|sowing| sowing.pit);
        let pit = pits.find(|&pit| reaches(solver, position, pit, value))?;
        let least = least_accepted(position, value);
        let is_other = |index| {
            let other = Pit::ALL[index];
            least < value && other != pit && reaches(solver, position, other, least)
        };
        Some(Entry {
            position: *position,
            pit,
            others: std::array::from_fn(is_other),
            value,
            is_exact: true,
        })
    }

    /// Whether Perfect may sow this pit.
    pub fn allows(&self, pit: Pit) -> bool {
        pit == self.pit || self.others.get(pit.index()) == Some(&true)
    }

    fn others(&self) -> impl Iterator<Item = Pit> {
        Pit::ALL
            .into_iter()
            .filter(|&pit| pit != self.pit && self.allows(pit))
    }

    /// Proves all that the entry says.
    pub fn holds(&self, solver: &mut Solver) -> bool {
        let (position, least) = (&self.position, least_accepted(&self.position, self.value));
        let better = Query::position(position).at_least(self.value.saturating_add(1));
        reaches(solver, position, self.pit, self.value)
            && self
                .others()
                .all(|pit| reaches(solver, position, pit, least))
            && match self.is_exact {
                true => better.finish(solver) <= self.value,
                false => self.value > 0,
            }
    }
}

fn reaches(solver: &mut Solver, position: &Position, pit: Pit, value: i16) -> bool {
    Query::sowing(position, pit, solver.rule())
        .is_some_and(|query| query.at_least(value).finish(solver) >= value)
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.position, self.pit)?;
        self.others().try_for_each(|pit| pit.fmt(f))?;
        write!(
            f,
            " {}{}",
            self.value,
            if self.is_exact { "" } else { ".." }
        )
    }
}

impl FromStr for Entry {
    type Err = BadEntry;

    fn from_str(line: &str) -> Result<Entry, BadEntry> {
        let mut fields = line.split(' ');
        let mut read = || {
            let position: Position = fields.next()?.parse().ok()?;
            let legal = |digit: char| {
                position
                    .legal_pits()
                    .find(|pit| Some(pit.number().into()) == digit.to_digit(10))
            };
            let mut digits = fields.next()?.chars();
            let (pit, mut others) = (legal(digits.next()?)?, [false; 6]);
            for digit in digits {
                *others.get_mut(legal(digit)?.index())? = true;
            }
            let value = fields.next()?;
            let bound = value.strip_suffix("..");
            let value = bound.unwrap_or(value).parse().ok()?;
            fields.next().is_none().then_some(Entry {
                position,
                pit,
                others,
                value,
                is_exact: bound.is_none(),
            })
        };
        read().ok_or(BadEntry)
    }
}
