use crate::{Hole, Next, Pit, Position, Step, Sweep, sowing::landing};

/// A move while it is being made. Each game's file has the function that makes one.
pub(crate) struct Hand<Tell> {
    pub board: Position,
    pub tell: Tell,
}

impl<Tell: FnMut(Step)> Hand<Tell> {
    pub fn lift(&mut self, pit: Hole) -> u8 {
        let stones = std::mem::take(&mut self.board.0[pit.index()]);
        (self.tell)(Step::Lift { pit, stones });
        stones
    }

    pub fn drop_in(&mut self, hole: Hole) {
        self.board.0[hole.index()] += 1;
        (self.tell)(Step::Drop(hole));
    }

    /// Sows a pit through the near store and past the far one, and returns the last hole.
    pub fn sow(&mut self, pit: Hole) -> Hole {
        let stones = self.lift(pit);
        (1..=stones).for_each(|stone| self.drop_in(landing(pit, stone)));
        landing(pit, stones)
    }

    /// Moves a pit's stones to the near store, and returns how many.
    pub fn capture(&mut self, pit: Hole) -> u8 {
        let (stones, store) = (
            std::mem::take(&mut self.board.0[pit.index()]),
            Hole::NearStore,
        );
        self.board.0[store.index()] += stones;
        (self.tell)(Step::Capture { pit, store, stones });
        stones
    }

    /// Who moves after a last stone in this hole, in a game that an empty row ends.
    pub fn next_after(&self, last: Hole) -> Next {
        match last {
            _ if self.board.is_over() => Next::Over,
            Hole::NearStore => Next::Again,
            _ => Next::Pass,
        }
    }

    /// Gives each row's stones to its owner.
    pub fn sweep(&mut self) -> Sweep {
        let board = self.board;
        (self.tell)(Step::End);
        for pit in Pit::ALL.into_iter().rev() {
            for (pit, store) in [
                (Hole::Near(pit), Hole::NearStore),
                (Hole::Far(pit), Hole::FarStore),
            ] {
                if let stones @ 1.. = board[pit] {
                    (self.tell)(Step::Sweep { pit, store, stones });
                }
            }
        }
        self.board = board.cleared();
        Sweep {
            near: board.near_row(),
            far: board.far_row(),
        }
    }
}
