use crate::{Pit, Position};

/// The trace of one move, as its mover sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sowing {
    pub pit: Pit,
    /// How many stones were lifted from the pit.
    pub stones: u8,
    pub capture: Option<Capture>,
    /// Present exactly when the move ends the game.
    pub sweep: Option<Sweep>,
    pub next: Next,
    /// The board afterwards, still from the mover's side, and swept if the game is over.
    pub after: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    /// The first pit that was taken, in whichever row the game captures from.
    pub pit: Pit,
    /// All that went to the store, the last stone included.
    pub stones: u8,
}

/// The leftovers that each store got when the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub near: u8,
    pub far: u8,
}

/// Who moves after a sowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The same player: a free turn.
    Again,
    /// The opponent.
    Pass,
    /// Nobody, unless the match has another round.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// It holds the length of a row.
    #[error("it is not a pit from 1 to {0}")]
    NotAPit(u8),
    #[error("pit {0} is empty")]
    EmptyPit(Pit),
    #[error("the game is already over")]
    GameOver,
    #[error("pit {0} does not reach the opponent, whose row is empty")]
    MustFeed(Pit),
    #[error("a game has at most {0} moves")]
    TooLong(usize),
}

impl Sowing {
    /// The value of this move for its mover, from that of the position that it leads to.
    pub fn for_mover(&self, value: i16) -> i16 {
        if self.next == Next::Pass {
            -value
        } else {
            value
        }
    }

    /// The board as the next mover sees it; once the game is over, as this mover does.
    pub fn next_position(&self) -> Position {
        match self.next {
            Next::Pass => self.after.flipped(),
            Next::Again | Next::Over => self.after,
        }
    }
}
