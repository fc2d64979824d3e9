//! A tournament's limits, and why it refuses something.

/// The most players in one round. A whole tournament may see more.
pub const MOST_PRESENT: usize = 64;
pub const MOST_ROUNDS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the last round still has games with no result")]
    RoundUnderWay,
    #[error("a round needs two players")]
    TooFewPlayers,
    #[error("a round holds {MOST_PRESENT} players")]
    TooManyPlayers,
    #[error("all who are present have met each other")]
    AllHaveMet,
    #[error("a tournament holds {MOST_ROUNDS} rounds")]
    TooManyRounds,
    #[error("the tournament has no such game")]
    NoSuchGame,
    #[error("a round is not written as pairings of different players")]
    UnreadableRound,
}
