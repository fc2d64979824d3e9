//! The analysis board. All of its state is in its address.

use rules::{Game, Pit, ReplayError};

use super::rounds::PlayedRounds;
use crate::play::link::{LinkError, Query};

/// The moves on the board, and the game's own line, which they may have left or not yet reached the end of.
#[derive(Clone, Debug, PartialEq)]
pub struct Exploration {
    pub shown: Game,
    pub line: Game,
}

impl Exploration {
    pub fn new(game: Game) -> Exploration {
        Exploration {
            shown: game.clone(),
            line: game,
        }
    }

    /// As far as its moves are legal, with the first that is not.
    pub fn of(query: &Query) -> Result<(Exploration, Option<ReplayError>), LinkError> {
        let (game, fault) = query.game()?;
        let shown = PlayedRounds::of(query, &game).chosen();
        let Some(moves) = query.get("line") else {
            return Ok((Exploration::new(shown), fault));
        };
        let mut line = shown.prefix(0);
        let line_fault = line.play_all(&moves).err();
        Ok((Exploration { shown, line }, fault.or(line_fault)))
    }

    pub fn address(&self) -> String {
        let mut query = Query::of_game(&self.shown.setup(), &self.shown.to_string(), None);
        if self.line != self.shown {
            query.0 += &format!("&line={}", self.line);
        }
        if self.shown.plies().is_empty() {
            query = query.without("moves");
        }
        format!("/analysis?{}", query.0)
    }

    /// How many of the moves on the board are the game's own.
    pub fn fork(&self) -> usize {
        let pairs = self.shown.plies().iter().zip(self.line.plies());
        pairs.take_while(|(shown, own)| shown == own).count()
    }

    pub fn has_left_line(&self) -> bool {
        self.fork() < self.shown.plies().len()
    }

    /// The moves to list: the line's, unless the board has left it.
    pub fn listed(&self) -> &Game {
        if self.has_left_line() {
            &self.shown
        } else {
            &self.line
        }
    }

    /// Moves made at the end of the line lengthen it.
    pub fn play(&mut self, pits: &[Pit]) {
        for &pit in pits {
            let lengthens = self.shown == self.line;
            if self.shown.play(pit).is_ok() && lengthens {
                self.line = self.shown.clone();
            }
        }
    }

    pub fn back(&mut self) {
        self.shown = self
            .shown
            .prefix(self.shown.plies().len().saturating_sub(1));
    }

    /// One move on or, from other moves, back to where they left the line.
    pub fn forward(&mut self) {
        self.seek(self.fork() + usize::from(!self.has_left_line()));
    }

    pub fn seek(&mut self, moves: usize) {
        self.shown = self.line.prefix(moves);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_holds_every_step_of_leaving_the_line_and_coming_back() {
        let open = |address: &str| {
            Exploration::of(&Query(address.split_once('?').unwrap().1.into()))
                .unwrap()
                .0
        };
        let pit = |number| [Pit::new(number).unwrap()];
        let mut board = open("?moves=3&capture=empty");
        type Change<'a> = &'a dyn Fn(&mut Exploration);
        let steps: [(Change<'_>, _); 7] = [
            (&|board| board.play(&pit(6)), "moves=36&capture=empty"),
            (&Exploration::back, "moves=3&capture=empty&line=36"),
            (
                &|board| board.play(&pit(1)),
                "moves=31&capture=empty&line=36",
            ),
            (
                &|board| board.play(&pit(2)),
                "moves=312&capture=empty&line=36",
            ),
            (&Exploration::forward, "moves=3&capture=empty&line=36"),
            (&Exploration::forward, "moves=36&capture=empty"),
            (&|board| board.seek(0), "capture=empty&line=36"),
        ];
        for (step, query) in steps {
            step(&mut board);
            assert_eq!(board.address(), format!("/analysis?{query}"));
            assert_eq!(open(&board.address()), board);
        }
    }
}
