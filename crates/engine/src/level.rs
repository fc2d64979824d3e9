use strum::{Display, EnumString, IntoStaticStr};

/// How well the computer plays, weakest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownLevel, parse_err_fn = unknown)]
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
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What a level scored against the one below it in `kalah arena`.
#[derive(Clone, Copy)]
pub struct Score {
    pub per_mille: u16,
    pub games: u16,
}

impl Score {
    pub const fn new(per_mille: u16, games: u16) -> Score {
        Score { per_mille, games }
    }
}

fn unknown(_name: &str) -> UnknownLevel {
    UnknownLevel
}
