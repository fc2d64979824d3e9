//! The exact value of any position: the mover's final store minus the opponent's, with best play.
//!
//! A [`Solver`] owns the tables. A [`Query`] or [`MoveValues`] is one question, worked on in slices
//! of a given number of nodes. A node takes about 0.3 µs on a desktop, so slices of [`SLICE`] nodes
//! keep even a slow phone responsive.
//!
//! ```
//! use engine::solver::{Config, Query, SLICE, Solver};
//! use rules::{CaptureRule, Position};
//!
//! let mut solver = Solver::new(CaptureRule::Standard, Config::BROWSER);
//! let mut query = Query::position(&Position::start(2)?).at_least(1);
//! let bound = loop {
//!     // Other work can be done here.
//!     if let Some(bound) = query.step(&mut solver, SLICE) {
//!         break bound;
//!     }
//! };
//! assert!(bound >= 1, "the first player wins");
//! # Ok::<(), rules::PositionError>(())
//! ```
//!
//! Inside, a board's *take* is how many of the stones in play its mover ends up with. The stores have
//! no bearing on it, so the search sees only the pits. An exact value is a few questions of one kind,
//! "can the mover take at least so many?", starting from a guess. That is MTD(f).
//!
//! The order of the moves brings most of the speed, because the best move is seldom the cheapest to
//! prove. The cheapest that is likely to succeed goes first, as `guide` and `foresight` judge it.

mod endgame;
mod estimate;
mod foresight;
mod frame;
pub(crate) mod guide;
mod lookups;
mod member;
mod memory;
mod packing;
mod query;
mod search;
mod table;
mod team;
mod train;

use std::{num::NonZero, ops::RangeInclusive};

pub use packing::{Packing, Sow};
pub use query::{MoveValues, Query};
use rules::{Pit, Position, Ruleset};
pub use train::{STAGES, train};

use self::{endgame::Endgame, guide::Guide, memory::Memory, table::Transpositions};
use crate::search::rows::Board;

/// A budget for one step of a query or of [`Solver::grow_endgame`]: about 3 ms on a desktop.
pub const SLICE: u64 = 10_000;

/// The sizes of a solver's tables. They change its speed, never its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// The most stones in play that the endgame table covers, up to [`Config::MAX_ENDGAME_STONES`].
    /// It takes 4.8 MB for 14 stones, 15 MB for 16, 43 MB for 18 and 113 MB for 20.
    pub endgame_stones: u8,
    /// The size of the transposition table. It takes at least 2 MiB.
    pub table_bytes: usize,
}

impl Config {
    pub const MAX_ENDGAME_STONES: u8 = endgame::MAX_STONES;

    /// What the app uses: 49 MB in all.
    pub const BROWSER: Config = Config {
        endgame_stones: 16,
        table_bytes: 32 << 20,
    };

    /// The memory that both tables take.
    pub fn bytes(self) -> usize {
        self.table_bytes + Endgame::new(self.endgame_stones).bytes()
    }
}

/// The tables for one game and its rules. To change them within a memory limit, drop the solver
/// before making the next.
pub struct Solver {
    packing: &'static Packing,
    memory: Memory,
    threads: NonZero<usize>,
    nodes: u64,
    /// The node count when the transposition table was last empty.
    forgot_at: u64,
}

impl Solver {
    /// A solver that is ready at once, with an endgame table that is still empty.
    pub fn with(packing: &'static Packing, guide: &[u8], config: Config) -> Solver {
        Solver {
            packing,
            memory: Memory {
                endgame: Endgame::new(config.endgame_stones),
                table: Transpositions::new(config.table_bytes),
                guide: Guide::new(guide),
            },
            threads: NonZero::<usize>::MIN,
            nodes: 0,
            forgot_at: 0,
        }
    }

    /// Shares each long search among this many threads. Answers stay the same, but node counts
    /// and the choice among equal moves no longer repeat. WebAssembly has only one.
    #[must_use]
    pub fn with_threads(self, threads: NonZero<usize>) -> Solver {
        Solver { threads, ..self }
    }

    pub fn rule(&self) -> Ruleset {
        self.packing.rules
    }

    /// The nodes that all queries have searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Adds about `budget` boards to the endgame table, each of which takes less time than a
    /// node, and tells whether it is complete. Queries use whatever part of it is built.
    pub fn grow_endgame(&mut self, budget: u64) -> bool {
        (self.packing.grow)(&mut self.memory.endgame, budget)
    }

    /// The most stones in play that the endgame table covers so far.
    pub fn endgame_stones(&self) -> u8 {
        self.memory.endgame.covered() as u8
    }

    /// Forgets all earlier searches, but keeps the endgame table.
    pub fn forget(&mut self) {
        if self.nodes > self.forgot_at {
            self.memory.table.clear();
            self.forgot_at = self.nodes;
        }
    }

    /// What is known about a position's value without a search.
    pub fn bounds(&self, position: &Position) -> RangeInclusive<i16> {
        let position = position.swept(self.rule());
        let (board, stones) = (Board::of(&position), i32::from(position.in_play()));
        let (lower, upper) = match stones {
            0 => (0, 0),
            _ => self.memory.known(board, stones),
        };
        let value = |take| (i32::from(position.lead()) + 2 * take - stones) as i16;
        value(lower)..=value(upper)
    }

    /// The exact value, however long it takes.
    pub fn value(&mut self, position: &Position) -> i16 {
        Query::position(&position.swept(self.rule())).finish(self)
    }

    /// The mover's exact value after each of pits 1 to 6, however long it takes.
    pub fn move_values(&mut self, position: &Position) -> [Option<i16>; 6] {
        let rule = self.rule();
        std::array::from_fn(|pit| Some(Query::sowing(position, Pit::ALL[pit], rule)?.finish(self)))
    }
}
