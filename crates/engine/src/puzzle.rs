//! Puzzles, as `data/puzzles.txt` lists them, easiest first. Running one takes no search.
//!
//! A line is `ID POSITION MOVES GRADE THEME`, then the game unless it is the default one, and then
//! the rating. Later versions may add fields at its end.

use std::{fmt, str::FromStr};

use rules::{Game, Setup, Side, Variant};

use crate::situation::fingerprint;

/// A position in which exactly one move keeps the win. A game may also ask that the win come in
/// this turn, or within as many moves as the grade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Derived from the position and the game alone, so it never changes.
    pub id: u32,
    /// The whole line from the puzzle's position. South is the player: South moves first and last,
    /// and each of South's moves is the only one that wins. North's are the computer's answers.
    /// `solution.prefix(0)` is the puzzle as it is shown.
    pub solution: Game,
    /// From 1 to [`Puzzle::TOP_GRADE`], by the shallowest search that finds the line.
    pub grade: u8,
    pub theme: Theme,
    /// `None` until `kalah rate` has measured it.
    pub rating: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    /// Free turns in the right order.
    Chain,
    /// A capture, at once or prepared.
    Capture,
    /// Saving a threatened pile.
    Defence,
    /// Few stones are left, and timing decides.
    Ending,
    /// Passing up a free turn or a capture, for a move that seems to do nothing.
    Quiet,
    /// Letting the opponent capture.
    Sacrifice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not a puzzle")]
pub struct BadPuzzle;

/// The file in `data/` that lists a game's puzzles.
pub fn file_name(variant: Variant) -> String {
    match variant.is_default() {
        true => "puzzles.txt".into(),
        false => format!("puzzles-{}.txt", variant.name()),
    }
}

/// The puzzles of a file. Lines that are not puzzles, such as comments, are skipped.
pub fn parse(file: &str) -> Vec<Puzzle> {
    file.lines().filter_map(|line| line.parse().ok()).collect()
}

/// The puzzle for a day, counted from 1 January 1970. None comes again until all have had a day.
pub fn daily(puzzles: &[Puzzle], day: u32) -> Option<&Puzzle> {
    puzzles.get(mixed_place(day.into(), puzzles.len())?)
}

/// The place at this step of a tour of `count` puzzles, which visits each before any again. `None` if there are none.
pub fn mixed_place(step: u64, count: usize) -> Option<usize> {
    // A file has like puzzles together. A prime above any count steps all over it.
    const STRIDE: u64 = 1_000_003;
    Some((step * STRIDE).checked_rem(count as u64)? as usize)
}

impl Puzzle {
    pub const TOP_GRADE: u8 = 5;

    /// The puzzle that `solution` solves, with its id.
    pub(crate) fn new(solution: Game, grade: usize, theme: Theme) -> Puzzle {
        let setup = solution.setup();
        Puzzle {
            // A board may be a puzzle in two games.
            id: (fingerprint(&setup.start) >> 32) as u32 ^ setup.variant() as u32,
            solution,
            grade: grade as u8,
            theme,
            rating: None,
        }
    }

    fn read(line: &str) -> Option<Puzzle> {
        let mut fields = line.split_ascii_whitespace();
        let id = fields.next()?.parse().ok()?;
        let (start, moves) = (fields.next()?, fields.next()?);
        let grade = fields.next()?.parse().ok()?;
        let theme = fields.next()?.parse().ok()?;
        let variant: Variant = (fields.clone().next())
            .and_then(|name| name.parse().ok())
            .unwrap_or_default();
        let rating =
            (fields.nth(usize::from(!variant.is_default()))).and_then(|number| number.parse().ok());
        let setup = Setup::read(start, variant.rules(), Side::South).ok()?;
        let solution = Game::replay(setup, moves).ok()?;
        (1..=Puzzle::TOP_GRADE).contains(&grade).then_some(Puzzle {
            id,
            solution,
            grade,
            theme,
            rating,
        })
    }
}

impl FromStr for Puzzle {
    type Err = BadPuzzle;

    fn from_str(line: &str) -> Result<Puzzle, BadPuzzle> {
        Puzzle::read(line).ok_or(BadPuzzle)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Puzzle {
            id,
            solution,
            grade,
            theme,
            rating,
        } = self;
        let (position, theme) = (solution.setup().start, theme.name());
        write!(f, "{id} {position} {solution} {grade} {theme}")?;
        let variant = solution.setup().variant();
        if !variant.is_default() {
            write!(f, " {}", variant.name())?;
        }
        rating.map_or(Ok(()), |rating| write!(f, " {rating}"))
    }
}

impl Theme {
    pub const ALL: [Theme; 6] = [
        Theme::Chain,
        Theme::Capture,
        Theme::Defence,
        Theme::Ending,
        Theme::Quiet,
        Theme::Sacrifice,
    ];

    /// The theme's name in the file.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
