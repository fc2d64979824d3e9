//! The opening book: the first moves, and the positions where Perfect's proof would take too long.
//!
//! There is one book for each start and capture rule. It serves both seats.

use std::{
    collections::{HashMap, HashSet},
    fmt,
    str::FromStr,
};

use rules::{CaptureRule, Next, Pit, Position, Ruleset};

use super::{
    inquiry::{Inquiry, Transcript},
    reasoning::{self, Effort},
};
use crate::search::{
    files::DataFile,
    solver::{Query, Solver},
};

/// Wherever a game leaves a shipped book, Perfect's proof takes at most this many nodes.
pub const PROOF_BUDGET: u64 = 250_000;

/// A line of a book, written as the position, the pit and the value with a space between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub position: Position,
    /// A best move.
    pub pit: Pit,
    /// The position's exact value.
    pub value: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a book's line is a position, one of its legal pits and a value")]
pub struct BadEntry;

#[derive(Default)]
pub struct Book(HashMap<Position, Entry>);

/// The book for four stones a pit under Kalah's `rules`.
pub(crate) fn file(rules: Ruleset) -> &'static DataFile<Book> {
    if rules.is_usual() {
        &DataFile {
            name: "book-4.txt",
            read: Book::read,
        }
    } else {
        &DataFile {
            name: "book-4-empty-capture.txt",
            read: Book::read,
        }
    }
}

/// The text of the book for this many stones a pit, an [`Entry`] on each line. It is compiled in.
pub fn shipped(stones: u8, rules: impl Into<Ruleset>) -> Option<&'static str> {
    match (stones, rules.into().is_usual()) {
        // With three stones, every proof fits the budget from the first move.
        (3, _) => Some(""),
        (4, true) => Some(include_str!("../../../../data/book-4.txt")),
        (4, false) => Some(include_str!("../../../../data/book-4-empty-capture.txt")),
        _ => None,
    }
}

impl Book {
    /// The book for four stones a pit that is compiled in.
    pub fn shipped(rules: impl Into<Ruleset>) -> Book {
        Book::read(shipped(4, rules).unwrap_or_default().as_bytes()).unwrap_or_default()
    }

    /// The exact value and a best move, if the book has the position.
    pub fn get(&self, position: &Position) -> Option<Entry> {
        self.0.get(position).copied()
    }

    fn read(file: &[u8]) -> Option<Book> {
        let entry = |line: &str| {
            line.parse()
                .ok()
                .map(|entry: Entry| (entry.position, entry))
        };
        str::from_utf8(file)
            .ok()?
            .lines()
            .map(entry)
            .collect::<Option<_>>()
            .map(Book)
    }
}

/// Walks every line that an opponent can choose from `start`, with Perfect in either seat.
///
/// `visit` sees each position once in which Perfect has a choice. It returns the book's move, or
/// `None` where the line leaves the book.
///
/// # Errors
/// The first that `visit` returns.
pub fn walk<E>(
    start: Position,
    rule: CaptureRule,
    mut visit: impl FnMut(&Position) -> Result<Option<Pit>, E>,
) -> Result<(), E> {
    let mut seen = HashSet::new();
    let mut stack = vec![(start, false), (start, true)];
    while let Some((position, perfect_moves)) = stack.pop() {
        if !seen.insert((position, perfect_moves)) {
            continue;
        }
        let mut pits: Vec<Pit> = position.legal_pits().collect();
        if perfect_moves && pits.len() > 1 {
            pits = Vec::from_iter(visit(&position)?);
        }
        for sowing in pits.iter().filter_map(|&pit| position.sow(pit, rule).ok()) {
            let passes = sowing.next == Next::Pass;
            stack.push((sowing.next_position(), perfect_moves != passes));
        }
    }
    Ok(())
}

/// The nodes that Perfect's proof takes without help from earlier searches, which `solver`
/// forgets; `None` if they are more than `budget`.
pub fn proof_nodes(solver: &mut Solver, position: &Position, budget: u64) -> Option<u64> {
    solver.forget();
    let before = solver.nodes();
    let (_, guess) = reasoning::guess(solver, position);
    reasoning::proof(position, guess).step(solver, budget)?;
    Some(solver.nodes() - before)
}

impl Entry {
    /// Perfect's move with no limit on its effort. It does not depend on the solver's state.
    /// There is none if the game is over.
    pub fn solve(solver: &mut Solver, position: &Position) -> Option<Entry> {
        let effort = Effort {
            margin: u64::MAX,
            variety: u64::MAX,
            resistance: u64::MAX,
        };
        let mut pits: Vec<Pit> = position.legal_pits().collect();
        let (likely, guess) = solver.estimate(position, 8)?;
        pits.sort_by_key(|&pit| pit != likely);
        let value = Query::position(position).near(guess).finish(solver);
        let mut transcript = Transcript::default();
        let mut inquiry = Inquiry::new(solver, &mut transcript, u64::MAX);
        Some(Entry {
            position: *position,
            pit: reasoning::choose(&mut inquiry, position, &pits, effort)?,
            value,
        })
    }

    /// Proves that the move is worth the value, and that no move is worth more.
    pub fn holds(&self, solver: &mut Solver) -> bool {
        let Some(sowing) = Query::sowing(&self.position, self.pit, solver.rule()) else {
            return false;
        };
        let better = Query::position(&self.position).at_least(self.value.saturating_add(1));
        sowing.at_least(self.value).finish(solver) >= self.value
            && better.finish(solver) <= self.value
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.position, self.pit, self.value)
    }
}

impl FromStr for Entry {
    type Err = BadEntry;

    fn from_str(line: &str) -> Result<Entry, BadEntry> {
        let mut fields = line.split(' ');
        let mut read = || {
            let position: Position = fields.next()?.parse().ok()?;
            let pit = Pit::new(fields.next()?.parse().ok()?)?;
            let value = fields.next()?.parse().ok()?;
            let legal = position.legal_pits().any(|legal| legal == pit);
            (legal && fields.next().is_none()).then_some(Entry {
                position,
                pit,
                value,
            })
        };
        read().ok_or(BadEntry)
    }
}
