use std::{fmt, str::FromStr};

/// How well the computer plays, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Easy,
    Casual,
    Medium,
    Skilled,
    Hard,
    /// The top level of a game in which too little is proven to be perfect.
    Master,
    Perfect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are easy, casual, medium, skilled, hard, and master or perfect")]
pub struct UnknownLevel;

impl Level {
    pub const ALL: [Level; 7] = [
        Level::Easy,
        Level::Casual,
        Level::Medium,
        Level::Skilled,
        Level::Hard,
        Level::Master,
        Level::Perfect,
    ];

    /// The levels that every game has.
    pub const SHARED: [Level; 5] = [
        Level::Easy,
        Level::Casual,
        Level::Medium,
        Level::Skilled,
        Level::Hard,
    ];

    /// The levels of a game that has a Master.
    pub const UP_TO_MASTER: [Level; 6] = *Level::ALL.first_chunk().unwrap();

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
            .find(|level| level.name() == name)
            .ok_or(UnknownLevel)
    }
}
