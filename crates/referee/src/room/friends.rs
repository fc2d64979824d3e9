//! What version 2 of the protocol adds to a room's state. Pairs are indexed by [`Side::index`].

use protocol::{Millis, Person, Token, sync::Subscription, table::Pace};
use rules::Side;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Friends {
    /// `None` in a quick match, and in an invite that an app of version 1 made.
    pub pace: Option<Pace>,
    pub occupants: [Occupant; 2],
    /// Who has removed the table.
    pub left: [bool; 2],
    /// What each had when this turn began, once the clock has started.
    pub clocks: Option<[Millis; 2]>,
    /// Who is asking to take a move back.
    pub take_back: Option<Side>,
    /// The length of the game when each last asked. They may not ask again there.
    pub asked_at: [Option<u32>; 2],
    pub undone: u32,
    pub assisted: bool,
    pub seat_ask: Option<Claimant>,
    /// How many have asked for a seat, and how many of them were denied.
    pub seat_asks: u32,
    pub seat_denials: u32,
    pub no_seat_asks_until: Millis,
    /// Tokens whose seats have moved, so that their holders can be told.
    pub replaced: Vec<Token>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Occupant {
    pub person: Person,
    pub push: Option<Subscription>,
}

/// A watcher who says that a seat is theirs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claimant {
    pub token: Token,
    pub side: Side,
}

impl Friends {
    pub fn begin_game(&mut self) {
        (self.clocks, self.take_back, self.asked_at, self.assisted) =
            (None, None, [None; 2], false);
    }
}
