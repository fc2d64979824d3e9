//! A puzzle, or any other exercise, as it is being solved.

use rules::{Game, Pit, Side};

use super::refutation::Miss;

#[derive(Clone, Debug, PartialEq)]
pub struct Solving {
    solution: Game,
    /// The pits that are as good as the solution's, where that has one move left.
    equals: Vec<Pit>,
    /// How many of the solution's moves are on the board.
    pub found: usize,
    pub standing: Standing,
    /// The last move that was pointed out, by its place in the solution.
    hinted: Option<usize>,
    /// Whether the player has found any move without a hint. Only then does solving it count.
    pub is_earned: bool,
    /// Whether there has been no wrong move and no hint.
    pub is_clean: bool,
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
            equals: Vec::new(),
            found: 0,
            standing: Standing::Thinking,
            hinted: None,
            is_earned: false,
            is_clean: true,
        }
    }

    /// An exercise of one move, which any of the `best` pits solves.
    pub fn best_move(mut game: Game, best: Vec<Pit>) -> Solving {
        let found = game.plies().len();
        let _ = best.last().map(|&pit| game.play(pit));
        Solving {
            equals: best,
            found,
            ..Solving::new(game)
        }
    }

    /// What an exercise of [`Solving::best_move`] was made from.
    pub fn question(&self) -> (Game, &[Pit]) {
        let before = self.solution.plies().len().saturating_sub(1);
        (self.solution.prefix(before), &self.equals)
    }

    /// The game as far as it is solved, with the wrong move if there is one.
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

    pub fn miss(&self) -> Option<Miss> {
        let Standing::Missed(played) = self.standing else {
            return None;
        };
        Some(Miss {
            before: self.solution.prefix(self.found),
            played,
            better: self.right_pit()?,
        })
    }

    pub fn hint(&mut self) {
        (self.standing, self.hinted, self.is_clean) = (Standing::Helped, Some(self.found), false);
    }

    /// A right move brings the computer's answers with it.
    pub fn sow(&mut self, pit: Pit) {
        if self.equals.contains(&pit) {
            self.solution = self.solution.prefix(self.found);
            let _ = self.solution.play(pit);
        }
        if self.right_pit() != Some(pit) {
            (self.standing, self.is_clean) = (Standing::Missed(pit), false);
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
