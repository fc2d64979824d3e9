use crate::Hole;

/// One thing that happens in a move, as its mover sees the board.
///
/// A move's steps, carried out in order, lead from the board before it to the board after it. So
/// whatever shows or tells a move needs to know no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// All of a pit's stones go into the hand.
    Lift { pit: Hole, stones: u8 },
    /// One stone falls from the hand.
    Drop(Hole),
    /// All of a pit's stones, which may be none, are taken into a store.
    Capture { pit: Hole, store: Hole, stones: u8 },
    /// The game is over. Only sweeps follow.
    End,
    /// A pit's leftover stones go to a store.
    Sweep { pit: Hole, store: Hole, stones: u8 },
    /// The mover has a free turn.
    Again,
}
