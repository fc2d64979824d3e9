//! Matches: games of several rounds, each of which starts from what the last one left.

use crate::{Game, Next, Position, Rounds, Ruleset, Setup, Side};

impl Ruleset {
    /// The board that follows a round's swept one, from the same side. There is none if a player
    /// cannot start, or if the game has no rounds.
    pub fn refill(self, swept: &Position) -> Option<Position> {
        (self.description().refill?)(swept)
    }
}

impl Game {
    /// Each round that has been reached, as a game of one round. The last may have no moves yet.
    pub fn rounds(&self) -> Vec<Game> {
        let rules = self.setup().rules.with_rounds(Rounds::One);
        let begin = |opener, start| {
            Game::new(Setup {
                start,
                rules,
                opener,
            })
        };
        let (mut rounds, mut round) = (Vec::new(), begin(self.setup().opener, self.setup().start));
        for (ply, made) in self.plies().iter().zip(1..) {
            let _ = round.play(ply.sowing.pit);
            if let Some((opener, start)) = self.round_after(made) {
                rounds.push(std::mem::replace(&mut round, begin(opener, start)));
            }
        }
        rounds.push(round);
        rounds
    }

    /// How many rounds have ended with the first `plies` moves.
    pub fn rounds_ended(&self, plies: usize) -> usize {
        let made = self.plies().iter().take(plies);
        made.filter(|ply| ply.sowing.next == Next::Over).count()
    }

    /// If the first `plies` moves end a round and another follows: its opener, and the board that they see.
    pub fn round_after(&self, plies: usize) -> Option<(Side, Position)> {
        let ply = self.plies().get(plies.checked_sub(1)?)?;
        let Setup { rules, opener, .. } = self.setup();
        let ended = (ply.sowing.next == Next::Over).then(|| self.rounds_ended(plies))?;
        if rules.rounds().last() == Some(ended) {
            return None;
        }
        let opener = [opener, opener.other()][ended % 2];
        let board = rules.refill(&ply.sowing.after)?;
        Some((
            opener,
            if opener == ply.side {
                board
            } else {
                board.flipped()
            },
        ))
    }

    /// Whether no round can follow the one that is being played.
    pub fn is_in_last_round(&self) -> bool {
        let last = self.setup().rules.rounds().last();
        last.is_some_and(|last| last == 1 || self.rounds_ended(usize::MAX) + 1 >= last)
            || self.is_over()
    }
}
