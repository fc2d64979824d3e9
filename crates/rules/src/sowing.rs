use crate::{Hole, Pit, Position};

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
    /// The pit in which the last stone landed: the mover's in Kalah, and the opponent's in Oware.
    pub pit: Pit,
    /// All that went to the store, the last stone included.
    pub stones: u8,
}

/// The stones left in each row when the game ended.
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
    /// Nobody.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("it is not a pit from 1 to 6")]
    NotAPit,
    #[error("pit {0} is empty")]
    EmptyPit(Pit),
    #[error("the game is already over")]
    GameOver,
    #[error("pit {0} does not reach the opponent, whose row is empty")]
    MustFeed(Pit),
}

impl Sowing {
    /// The hole that each stone drops into in Kalah, in order. [`Step`]s tell it for every game.
    pub fn path(&self) -> impl Iterator<Item = Hole> + use<> {
        let pit = Hole::Near(self.pit);
        (1..=self.stones).map(move |stone| landing(pit, stone))
    }

    /// The hole that the last stone drops into in Kalah.
    pub fn last(&self) -> Hole {
        landing(Hole::Near(self.pit), self.stones)
    }

    /// The board as the next mover sees it; once the game is over, as this mover does.
    pub fn next_position(&self) -> Position {
        match self.next {
            Next::Pass => self.after.flipped(),
            Next::Again | Next::Over => self.after,
        }
    }
}

/// Where the `nth` stone from `pit` lands in Kalah and Avalanche. A lap is 13 holes, as the far
/// store is skipped.
pub(crate) fn landing(pit: Hole, nth: u8) -> Hole {
    Hole::at((pit.index() + usize::from(nth)) % 13)
}
