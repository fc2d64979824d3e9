//! The opening book: the first moves, and the positions where Perfect's proof would take too long.
//!
//! The usual start has a book for each capture rule, and the fair starts share one. Each serves both seats.

use std::collections::{HashMap, HashSet};

use rules::{CaptureRule, Next, Pit, Position, Ruleset};

pub use super::entry::{BadEntry, Entry};
use super::reasoning;
use crate::search::{files::DataFile, solver::Solver};

/// Wherever a game leaves a book of the usual start, Perfect's proof takes at most this many nodes.
pub const PROOF_BUDGET: u64 = 300_000;
/// The same for the fair starts. Their games stay close, so many proofs come near the budget, and each
/// takes about four times the nodes until the endgame table is built.
pub const FAIR_PROOF_BUDGET: u64 = 100_000;

/// The most positions that [`walk`] hands over at a time.
const BATCH: usize = 512;

/// The book of the fair starts. Of a won position it gives only a move that keeps the win.
pub(crate) static FAIR: DataFile<Book> = DataFile {
    name: "book-fair.txt",
    read: Book::read,
};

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

/// The same for the fair starts.
pub fn shipped_fair() -> &'static str {
    include_str!("../../../../data/book-fair.txt")
}

impl Book {
    /// The book for four stones a pit that is compiled in.
    pub fn shipped(rules: impl Into<Ruleset>) -> Book {
        Book::read(shipped(4, rules).unwrap_or_default().as_bytes()).unwrap_or_default()
    }

    pub fn get(&self, position: &Position) -> Option<Entry> {
        self.0.get(position).copied()
    }

    /// `None` unless every line is an [`Entry`].
    pub fn read(file: &[u8]) -> Option<Book> {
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

/// Walks every line that an opponent can choose from `starts`, with Perfect in either seat.
///
/// `visit` sees each position once in which Perfect has a choice, some at a time so that cores can
/// share them. For each it returns the book's entry, or `None` where the line leaves the book.
///
/// # Errors
/// The first that `visit` returns.
pub fn walk<E>(
    starts: &[Position],
    rule: CaptureRule,
    mut visit: impl FnMut(&[Position]) -> Result<Vec<Option<Entry>>, E>,
) -> Result<(), E> {
    let has_choice = |&(position, perfect_moves): &(Position, bool)| {
        perfect_moves && position.legal_pits().count() > 1
    };
    let mut seen = HashSet::new();
    let mut stack = Vec::from_iter(
        starts
            .iter()
            .flat_map(|&start| [(start, false), (start, true)]),
    );
    while !stack.is_empty() {
        let mut batch = stack.split_off(stack.len().saturating_sub(BATCH));
        batch.retain(|&turn| seen.insert(turn));
        let choices = batch.iter().copied().filter(has_choice);
        let mut entries =
            visit(&Vec::from_iter(choices.map(|(position, _)| position)))?.into_iter();
        for turn @ (position, perfect_moves) in batch {
            let mut pits: Vec<Pit> = position.legal_pits().collect();
            if has_choice(&turn) {
                let entry = entries.next().flatten();
                pits.retain(|&pit| entry.is_some_and(|entry| entry.allows(pit)));
            }
            for sowing in pits.iter().filter_map(|&pit| position.sow(pit, rule).ok()) {
                let passes = sowing.next == Next::Pass;
                stack.push((sowing.next_position(), perfect_moves != passes));
            }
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
