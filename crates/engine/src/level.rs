use std::{fmt, str::FromStr};

use rules::Variant;

/// How well the computer plays, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Easy,
    Casual,
    Medium,
    Skilled,
    Hard,
    /// The top level of Oware, which proves too little to be perfect.
    Master,
    Perfect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are easy, casual, medium, skilled, hard and perfect, or in Oware master")]
pub struct UnknownLevel;

impl Level {
    /// Kalah's levels.
    pub const ALL: [Level; 6] = [
        Level::Easy,
        Level::Casual,
        Level::Medium,
        Level::Skilled,
        Level::Hard,
        Level::Perfect,
    ];

    /// A game's levels, weakest first.
    pub fn of(variant: Variant) -> impl Iterator<Item = Level> {
        let above_hard = match variant {
            Variant::Kalah => Some(Level::Perfect),
            Variant::Avalanche => None,
            Variant::Oware => Some(Level::Master),
        };
        let shared = Level::ALL.into_iter().filter(|&level| level <= Level::Hard);
        shared.chain(above_hard)
    }

    /// The level's name in commands, messages and saves.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Casual => "casual",
            Level::Medium => "medium",
            Level::Skilled => "skilled",
            Level::Hard => "hard",
            Level::Master => "master",
            Level::Perfect => "perfect",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Level, UnknownLevel> {
        Level::ALL
            .into_iter()
            .chain([Level::Master])
            .find(|level| level.name() == name)
            .ok_or(UnknownLevel)
    }
}
