//! Boards and stones that are earned. What is earned is counted from what was done, and is not stored.

use engine::Level;
use rules::Variant;

use super::{Finished, ladder::highest_beaten};
use crate::named::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    Nickernuts,
    Kente,
    Manjadi,
    Iznik,
    Turquoise,
    Shyrdak,
}

/// What a prize takes the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Board,
    Stones,
}

/// What earns a prize.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A win without help over this level or a higher one, in any game.
    Beat(Level),
    /// The daily puzzle on so many days, which need not be in a row.
    Days(usize),
    /// The lessons of so many games besides the default one.
    Lessons(usize),
}

/// What a player has done towards the goals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deeds {
    pub beaten: Option<Level>,
    pub days: usize,
    pub lessons: usize,
}

impl Piece {
    pub const BOTH: [Piece; 2] = [Piece::Board, Piece::Stones];
}

impl Prize {
    pub fn all() -> impl Iterator<Item = Prize> {
        Prize::NAMES.iter().map(|&(prize, _)| prize)
    }

    pub fn piece(self) -> Piece {
        match self {
            Prize::Kente | Prize::Iznik | Prize::Shyrdak => Piece::Board,
            Prize::Nickernuts | Prize::Manjadi | Prize::Turquoise => Piece::Stones,
        }
    }

    pub fn goal(self) -> Goal {
        match self {
            Prize::Nickernuts => Goal::Beat(Level::Easy),
            Prize::Kente => Goal::Lessons(1),
            Prize::Manjadi => Goal::Days(7),
            Prize::Iznik => Goal::Beat(Level::Medium),
            Prize::Turquoise => Goal::Lessons(3),
            Prize::Shyrdak => Goal::Beat(Level::Hard),
        }
    }

    /// Its style sheet among the build's files, made from the one of its name in `public/css/prizes`.
    pub fn file(self) -> String {
        format!("data/prize-{}.css", self.name())
    }
}

impl Deeds {
    /// The same, with the wins of this history.
    pub fn with_wins(self, history: &[Finished]) -> Deeds {
        let each = Variant::ALL.map(|variant| highest_beaten(history, variant));
        Deeds {
            beaten: each.into_iter().max().flatten(),
            ..self
        }
    }

    pub fn earn(self, prize: Prize) -> bool {
        match prize.goal() {
            Goal::Beat(level) => self.beaten >= Some(level),
            Goal::Days(days) => self.days >= days,
            Goal::Lessons(lessons) => self.lessons >= lessons,
        }
    }
}

impl Named for Prize {
    const NAMES: &[(Self, &'static str)] = &[
        (Prize::Nickernuts, "nickernuts"),
        (Prize::Kente, "kente"),
        (Prize::Manjadi, "manjadi"),
        (Prize::Iznik, "iznik"),
        (Prize::Turquoise, "turquoise"),
        (Prize::Shyrdak, "shyrdak"),
    ];
}

impl Named for Piece {
    const NAMES: &[(Self, &'static str)] = &[(Piece::Board, "board"), (Piece::Stones, "stones")];
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use rules::{Game, Side};

    use super::*;
    use crate::play::{Conclusion, Opponent};

    fn earned(deeds: Deeds) -> Vec<Prize> {
        Prize::all().filter(|&prize| deeds.earn(prize)).collect()
    }

    #[test]
    fn a_level_a_week_of_puzzles_and_a_new_game_each_earn_something() {
        let after_win = |level, assisted| {
            let (game, ending) = (
                Game::new(Variant::Oware.setup()),
                Conclusion::Resigned(Side::North),
            );
            let win = Finished::new("id", 0, Opponent::Computer(level), &game, ending).unwrap();
            earned(Deeds::default().with_wins(&[win.helped(assisted, false)]))
        };
        assert_eq!(after_win(Level::Hard, true), []);
        assert_eq!(
            after_win(Level::Skilled, false),
            [Prize::Nickernuts, Prize::Iznik]
        );
        let after = |days, lessons| {
            earned(Deeds {
                beaten: None,
                days,
                lessons,
            })
        };
        assert_eq!(after(6, 0), []);
        assert_eq!(after(7, 1), [Prize::Kente, Prize::Manjadi]);
    }

    #[test]
    fn the_prizes_and_their_style_sheets_are_the_same_list() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/css/prizes");
        let sheets = fs::read_dir(folder).unwrap();
        let mut sheets = Vec::from_iter(sheets.map(|file| file.unwrap().file_name()));
        let mut wanted = Vec::from_iter(Prize::all().map(|prize| format!("{}.css", prize.name())));
        sheets.sort();
        wanted.sort();
        assert_eq!(sheets, Vec::from_iter(wanted.iter().map(String::as_str)));
    }
}
