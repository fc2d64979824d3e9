use std::str::FromStr;

use crate::{Hole, Pit, Position, Side};

/// A game of the family. All have the same board and notation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    #[default]
    Kalah,
    Avalanche,
    Oware,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the games are kalah, avalanche and oware")]
pub struct UnknownVariant;

/// What a move's last stone does. That sets the games apart, so it also says which one is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CaptureRule {
    /// Kalah: in an empty pit of the mover's row it captures, unless the facing pit is empty too.
    #[default]
    Standard,
    /// Kalah, where it goes to the mover's store even then.
    Empty,
    /// It captures nothing, and a pit that held stones is sown on.
    Avalanche,
    /// It captures the opponent's pits of two or three.
    Oware,
}

impl Variant {
    pub const ALL: [Variant; 3] = [Variant::Kalah, Variant::Avalanche, Variant::Oware];

    /// The game's name in commands and links.
    pub const fn name(self) -> &'static str {
        match self {
            Variant::Kalah => "kalah",
            Variant::Avalanche => "avalanche",
            Variant::Oware => "oware",
        }
    }

    /// The game's usual rules and start.
    pub const fn setup(self) -> Setup {
        let capture = match self {
            Variant::Kalah => CaptureRule::Standard,
            Variant::Avalanche => CaptureRule::Avalanche,
            Variant::Oware => CaptureRule::Oware,
        };
        Setup {
            capture,
            ..Setup::STANDARD
        }
    }
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Variant, UnknownVariant> {
        (Variant::ALL
            .into_iter()
            .find(|variant| variant.name() == name))
        .ok_or(UnknownVariant)
    }
}

impl CaptureRule {
    pub const fn variant(self) -> Variant {
        match self {
            CaptureRule::Standard | CaptureRule::Empty => Variant::Kalah,
            CaptureRule::Avalanche => Variant::Avalanche,
            CaptureRule::Oware => Variant::Oware,
        }
    }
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

    pub const fn variant(&self) -> Variant {
        self.capture.variant()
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
