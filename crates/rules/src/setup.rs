use crate::{Hole, Pit, Position, Side};

/// What a last stone in an empty pit of the mover's row does when the facing pit is empty too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CaptureRule {
    /// It stays.
    #[default]
    Standard,
    /// It goes to the mover's store.
    Empty,
}

/// Everything that is fixed before the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// The starting board as the opener sees it.
    pub start: Position,
    pub capture: CaptureRule,
    /// Who moves first.
    pub opener: Side,
}

impl Setup {
    pub const STANDARD: Setup = Setup {
        start: Position::STANDARD,
        capture: CaptureRule::Standard,
        opener: Side::South,
    };

    /// Whether this is standard Kalah, whoever starts.
    pub fn is_standard(&self) -> bool {
        self.start == Position::STANDARD && self.capture == CaptureRule::Standard
    }

    /// The stones in each pit, if the game starts from an even board with empty stores.
    pub fn stones_per_pit(&self) -> Option<u8> {
        let stones = self.start[Hole::Near(Pit::ALL[0])];
        (Position::start(stones) == Ok(self.start)).then_some(stones)
    }

    /// The smallest store that decides the game: more than half of the stones.
    pub fn winning_store(&self) -> u8 {
        self.start.total() / 2 + 1
    }

    /// The same game with the other player starting.
    #[must_use]
    pub fn rematch(&self) -> Setup {
        Setup {
            opener: self.opener.other(),
            ..*self
        }
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::STANDARD
    }
}
