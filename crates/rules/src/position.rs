use std::{fmt, ops::Index};

use crate::{Hole, Pit, Shape};

/// The holes of one side on the largest board.
const SIDE: usize = Hole::MOST / 2;
/// What stands for the count of a pit that is out of play.
const CLOSED: &str = "x";

/// A board from one side, normally the mover's. It is written as its counts with commas between
/// them: own pits, own store, the opponent's pits, the opponent's store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// By [`Hole::index`]. The pits that the shape lacks stay empty.
    counts: [[u8; SIDE]; 2],
    /// For each row, a bit for each pit that is out of play.
    closed: [u16; 2],
    shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("a position has {wanted} counts with commas between them, but this has {found}")]
    Length { found: usize, wanted: usize },
    #[error("count {place} is not a number from 0 to {most}")]
    Count { place: usize, most: u8 },
    #[error("a board holds at most {most} stones, but this has {found}")]
    TooManyStones { found: u32, most: u8 },
    #[error("a game starts with 1 to {most} stones a pit")]
    StonesPerPit { most: u8 },
}

impl Shape {
    /// The board with these counts, in the order of [`Shape::holes`].
    ///
    /// # Errors
    /// Unless there is a count for each hole, and the board holds them all.
    pub fn board(self, counts: &[u8]) -> Result<Position, PositionError> {
        self.check_length(counts.len())?;
        let mut board = self.filled(0);
        for (hole, &count) in self.holes().zip(counts) {
            *board.count_mut(hole) = count;
        }
        board.checked()
    }

    /// The opening board with this many stones in every pit.
    ///
    /// # Errors
    /// Unless `stones` is 1 to [`Shape::most_per_pit`].
    pub fn even(self, stones: u8) -> Result<Position, PositionError> {
        let most = self.most_per_pit();
        let fits = (1..=most).contains(&stones);
        (fits.then(|| self.filled(stones))).ok_or(PositionError::StonesPerPit { most })
    }

    /// The board with no stones.
    pub const fn empty(self) -> Position {
        self.filled(0)
    }

    /// Reads a position as it is written.
    ///
    /// # Errors
    /// When the text is no board of this shape.
    pub fn read(self, text: &str) -> Result<Position, PositionError> {
        self.check_length(text.split(',').count())?;
        let (mut board, most) = (self.filled(0), self.most_stones);
        for ((place, hole), field) in (1..).zip(self.holes()).zip(text.split(',')) {
            match field.trim_ascii() {
                CLOSED if self.can_close(hole) => board.close(hole),
                count => {
                    let count = count.parse();
                    *board.count_mut(hole) =
                        count.map_err(|_| PositionError::Count { place, most })?;
                }
            }
        }
        board.checked()
    }

    pub(crate) const fn filled(self, stones: u8) -> Position {
        let (mut side, mut pit) = ([0; SIDE], 0);
        while pit < self.row() as usize {
            side[pit] = stones;
            pit += 1;
        }
        Position {
            counts: [side; 2],
            closed: [0; 2],
            shape: self,
        }
    }

    fn check_length(self, found: usize) -> Result<(), PositionError> {
        let wanted = self.size();
        ((found == wanted).then_some(())).ok_or(PositionError::Length { found, wanted })
    }
}

impl Position {
    /// Four stones in each of twelve pits.
    pub const STANDARD: Position = Shape::SIX.filled(4);

    /// The same with another number of stones.
    ///
    /// # Errors
    /// Unless `stones` is 1 to 10.
    pub fn start(stones: u8) -> Result<Position, PositionError> {
        Shape::SIX.even(stones)
    }

    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// In the order of [`Shape::holes`].
    pub fn counts(&self) -> Vec<u8> {
        self.shape.holes().map(|hole| self[hole]).collect()
    }

    /// The counts of the near row's pits.
    pub fn near(&self) -> &[u8] {
        &self.counts[0][..self.shape.row().into()]
    }

    /// The counts of the far row's pits.
    pub fn far(&self) -> &[u8] {
        &self.counts[1][..self.shape.row().into()]
    }

    /// Whether this is a pit that is out of play.
    pub fn is_closed(&self, hole: Hole) -> bool {
        self.closed[usize::from(hole.is_far())] >> (hole.index() % SIDE) & 1 == 1
    }

    /// Takes a pit out of play. It must be empty.
    pub fn close(&mut self, pit: Hole) {
        self.closed[usize::from(pit.is_far())] |= 1 << (pit.index() % SIDE);
    }

    /// Brings a pit back into play.
    pub fn open(&mut self, pit: Hole) {
        self.closed[usize::from(pit.is_far())] &= !(1 << (pit.index() % SIDE));
    }

    /// The same board from the other side.
    #[must_use]
    pub fn flipped(&self) -> Position {
        Position {
            counts: [self.counts[1], self.counts[0]],
            closed: [self.closed[1], self.closed[0]],
            shape: self.shape,
        }
    }

    /// The stones in the near row's pits.
    pub fn near_row(&self) -> u8 {
        self.counts[0][..Pit::MOST].iter().sum()
    }

    /// The stones in the far row's pits.
    pub fn far_row(&self) -> u8 {
        self.counts[1][..Pit::MOST].iter().sum()
    }

    /// The stones that are in no store.
    pub fn in_play(&self) -> u8 {
        self.near_row() + self.far_row()
    }

    pub fn total(&self) -> u8 {
        self.counts.as_flattened().iter().sum()
    }

    /// The near store minus the far store.
    pub fn lead(&self) -> i16 {
        i16::from(self[Hole::NearStore]) - i16::from(self[Hole::FarStore])
    }

    /// Whether a store holds more than half of the stones.
    pub fn has_majority(&self) -> bool {
        self[Hole::NearStore].max(self[Hole::FarStore]) > self.total() / 2
    }

    pub fn has_empty_row(&self) -> bool {
        self.counts
            .iter()
            .any(|side| side[..Pit::MOST] == [0; Pit::MOST])
    }

    /// The pits that the near side may sow, in a game that an empty row ends and that bars no pit.
    /// [`Game::sowings`](crate::Game::sowings) serves every game.
    pub fn legal_pits(&self) -> impl Iterator<Item = Pit> + use<> {
        let (position, over) = (*self, self.has_empty_row());
        (self.shape.pits()).filter(move |&pit| !over && position[Hole::Near(pit)] > 0)
    }

    pub(crate) fn count_mut(&mut self, hole: Hole) -> &mut u8 {
        &mut self.counts.as_flattened_mut()[hole.index()]
    }

    fn checked(self) -> Result<Position, PositionError> {
        let counts = self.counts.as_flattened().iter();
        let (found, most) = (
            counts.map(|&count| u32::from(count)).sum(),
            self.shape.most_stones,
        );
        ((found <= most.into()).then_some(self)).ok_or(PositionError::TooManyStones { found, most })
    }
}

impl Index<Hole> for Position {
    type Output = u8;

    fn index(&self, hole: Hole) -> &u8 {
        &self.counts.as_flattened()[hole.index()]
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.holes().try_for_each(|hole| {
            match self.is_closed(hole) {
                true => f.write_str(CLOSED),
                false => write!(f, "{}", self[hole]),
            }?;
            f.write_str(if hole == Hole::FarStore { "" } else { "," })
        })
    }
}
