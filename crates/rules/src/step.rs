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
    /// The hand passes over this pit, which it came from.
    Skip(Hole),
    /// A pit is taken in passing, and the sowing goes on.
    Reap { pit: Hole, store: Hole, stones: u8 },
    /// The hand finds this pit empty, which ends a relay.
    Wipe(Hole),
    /// The capture runs on to another pit.
    Onward,
    /// This pit would be captured, but that would leave its owner nothing.
    Spare(Hole),
    /// Why the game ends, if not for an empty row. [`Step::End`] follows.
    Halt(Halt),
    /// All of a pit's stones, which may be none, are taken into a store.
    Capture { pit: Hole, store: Hole, stones: u8 },
    /// This pit, which is empty, goes out of play.
    Close(Hole),
    /// The stone that has just fallen into a closed pit goes on to a store.
    Drain { pit: Hole, store: Hole },
    /// The game is over. Only sweeps follow.
    End,
    /// A pit's leftover stones go to a store.
    Sweep { pit: Hole, store: Hole, stones: u8 },
    /// The mover has a free turn.
    Again,
}

/// What ends a game, besides an empty row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// A store holds more than half.
    Majority,
    /// The player to move has no pit that may be sown.
    NoMove,
    /// The board has stood so before, with the same player to move.
    Repetition,
    /// The relay would never stop.
    Endless,
}
