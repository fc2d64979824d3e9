use std::str::FromStr;

use crate::{Position, PositionError, Ruleset, Side, Variant};

/// Everything that is fixed before the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// The starting board as the opener sees it. It has the shape of the game's.
    pub start: Position,
    pub rules: Ruleset,
    /// Who moves first.
    pub opener: Side,
}

impl Variant {
    /// The game's usual rules and start.
    pub const fn setup(self) -> Setup {
        self.rules().setup()
    }
}

impl Ruleset {
    /// These rules from the game's usual start.
    pub const fn setup(self) -> Setup {
        Setup {
            start: self.shape().filled(self.description().stones),
            rules: self,
            opener: Side::South,
        }
    }
}

impl Setup {
    pub const STANDARD: Setup = Variant::Kalah.setup();

    /// The set-up whose start is written as `start`.
    ///
    /// # Errors
    /// When that is no board of this game.
    pub fn read(start: &str, rules: Ruleset, opener: Side) -> Result<Setup, PositionError> {
        Ok(Setup {
            start: rules.shape().read(start)?,
            rules,
            opener,
        })
    }

    /// Whether the game has its usual rules and start, whoever opens.
    pub fn is_usual(&self) -> bool {
        self.rules.is_usual() && self.has_usual_start()
    }

    pub fn has_usual_start(&self) -> bool {
        self.start == self.rules.setup().start
    }

    pub const fn variant(&self) -> Variant {
        self.rules.variant()
    }

    /// The stones in each pit, if the game starts from an even board with empty stores.
    pub fn stones_per_pit(&self) -> Option<u8> {
        let stones = self.start.near()[0];
        (self.start.shape().even(stones) == Ok(self.start)).then_some(stones)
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

/// Reads a board of any game. Where the game is known, use [`Setup::read`] or its shape.
impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Position, PositionError> {
        let read = |variant: Variant| variant.description().shape.read(text);
        let found = Variant::ALL
            .into_iter()
            .find_map(|variant| read(variant).ok());
        found.map_or_else(|| read(Variant::default()), Ok)
    }
}
