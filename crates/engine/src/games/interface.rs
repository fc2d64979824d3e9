//! What a game tells the engine: its [`Facts`], its [`Strategy`] and its [`Tools`].

use std::{ops::RangeInclusive, pin::Pin};

use rules::{Game, Pit, Position, Ruleset, Setup, Sowing};

use crate::{
    Level, Situation, Skill,
    level::Score,
    puzzle::{Puzzle, Theme},
    search::{
        candidate::{Candidate, Look},
        solver::{Config, Packing, Solver},
        tables::Tables,
    },
    values::Line,
};

pub type Random = rand::rngs::Xoshiro128PlusPlus;

/// Work that pauses every few milliseconds.
pub type Work<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// What the page needs to know. Nothing here searches.
pub struct Facts {
    /// Weakest first.
    pub levels: &'static [Level],
    /// One for each level but the first. They place the levels on the scale of ratings.
    pub level_scores: &'static [Score],
    /// Whether the top level answers in good time from this start. The others do from any.
    pub top_level_covers: fn(&Setup) -> bool,
    /// Whether the review of a usual game ends with every value exact.
    pub is_solved: bool,
    /// Whether the first turn can win the game.
    pub favours_opener: bool,
    /// What mistakes are put down to. Each counts under the first that fits.
    pub skills: &'static [Skill],
    pub uneven_start: Option<UnevenStart>,
    /// The files that a device stores once the game is opened. Every install has the default game's.
    pub files_on_demand: &'static [&'static str],
    /// The themes that its puzzles have.
    pub puzzle_themes: &'static [Theme],
    /// A file of more puzzles, which a device stores once the player looks for one.
    pub puzzle_library: Option<&'static str>,
}

impl Facts {
    /// The uneven starts, if this set-up is one of them.
    pub fn uneven_start_of(&self, setup: &Setup) -> Option<&UnevenStart> {
        (self.uneven_start.as_ref())
            .filter(|uneven| setup.rules.is_usual() && (uneven.includes)(&setup.start))
    }

    /// The drawn starts, if this set-up is one of them.
    pub fn drawn_start(&self, setup: &Setup) -> Option<&DrawnStarts> {
        self.uneven_start_of(setup)?.drawn.as_ref()
    }
}

/// Boards that a player may choose in place of the even one. They go with the usual rules.
pub struct UnevenStart {
    /// One of them for any number.
    pub pick: fn(u32) -> Position,
    pub includes: fn(&Position) -> bool,
    /// Set if each is a draw that the top level never loses.
    pub drawn: Option<DrawnStarts>,
}

pub struct DrawnStarts {
    /// [`UnevenStart::pick`] gives each board for one number below this.
    pub count: fn() -> u32,
    /// The file that the top level needs. A device stores it once that level plays such a board.
    pub book: &'static str,
}

/// How the game is played and studied. No method is given a game that is over.
pub trait Strategy: Sync {
    /// The move of one of [`Facts::levels`], unless that one follows hints.
    fn choose<'a>(
        &self,
        game: &'a Game,
        level: Level,
        random: &'a mut Random,
        tables: &'a Tables,
    ) -> Work<'a, Option<Pit>>;

    /// Whether this level plays what the coach would hint.
    fn follows_hints(&self, _level: Level) -> bool {
        false
    }

    /// Guesses anew at the value of a move that is not exact.
    fn estimate<'a>(
        &self,
        game: &'a Game,
        known: &'a mut Candidate,
        look: Look,
        tables: &'a Tables,
    ) -> Work<'a, ()>;

    /// Narrows a move's bounds towards meeting or leaving the inside of `window`. It searches at most
    /// `budget` nodes, and subtracts them.
    fn prove<'a>(
        &self,
        game: &'a Game,
        known: &'a mut Candidate,
        window: RangeInclusive<i16>,
        tables: &'a Tables,
        budget: &'a mut u64,
    ) -> Work<'a, ()>;

    /// The most stones in play with which any position is likely to be proven within a minute.
    fn provable_stones(&self, rules: Ruleset) -> u8;

    /// The most stones in play with which a proof may fit the short time that a hint has.
    fn hint_stones(&self) -> u8 {
        44
    }

    /// Narrows the bounds of all the moves by the game's books.
    fn recall<'a>(
        &self,
        _game: &'a Game,
        _moves: &'a mut [Candidate],
        _tables: &'a Tables,
    ) -> Work<'a, ()> {
        Box::pin(async {})
    }

    /// Sends for any file that would speed up a long study of this position.
    fn prepare(&self, _situation: Situation, _tables: &Tables) {}

    /// The turn that stores the most, in a game where that says more than an estimate.
    fn richest_turn(&self, _position: &Position) -> Option<Line> {
        None
    }

    /// The pit and the stones of a threatened pile that `sowing` saves, if the game has such threats.
    fn saved_pile(&self, _situation: Situation, _sowing: &Sowing) -> Option<(Pit, u8)> {
        None
    }

    /// Whether keeping stones until the opponent's row runs out is a reason for a move.
    fn rewards_hoarding(&self) -> bool {
        false
    }
}

/// Files by name.
pub type Shipped = &'static [(&'static str, &'static [u8])];
/// Makes the puzzle that starts at a position, if there is one.
pub type Miner = Box<dyn FnMut(Position) -> Option<Puzzle>>;
/// Returns new weights, the same on every run. It tells how many rounds are done, and of how many.
pub type Trainer = fn(&mut dyn FnMut(u32, u32)) -> Vec<u8>;
/// Searches until it is told that the time is up.
pub type Thinker = fn(&Game, &dyn Fn() -> bool) -> Option<Pit>;

/// What only native programs need: the data itself, and the means to make it.
pub struct Tools {
    /// The files that jobs wait for.
    pub files: Shipped,
    /// Those that only speed jobs up.
    pub optional_files: Shipped,
    /// How the solver plays each of the game's rules, if it can.
    pub packings: &'static [&'static Packing],
    pub miner: fn() -> Miner,
    /// The start of the game of this number, among those that puzzles are mined from.
    pub mining_start: fn(u32) -> Position,
    /// Whether there are themes enough for none to fill a third of a grade.
    pub mixes_themes: bool,
    pub trainer: Option<Trainer>,
    /// The top level, with a time in place of its nodes.
    pub thinker: Option<Thinker>,
}

impl Tools {
    pub fn packing(&self, rules: Ruleset) -> Option<&'static Packing> {
        self.packings
            .iter()
            .copied()
            .find(|packing| packing.rules == rules)
    }

    /// A solver with the guide that the game ships.
    pub fn solver(&self, packing: &'static Packing, config: Config) -> Solver {
        let is_guide = |name| {
            packing
                .guide
                .as_ref()
                .is_some_and(|guide| guide.name == name)
        };
        let guide = self.files.iter().find(|(name, _)| is_guide(*name));
        Solver::with(packing, guide.map_or(&[], |(_, weights)| weights), config)
    }
}

/// A [`Shipped`] list of these files of `crates/engine/data`.
macro_rules! shipped {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $name)))),*]
    };
}
pub(super) use shipped;
