use crate::{Hole, Pit, PositionError, ReplayError};

/// Why a text is no board or game. Moves are counted from 1, each player's by itself.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it holds no board and no game")]
    Empty,
    #[error("a position has {wanted} counts, but this has {found}")]
    Length { found: usize, wanted: usize },
    /// What stands in the place of this hole's count. Places are counted from 1.
    #[error("count {place} ({text:?}) is not a number from 0 to {most}")]
    Count {
        place: usize,
        hole: Hole,
        text: String,
        most: u8,
    },
    #[error("{}", PositionError::TooManyStones { found: *found, most: *most })]
    TooManyStones { found: u32, most: u8 },
    #[error("it could be a board or a game; write a game's digits with no gaps")]
    BoardOrGame,
    #[error(
        "the stores could be in two places; put commas between the counts if each store follows \
         its row, or end with the mover, S or N, if both come last"
    )]
    UnclearStores,
    #[error(
        "laid out like that, the counts could be several boards; give the mover's pits and store, \
         then the opponent's, with commas between them all"
    )]
    UnclearLayout,
    #[error("{0:?} is not a position as Aalina or PlayStrategy writes one")]
    PositionString(String),
    #[error(transparent)]
    Move(#[from] ReplayError),
    #[error("move {number} ({text:?}) is not written like the others")]
    NotAMove { number: usize, text: String },
    #[error("move {number} ('{symbol}') is a pit of the player who is not to move")]
    WrongTurn { number: usize, symbol: char },
    #[error("move {number} ({text:?}) ends in pit {landing}, so it or an earlier move is wrong")]
    WrongLanding {
        number: usize,
        text: String,
        landing: Pit,
    },
    #[error("the move number {found} comes where {expected} should")]
    Numbering { found: usize, expected: usize },
    #[error("it holds more than one game")]
    SeveralGames,
}
