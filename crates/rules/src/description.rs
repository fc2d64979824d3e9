use crate::{Hole, MoveError, Next, Pit, Position, Shape, hand::Hand};

/// All that sets a game's rules apart. Each file in `games/` has one.
pub struct Description {
    /// In commands and links.
    pub name: &'static str,
    /// In messages for developers.
    pub title: &'static str,
    /// What saves and sockets call its usual rules.
    pub stored: &'static str,
    /// Games came in batches, counted from 0. A program knows those up to its own.
    pub batch: u8,
    pub shape: Shape,
    /// The stones in each pit at the usual start.
    pub stones: u8,
    /// The counts that a player is offered for that, if there is a choice.
    pub stone_choices: &'static [u8],
    /// What saves, sockets and links call each rule that can be switched on. There are at most
    /// eight, and no two games share a name.
    pub house_rules: &'static [&'static str],
    /// A bit for each of the house rules of which at most one can be on.
    pub rival_rules: u8,
    /// Whether a board that comes again ends the game, so that the moves before it matter.
    pub ends_by_repetition: bool,
    /// Makes the move of a pit that holds stones, on a board that is not over.
    pub(crate) play: fn(&mut Hand<'_>, Pit) -> Result<Next, MoveError>,
    /// Whether the board alone ends the game, with the near side to move.
    pub(crate) is_over: fn(&Position) -> bool,
    /// The store that gets what is left in a pit of the last board.
    pub(crate) heir: fn(&Position, Hole) -> Hole,
    /// In a game that has rounds, makes the next one's board, unless a player cannot start it.
    pub(crate) refill: Option<fn(&Position) -> Option<Position>>,
}

impl Description {
    pub const fn has_rounds(&self) -> bool {
        self.refill.is_some()
    }
}
