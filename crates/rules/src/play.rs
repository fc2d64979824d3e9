//! Hands each move, and the question of whether a game is over, to the game's description.

use crate::{Hole, MoveError, Next, Pit, Position, Ruleset, Setup, Sowing, Step, hand::Hand};

impl Setup {
    /// Whether the game would be over before its first move.
    pub fn is_over(&self) -> bool {
        self.start.is_over(self.rules)
    }
}

impl Position {
    /// Whether the board alone ends the game. In some games a repetition does too, which only a
    /// [`Game`](crate::Game) can tell.
    pub fn is_over(&self, rules: Ruleset) -> bool {
        (rules.description().is_over)(self)
    }

    /// If the game is over, the board with its leftovers in the stores; else unchanged.
    #[must_use]
    pub fn swept(&self, rules: Ruleset) -> Position {
        let mut hand = self.hand(rules, &|_| false, None);
        if self.is_over(rules) {
            hand.sweep(rules.description().heir);
        }
        hand.board
    }

    /// Sows one of the near side's pits, on a board that has no history.
    ///
    /// # Errors
    /// When the game is over or the pit may not be sown.
    pub fn sow(&self, pit: Pit, rules: impl Into<Ruleset>) -> Result<Sowing, MoveError> {
        self.play(pit, rules.into(), &|_| false, None)
    }

    /// `has_stood` tells whether the opponent has faced a board before.
    #[inline]
    pub(crate) fn play(
        &self,
        pit: Pit,
        rules: Ruleset,
        has_stood: &dyn Fn(&Position) -> bool,
        steps: Option<&mut Vec<Step>>,
    ) -> Result<Sowing, MoveError> {
        let (game, stones) = (rules.description(), self[Hole::Near(pit)]);
        if !self.shape().has(pit) {
            return Err(MoveError::NotAPit(self.shape().row()));
        } else if self.is_over(rules) {
            return Err(MoveError::GameOver);
        } else if stones == 0 {
            return Err(MoveError::EmptyPit(pit));
        }
        let mut hand = self.hand(rules, has_stood, steps);
        let next = (game.play)(&mut hand, pit)?;
        if next == Next::Again {
            hand.tell(Step::Again);
        }
        let sweep = (next == Next::Over).then(|| hand.sweep(game.heir));
        Ok(Sowing {
            pit,
            stones,
            capture: hand.captured,
            sweep,
            next,
            after: hand.board,
        })
    }

    fn hand<'a>(
        &self,
        rules: Ruleset,
        has_stood: &'a dyn Fn(&Position) -> bool,
        steps: Option<&'a mut Vec<Step>>,
    ) -> Hand<'a> {
        Hand {
            board: *self,
            house_rules: rules.house_rules,
            has_stood,
            captured: None,
            steps,
        }
    }
}
