use std::{fmt, ops::Index, str::FromStr};

use crate::{Hole, Pit};

/// The fourteen counts from one side, normally the mover's: own pits, own store, the opponent's
/// pits, the opponent's store. It is written as those counts with commas between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) [u8; 14]);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("a position has 14 counts with commas between them, but this has {0}")]
    Length(usize),
    #[error("count {0} is not a number from 0 to {max}", max = Position::MAX_STONES)]
    Count(usize),
    #[error("a board holds at most {max} stones, but this has {0}", max = Position::MAX_STONES)]
    TooManyStones(u32),
    #[error("a game starts with 1 to {max} stones a pit", max = Position::MAX_STONES / 12)]
    StonesPerPit,
}

impl Position {
    /// The most stones on a board. Every count and every difference of stores fits an `i8`.
    pub const MAX_STONES: u8 = 120;

    /// Four stones in every pit.
    pub const STANDARD: Position = Position::filled(4);

    /// # Errors
    /// When the counts add up to more than [`Position::MAX_STONES`].
    pub fn new(counts: [u8; 14]) -> Result<Position, PositionError> {
        let total: u32 = counts.iter().map(|&count| u32::from(count)).sum();
        if total > u32::from(Position::MAX_STONES) {
            return Err(PositionError::TooManyStones(total));
        }
        Ok(Position(counts))
    }

    /// The opening board with this many stones in every pit.
    ///
    /// # Errors
    /// Unless `stones` is 1 to 10.
    pub fn start(stones: u8) -> Result<Position, PositionError> {
        if !(1..=Position::MAX_STONES / 12).contains(&stones) {
            return Err(PositionError::StonesPerPit);
        }
        Ok(Position::filled(stones))
    }

    const fn filled(stones: u8) -> Position {
        let mut counts = [stones; 14];
        counts[Hole::NearStore.index()] = 0;
        counts[Hole::FarStore.index()] = 0;
        Position(counts)
    }

    pub const fn counts(&self) -> [u8; 14] {
        self.0
    }

    /// The same board from the other side.
    #[must_use]
    pub fn flipped(&self) -> Position {
        Position(std::array::from_fn(|index| self.0[(index + 7) % 14]))
    }

    /// The stones in the near row's pits.
    pub fn near_row(&self) -> u8 {
        self.0[..6].iter().sum()
    }

    /// The stones in the far row's pits.
    pub fn far_row(&self) -> u8 {
        self.0[7..13].iter().sum()
    }

    /// The stones that are in no store.
    pub fn in_play(&self) -> u8 {
        self.near_row() + self.far_row()
    }

    pub fn total(&self) -> u8 {
        self.0.iter().sum()
    }

    /// The near store minus the far store.
    pub fn lead(&self) -> i8 {
        self[Hole::NearStore].cast_signed() - self[Hole::FarStore].cast_signed()
    }

    /// Whether either row is empty, which ends a game of Kalah or Avalanche.
    pub fn is_over(&self) -> bool {
        self.near_row() == 0 || self.far_row() == 0
    }

    /// The pits that the near side may sow in Kalah or Avalanche. There are none only when the game is over.
    pub fn legal_pits(&self) -> impl Iterator<Item = Pit> + use<> {
        let (position, over) = (*self, self.is_over());
        Pit::ALL
            .into_iter()
            .filter(move |&pit| !over && position[Hole::Near(pit)] > 0)
    }

    /// Once either row is empty, the board with each row's stones in its store; else unchanged.
    #[must_use]
    pub fn swept(&self) -> Position {
        if self.is_over() {
            self.cleared()
        } else {
            *self
        }
    }

    /// The board with each row's stones in its store.
    pub(crate) fn cleared(&self) -> Position {
        let mut counts = [0; 14];
        counts[Hole::NearStore.index()] = self[Hole::NearStore] + self.near_row();
        counts[Hole::FarStore.index()] = self[Hole::FarStore] + self.far_row();
        Position(counts)
    }
}

impl Index<Hole> for Position {
    type Output = u8;

    fn index(&self, hole: Hole) -> &u8 {
        &self.0[hole.index()]
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0[0])?;
        self.0[1..]
            .iter()
            .try_for_each(|count| write!(f, ",{count}"))
    }
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Position, PositionError> {
        let length = text.split(',').count();
        if length != 14 {
            return Err(PositionError::Length(length));
        }
        let mut counts = [0; 14];
        for (index, field) in text.split(',').enumerate() {
            let count = field.trim_ascii().parse();
            counts[index] = count.map_err(|_| PositionError::Count(index + 1))?;
        }
        Position::new(counts)
    }
}
