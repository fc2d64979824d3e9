use crate::{Capture, Hole, Next, Position, Step, Sweep};

/// A move while it is being made. Each game's file has the function that makes one.
pub(crate) struct Hand<'a> {
    pub board: Position,
    /// A bit for each of the game's house rules that is on.
    pub house_rules: u8,
    /// Tells whether the opponent has faced a board before.
    pub has_stood: &'a dyn Fn(&Position) -> bool,
    pub captured: Option<Capture>,
    /// Where the steps go, if anyone wants them.
    pub steps: Option<&'a mut Vec<Step>>,
}

impl Hand<'_> {
    pub fn tell(&mut self, step: Step) {
        if let Some(steps) = &mut self.steps {
            steps.push(step);
        }
    }

    pub fn lift(&mut self, pit: Hole) -> u8 {
        let stones = std::mem::take(self.board.count_mut(pit));
        self.tell(Step::Lift { pit, stones });
        stones
    }

    pub fn drop_in(&mut self, hole: Hole) {
        *self.board.count_mut(hole) += 1;
        self.tell(Step::Drop(hole));
    }

    /// Lifts a pit and sows it as [`Hand::sow_after`] does.
    pub fn sow(&mut self, pit: Hole) -> Hole {
        let stones = self.lift(pit);
        self.sow_after(pit, stones)
    }

    /// Drops stones from the next hole on, through the near store and past the far one, and returns
    /// the last hole.
    pub fn sow_after(&mut self, mut hole: Hole, stones: u8) -> Hole {
        let shape = self.board.shape();
        for _ in 0..stones {
            hole = match shape.after(hole) {
                Hole::FarStore => shape.after(Hole::FarStore),
                next => next,
            };
            self.drop_in(hole);
        }
        hole
    }

    /// Moves a pit's stones to the near store.
    pub fn capture(&mut self, pit: Hole) {
        let store = Hole::NearStore;
        let stones = self.pour(pit, store);
        self.tell(Step::Capture { pit, store, stones });
        self.count_capture(pit, stones);
    }

    /// Moves a pit's stones to either store while the sowing goes on.
    pub fn reap(&mut self, pit: Hole, store: Hole) {
        let stones = self.pour(pit, store);
        self.tell(Step::Reap { pit, store, stones });
        if store == Hole::NearStore {
            self.count_capture(pit, stones);
        }
    }

    /// Takes an empty pit out of play.
    pub fn close(&mut self, pit: Hole) {
        self.board.close(pit);
        self.tell(Step::Close(pit));
    }

    /// Moves the stone that has fallen into a closed pit on to a store.
    pub fn drain(&mut self, pit: Hole, store: Hole) {
        self.pour(pit, store);
        self.tell(Step::Drain { pit, store });
    }

    /// Whether the house rule at this place in the game's description is on.
    pub fn has_rule(&self, place: usize) -> bool {
        self.house_rules >> place & 1 == 1
    }

    /// Who moves after a last stone in this hole, in a game that an empty row ends.
    pub fn next_after(&self, last: Hole) -> Next {
        match last {
            _ if self.board.has_empty_row() => Next::Over,
            Hole::NearStore => Next::Again,
            _ => Next::Pass,
        }
    }

    /// Ends the game, and moves each pit's stones to the store that `heir` names.
    pub fn sweep(&mut self, heir: fn(&Position, Hole) -> Hole) -> Sweep {
        let board = self.board;
        self.tell(Step::End);
        for pit in board.shape().pits().rev() {
            for pit in [Hole::Near(pit), Hole::Far(pit)] {
                let store = heir(&board, pit);
                if let stones @ 1.. = self.pour(pit, store) {
                    self.tell(Step::Sweep { pit, store, stones });
                }
            }
        }
        Sweep {
            near: self.board[Hole::NearStore] - board[Hole::NearStore],
            far: self.board[Hole::FarStore] - board[Hole::FarStore],
        }
    }

    fn count_capture(&mut self, pit: Hole, stones: u8) {
        if let Hole::Near(pit) | Hole::Far(pit) = pit {
            self.captured
                .get_or_insert(Capture { pit, stones: 0 })
                .stones += stones;
        }
    }

    fn pour(&mut self, pit: Hole, store: Hole) -> u8 {
        let stones = std::mem::take(self.board.count_mut(pit));
        *self.board.count_mut(store) += stones;
        stones
    }
}
