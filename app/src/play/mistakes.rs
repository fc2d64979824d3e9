//! The player's own proven mistakes, which come back as puzzles.

use engine::{Situation, review::Review};
use rules::{Pit, Side, Variant};

/// How many of a game's mistakes are kept.
const PER_GAME: usize = 3;
/// How many are kept in all. Those that are learned go first, then the oldest.
pub const MOST: usize = 300;
const DAYS_TO_LEARN: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub situation: Situation,
    /// Every pit that is best.
    pub best: Vec<Pit>,
    /// The days since 1970 on which it was solved.
    pub days: Vec<u32>,
}

/// Oldest first. A learned one stays, so that reviewing its game again does not bring it back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mistakes(pub Vec<Mistake>);

impl Mistake {
    pub fn is_learned(&self) -> bool {
        self.days.len() >= DAYS_TO_LEARN
    }

    fn is_due(&self, today: u32) -> bool {
        !self.is_learned() && !self.days.contains(&today)
    }
}

impl Mistakes {
    /// Adds South's worst. Oware's best move can hang on the moves before it, so it has none.
    pub fn collect(&mut self, review: &Review) {
        if review.game().setup().variant() == Variant::Oware {
            return;
        }
        for index in review.worst_mistakes(Side::South, PER_GAME) {
            let situation = Situation::of(&review.game().prefix(index));
            let is_best = |&pit: &Pit| {
                review
                    .values(index)
                    .is_some_and(|values| values.is_best(pit))
            };
            if self.0.iter().all(|known| known.situation != situation) {
                let best = Pit::ALL.into_iter().filter(is_best).collect();
                self.0.push(Mistake {
                    situation,
                    best,
                    days: Vec::new(),
                });
            }
        }
        while self.0.len() > MOST {
            self.0
                .remove(self.0.iter().position(Mistake::is_learned).unwrap_or(0));
        }
    }

    /// Those to solve today, the newest first.
    pub fn due(&self, today: u32) -> impl Iterator<Item = &Mistake> {
        self.0
            .iter()
            .rev()
            .filter(move |mistake| mistake.is_due(today))
    }

    /// Notes a solution, and returns whether the mistake is now learned.
    pub fn solve(&mut self, situation: Situation, today: u32) -> bool {
        let Some(mistake) = self.0.iter_mut().find(|known| known.situation == situation) else {
            return false;
        };
        if mistake.is_due(today) {
            mistake.days.push(today);
        }
        mistake.is_learned()
    }
}
