use std::fmt;

/// One of a row's six pits, numbered 1 to 6 in its owner's sowing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pit(u8);

impl Pit {
    pub const ALL: [Pit; 6] = [Pit(0), Pit(1), Pit(2), Pit(3), Pit(4), Pit(5)];

    /// The pit with this number, if it is 1 to 6.
    pub const fn new(number: u8) -> Option<Pit> {
        match number {
            1..=6 => Some(Pit(number - 1)),
            _ => None,
        }
    }

    pub fn from_digit(digit: char) -> Option<Pit> {
        Pit::new(u8::try_from(digit.to_digit(10)?).ok()?)
    }

    /// 1 to 6.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// 0 to 5.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The pit of the other row that lies across from this one.
    #[must_use]
    pub const fn facing(self) -> Pit {
        Pit(5 - self.0)
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A pit or a store, as one player sees the board: near is their own, far the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hole {
    Near(Pit),
    NearStore,
    Far(Pit),
    FarStore,
}

impl Hole {
    /// All fourteen, counter-clockwise from the near pit 1.
    pub fn all() -> impl Iterator<Item = Hole> {
        (0..14).map(Hole::at)
    }

    /// The hole's place in a position's counts.
    pub const fn index(self) -> usize {
        match self {
            Hole::Near(pit) => pit.index(),
            Hole::NearStore => 6,
            Hole::Far(pit) => 7 + pit.index(),
            Hole::FarStore => 13,
        }
    }

    /// The same hole as the other player sees it.
    #[must_use]
    pub const fn flipped(self) -> Hole {
        Hole::at(self.index() + 7)
    }

    pub(crate) const fn at(index: usize) -> Hole {
        match (index % 14) as u8 {
            near @ 0..6 => Hole::Near(Pit(near)),
            6 => Hole::NearStore,
            far @ 7..13 => Hole::Far(Pit(far - 7)),
            _ => Hole::FarStore,
        }
    }
}
