//! Hands each move, and the question of whether a game is over, to the file of its game.

use crate::{
    CaptureRule, Hole, MoveError, Next, Pit, Position, Setup, Sowing, Step, Variant, avalanche,
    hand::Hand, kalah, oware,
};

impl Setup {
    /// Whether the game would be over before its first move.
    pub fn is_over(&self) -> bool {
        self.start.is_over_under(self.capture)
    }
}

impl Position {
    /// Whether the board alone ends the game. In Oware a repetition does too, which only a
    /// [`Game`](crate::Game) can tell.
    pub fn is_over_under(&self, rule: CaptureRule) -> bool {
        match rule {
            CaptureRule::Oware => oware::halt(self).is_some(),
            _ => self.is_over(),
        }
    }

    /// Sows one of the near side's pits, on a board that has no history.
    ///
    /// # Errors
    /// When the game is over or the pit may not be sown.
    pub fn sow(&self, pit: Pit, rule: CaptureRule) -> Result<Sowing, MoveError> {
        self.sow_quietly(pit, rule, &|_| false)
    }

    /// What [`Position::sow`] does, step by step.
    ///
    /// # Errors
    /// When the game is over or the pit may not be sown.
    pub fn steps(&self, pit: Pit, rule: CaptureRule) -> Result<Vec<Step>, MoveError> {
        let mut steps = Vec::new();
        self.sow_and_tell(pit, rule, &|_| false, |step| steps.push(step))?;
        Ok(steps)
    }

    pub(crate) fn sow_quietly(
        &self,
        pit: Pit,
        rule: CaptureRule,
        has_stood: &dyn Fn(&Position) -> bool,
    ) -> Result<Sowing, MoveError> {
        self.sow_and_tell(pit, rule, has_stood, |_| {})
    }

    /// `has_stood` tells whether the opponent has faced a board before.
    pub(crate) fn sow_and_tell(
        &self,
        pit: Pit,
        rule: CaptureRule,
        has_stood: &dyn Fn(&Position) -> bool,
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
