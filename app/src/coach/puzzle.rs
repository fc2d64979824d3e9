//! A puzzle as it is being solved.

use rules::{Game, Pit, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct Solving {
    solution: Game,
    /// How many of the solution's moves have been found.
    pub found: usize,
    pub standing: Standing,
    /// The last move that was pointed out, by its place in the solution.
    hinted: Option<usize>,
    /// Whether the player has found any move without a hint. Only then does solving it count.
    pub is_earned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Thinking,
    /// The right pit is marked.
    Helped,
    /// This pit was sown, and is wrong.
    Missed(Pit),
    Solved,
}

impl Solving {
    pub fn new(solution: Game) -> Solving {
        Solving {
            solution,
            found: 0,
            standing: Standing::Thinking,
            hinted: None,
            is_earned: false,
        }
    }

    /// The game that the board shows.
    pub fn shown(&self) -> Game {
        let mut game = self.solution.prefix(self.found);
        if let Standing::Missed(pit) = self.standing {
            let _ = game.play(pit);
        }
        game
    }

    pub fn right_pit(&self) -> Option<Pit> {
        Some(self.solution.plies().get(self.found)?.sowing.pit)
    }

    pub fn hint(&mut self) {
        (self.standing, self.hinted) = (Standing::Helped, Some(self.found));
    }

    /// A right move brings the computer's answers with it.
    pub fn sow(&mut self, pit: Pit) {
        if self.right_pit() != Some(pit) {
            self.standing = Standing::Missed(pit);
            return;
        }
        self.is_earned |= self.hinted != Some(self.found);
        let rest = self.solution.plies()[self.found + 1..].iter();
        self.found += 1 + rest.take_while(|ply| ply.side == Side::North).count();
        self.standing = self
            .right_pit()
            .map_or(Standing::Solved, |_| Standing::Thinking);
    }
}
