use std::fmt;

/// One of a row's pits, numbered from 1 in its owner's sowing order. A [`Shape`](crate::Shape) says
/// which of them a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pit(u8);

impl Pit {
    /// The longest row. With more, a move would not be one digit.
    pub const MOST: usize = 9;

    /// The pits of the longest row.
    pub const ALL: [Pit; Pit::MOST] = {
        let (mut pits, mut index) = ([Pit(0); Pit::MOST], 0);
        while index < Pit::MOST {
            pits[index] = Pit(index as u8);
            index += 1;
        }
        pits
    };

    /// The pit with this number, if it is 1 to 9.
    pub const fn new(number: u8) -> Option<Pit> {
        match number {
            1..=9 => Some(Pit(number - 1)),
            _ => None,
        }
    }

    pub fn from_digit(digit: char) -> Option<Pit> {
        Pit::new(u8::try_from(digit.to_digit(10)?).ok()?)
    }

    /// From 1.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// From 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn at(index: u8) -> Pit {
        Pit(index)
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
    /// How many holes the largest board has.
    pub const MOST: usize = 2 * (Pit::MOST + 1);

    /// The hole's place on the largest board. It is the same on any other, which leaves gaps.
    pub const fn index(self) -> usize {
        match self {
            Hole::Near(pit) => pit.index(),
            Hole::NearStore => Pit::MOST,
            Hole::Far(pit) => Hole::MOST / 2 + pit.index(),
            Hole::FarStore => Hole::MOST - 1,
        }
    }

    /// The same hole as the other player sees it.
    #[must_use]
    pub const fn flipped(self) -> Hole {
        match self {
            Hole::Near(pit) => Hole::Far(pit),
            Hole::NearStore => Hole::FarStore,
            Hole::Far(pit) => Hole::Near(pit),
            Hole::FarStore => Hole::NearStore,
        }
    }

    pub const fn is_far(self) -> bool {
        matches!(self, Hole::Far(_) | Hole::FarStore)
    }

    /// The store of this hole's owner.
    #[must_use]
    pub const fn store(self) -> Hole {
        if self.is_far() {
            Hole::FarStore
        } else {
            Hole::NearStore
        }
    }
}
