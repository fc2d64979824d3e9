use crate::{CaptureRule, Hole, Pit, Position, Step, Variant, avalanche, kalah, oware};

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
    /// The pit in which the last stone landed: the mover's in Kalah, and the opponent's in Oware.
    pub pit: Pit,
    /// All that went to the store, the last stone included.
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
    #[error("pit {0} does not reach the opponent, whose row is empty")]
    MustFeed(Pit),
}

impl Sowing {
    /// The hole that each stone drops into in Kalah, in order. [`Step`]s tell it for every game.
    pub fn path(&self) -> impl Iterator<Item = Hole> + use<> {
        let pit = Hole::Near(self.pit);
        (1..=self.stones).map(move |stone| landing(pit, stone))
    }

    /// The hole that the last stone drops into in Kalah.
    pub fn last(&self) -> Hole {
        landing(Hole::Near(self.pit), self.stones)
    }

    /// The board as the next mover sees it; once the game is over, as this mover does.
    pub fn next_position(&self) -> Position {
        match self.next {
            Next::Pass => self.after.flipped(),
            Next::Again | Next::Over => self.after,
        }
    }
}

/// Where the `nth` stone from `pit` lands in Kalah and Avalanche. A lap is 13 holes, as the far
/// store is skipped.
pub(crate) fn landing(pit: Hole, nth: u8) -> Hole {
    Hole::at((pit.index() + usize::from(nth)) % 13)
}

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
    fn sweep(&mut self) -> Sweep {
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

impl Position {
    /// Sows one of the near side's pits, on a board that has no history.
    ///
    /// # Errors
    /// When the game is over or the pit may not be sown.
    pub fn sow(&self, pit: Pit, rule: CaptureRule) -> Result<Sowing, MoveError> {
        self.sow_and_tell(pit, rule, |_| false, |_| {})
    }

    /// What [`Position::sow`] does, step by step.
    ///
    /// # Errors
    /// When the game is over or the pit may not be sown.
    pub fn steps(&self, pit: Pit, rule: CaptureRule) -> Result<Vec<Step>, MoveError> {
        let mut steps = Vec::new();
        self.sow_and_tell(pit, rule, |_| false, |step| steps.push(step))?;
        Ok(steps)
    }

    /// `has_stood` tells whether the opponent has faced a board before.
    pub(crate) fn sow_and_tell(
        &self,
        pit: Pit,
        rule: CaptureRule,
        has_stood: impl Fn(&Position) -> bool,
        tell: impl FnMut(Step),
    ) -> Result<Sowing, MoveError> {
        let stones = self[Hole::Near(pit)];
        if self.is_over_under(rule) {
            return Err(MoveError::GameOver);
        } else if stones == 0 {
            return Err(MoveError::EmptyPit(pit));
        }
        let mut hand = Hand { board: *self, tell };
        let (capture, next) = match rule.variant() {
            Variant::Kalah => kalah::play(&mut hand, pit, rule),
            Variant::Avalanche => (None, avalanche::play(&mut hand, pit)),
            Variant::Oware => oware::play(&mut hand, pit, has_stood)?,
        };
        if next == Next::Again {
            (hand.tell)(Step::Again);
        }
        let sweep = (next == Next::Over).then(|| hand.sweep());
        Ok(Sowing {
            pit,
            stones,
            capture,
            sweep,
            next,
            after: hand.board,
        })
    }
}
