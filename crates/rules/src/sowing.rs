use crate::{CaptureRule, Hole, Pit, Position, Step};

/// The trace of one move, as its mover sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sowing {
    pub pit: Pit,
    /// How many stones were lifted from the pit.
    pub stones: u8,
    pub capture: Option<Capture>,
    /// Present exactly when the move ends the game.
    pub sweep: Option<Sweep>,
    pub next: Next,
    /// The board afterwards, still from the mover's side, and swept if the game is over.
    pub after: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    /// The mover's pit in which the last stone landed.
    pub pit: Pit,
    /// All that went to the store: the last stone and those in the facing pit.
    pub stones: u8,
}

/// The stones left in each row when the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub near: u8,
    pub far: u8,
}

/// Who moves after a sowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The same player: a free turn.
    Again,
    /// The opponent.
    Pass,
    /// Nobody.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("it is not a pit from 1 to 6")]
    NotAPit,
    #[error("pit {0} is empty")]
    EmptyPit(Pit),
    #[error("the game is already over")]
    GameOver,
}

impl Sowing {
    /// The hole that each stone drops into, in order.
    pub fn path(&self) -> impl Iterator<Item = Hole> + use<> {
        let pit = self.pit;
        (1..=self.stones).map(move |stone| landing(pit, stone))
    }

    /// The hole that the last stone drops into.
    pub fn last(&self) -> Hole {
        landing(self.pit, self.stones)
    }

    /// The board as the next mover sees it; once the game is over, as this mover does.
    pub fn next_position(&self) -> Position {
        match self.next {
            Next::Pass => self.after.flipped(),
            Next::Again | Next::Over => self.after,
        }
    }
}

/// Where the `nth` stone from `pit` lands. A lap is 13 holes, as the far store is skipped.
fn landing(pit: Pit, nth: u8) -> Hole {
    Hole::at((pit.index() + usize::from(nth)) % 13)
}

impl Position {
    /// Sows one of the near side's pits.
    ///
    /// # Errors
    /// When the game is over or the pit is empty.
    pub fn sow(&self, pit: Pit, rule: CaptureRule) -> Result<Sowing, MoveError> {
        self.sow_and_tell(pit, rule, |_| {})
    }

    /// What [`Position::sow`] does, step by step.
    ///
    /// # Errors
    /// When the game is over or the pit is empty.
    pub fn steps(&self, pit: Pit, rule: CaptureRule) -> Result<Vec<Step>, MoveError> {
        let mut steps = Vec::new();
        self.sow_and_tell(pit, rule, |step| steps.push(step))?;
        Ok(steps)
    }

    fn sow_and_tell(
        &self,
        pit: Pit,
        rule: CaptureRule,
        mut tell: impl FnMut(Step),
    ) -> Result<Sowing, MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        let mut board = *self;
        let stones = board.take(Hole::Near(pit));
        if stones == 0 {
            return Err(MoveError::EmptyPit(pit));
        }
        tell(Step::Lift {
            pit: Hole::Near(pit),
            stones,
        });
        for stone in 1..=stones {
            let hole = landing(pit, stone);
            board.0[hole.index()] += 1;
            tell(Step::Drop(hole));
        }
        let last = landing(pit, stones);
        let capture = board.capture_at(last, rule, &mut tell);
        let sweep = board.is_over().then(|| Sweep {
            near: board.near_row(),
            far: board.far_row(),
        });
        let next = match (sweep, last) {
            (Some(_), _) => Next::Over,
            (None, Hole::NearStore) => Next::Again,
            (None, _) => Next::Pass,
        };
        match next {
            Next::Over => board.tell_end(tell),
            Next::Again => tell(Step::Again),
            Next::Pass => {}
        }
        Ok(Sowing {
            pit,
            stones,
            capture,
            sweep,
            next,
            after: board.swept(),
        })
    }

    fn capture_at(
        &mut self,
        last: Hole,
        rule: CaptureRule,
        tell: &mut impl FnMut(Step),
    ) -> Option<Capture> {
        let Hole::Near(pit) = last else { return None };
        let facing = Hole::Far(pit.facing());
        if self[last] != 1 || (self[facing] == 0 && rule == CaptureRule::Standard) {
            return None;
        }
        let store = Hole::NearStore;
        for pit in [last, facing] {
            tell(Step::Capture {
                pit,
                store,
                stones: self[pit],
            });
        }
        let stones = self.take(last) + self.take(facing);
        self.0[store.index()] += stones;
        Some(Capture { pit, stones })
    }

    fn tell_end(&self, mut tell: impl FnMut(Step)) {
        tell(Step::End);
        for pit in Pit::ALL.into_iter().rev() {
            for (pit, store) in [
                (Hole::Near(pit), Hole::NearStore),
                (Hole::Far(pit), Hole::FarStore),
            ] {
                if let stones @ 1.. = self[pit] {
                    tell(Step::Sweep { pit, store, stones });
                }
            }
        }
    }

    fn take(&mut self, hole: Hole) -> u8 {
        std::mem::take(&mut self.0[hole.index()])
    }
}
