use crate::{Hole, Pit};

/// What a game's boards can hold: two rows of pits, and a store after each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    row: u8,
    /// The most stones on a board.
    pub most_stones: u8,
    /// Whether a pit can be out of play.
    pub closes_pits: bool,
}

impl Shape {
    /// The commonest board. Each of its counts fits the seven bits that a packed row has for it.
    pub const SIX: Shape = Shape::new(6, 120, false);

    /// # Panics
    /// Unless a row has 1 to [`Pit::MOST`] pits.
    pub const fn new(row: u8, most_stones: u8, closes_pits: bool) -> Shape {
        assert!(Pit::new(row).is_some());
        Shape {
            row,
            most_stones,
            closes_pits,
        }
    }

    /// How many pits a row has.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// How many pits and stores there are.
    pub const fn size(self) -> usize {
        2 * (self.row as usize + 1)
    }

    /// The most stones that every pit can start with.
    pub const fn most_per_pit(self) -> u8 {
        self.most_stones / (2 * self.row)
    }

    /// A row's pits, in sowing order.
    pub fn pits(self) -> impl DoubleEndedIterator<Item = Pit> + Clone {
        (0..self.row).map(Pit::at)
    }

    /// All the holes, anticlockwise from the near pit 1, as a position is written.
    pub fn holes(self) -> impl Iterator<Item = Hole> + Clone {
        (0..self.size() as u8).map(move |place| {
            let index = place % (self.row + 1);
            let hole = if index < self.row {
                Hole::Near(Pit::at(index))
            } else {
                Hole::NearStore
            };
            if place > self.row {
                hole.flipped()
            } else {
                hole
            }
        })
    }

    pub const fn has(self, pit: Pit) -> bool {
        pit.number() <= self.row
    }

    /// Whether this is a pit that can be out of play.
    pub const fn can_close(self, hole: Hole) -> bool {
        self.closes_pits && matches!(hole, Hole::Near(_) | Hole::Far(_))
    }

    /// The pit of the other row that lies across from one of this board's.
    pub const fn facing(self, pit: Pit) -> Pit {
        Pit::at(self.row - pit.number())
    }

    /// The next hole anticlockwise.
    pub const fn after(self, hole: Hole) -> Hole {
        match hole {
            Hole::Near(pit) if pit.number() < self.row => Hole::Near(Pit::at(pit.number())),
            Hole::Far(pit) if pit.number() < self.row => Hole::Far(Pit::at(pit.number())),
            Hole::Near(_) | Hole::Far(_) => hole.store(),
            Hole::NearStore => Hole::Far(Pit::at(0)),
            Hole::FarStore => Hole::Near(Pit::at(0)),
        }
    }

    /// The next hole that is no store.
    pub const fn pit_after(self, hole: Hole) -> Hole {
        match self.after(hole) {
            store @ (Hole::NearStore | Hole::FarStore) => self.after(store),
            pit => pit,
        }
    }
}
