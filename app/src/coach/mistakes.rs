//! The player's own proven mistakes, which come back as puzzles.

use std::collections::HashMap;

use engine::{Situation, coach::review::Review};
use rules::{Pit, Side};

/// How many of a game's mistakes are kept.
const PER_GAME: usize = 3;
const DAYS_TO_LEARN: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub situation: Situation,
    /// Every pit that is best.
    pub best: Vec<Pit>,
    /// The days since 1970 on which it was solved.
    pub days: Vec<u32>,
    /// The last day on which its answer was shown. Solving it does not count on that day.
    pub hinted: Option<u32>,
    /// The last day on which that hint was followed, which puts it off until the next.
    pub followed: Option<u32>,
}

/// Oldest first. A learned one stays, so that reviewing its game again does not bring it back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mistakes(pub Vec<Mistake>);

impl Mistake {
    pub fn is_learned(&self) -> bool {
        self.days.len() >= DAYS_TO_LEARN
    }

    fn is_due(&self, today: u32) -> bool {
        !self.is_learned() && !self.days.contains(&today) && self.followed != Some(today)
    }
}

impl Mistakes {
    /// Adds South's worst, so that the very worst is due first. One whose best move can hang on the
    /// moves before it is left out.
    pub fn collect(&mut self, review: &Review) {
        let game = review.game();
        let stands_alone = |&index: &usize| {
            !game.setup().rules.description().ends_by_repetition
                || game.prefix(index).since_capture().is_empty()
        };
        let worst = review.worst_mistakes(Side::South, usize::MAX).into_iter();
        let worst = Vec::from_iter(worst.filter(stands_alone).take(PER_GAME));
        for &index in worst.iter().rev() {
            let situation = Situation::of(&review.game().prefix(index));
            let is_best = |&pit: &Pit| {
                review
                    .values(index)
                    .is_some_and(|values| values.is_best(pit))
            };
            if self.find(situation).is_none() {
                let best: Vec<_> = Pit::ALL.into_iter().filter(is_best).collect();
                self.add(situation, &best);
            }
        }
    }

    /// Notes a mistake that has just been made. If it was made before, learning it starts again.
    pub fn add(&mut self, situation: Situation, best: &[Pit]) {
        match self.find_mut(situation) {
            Some(known) => known.days.clear(),
            None => self.0.push(Mistake {
                situation,
                best: best.to_vec(),
                days: Vec::new(),
                hinted: None,
                followed: None,
            }),
        }
    }

    /// Adds another device's mistakes after ours, and its days to those that both have.
    pub fn merge(&mut self, other: &Mistakes) {
        let name = |mistake: &Mistake| {
            let Situation { position, rules } = mistake.situation;
            format!("{position} {rules}")
        };
        let mut places: HashMap<_, _> = self.0.iter().map(name).zip(0..).collect();
        for theirs in &other.0 {
            let place = *places.entry(name(theirs)).or_insert(self.0.len());
            let Some(ours) = self.0.get_mut(place) else {
                self.0.push(theirs.clone());
                continue;
            };
            for day in &theirs.days {
                if !ours.is_learned() && !ours.days.contains(day) {
                    ours.days.push(*day);
                }
            }
            ours.hinted = ours.hinted.max(theirs.hinted);
            ours.followed = ours.followed.max(theirs.followed);
        }
    }

    /// Those to solve today, the newest first.
    pub fn due(&self, today: u32) -> impl Iterator<Item = &Mistake> {
        self.0
            .iter()
            .rev()
            .filter(move |mistake| mistake.is_due(today))
    }

    pub fn find(&self, situation: Situation) -> Option<&Mistake> {
        self.0.iter().find(|known| known.situation == situation)
    }

    fn find_mut(&mut self, situation: Situation) -> Option<&mut Mistake> {
        self.0.iter_mut().find(|known| known.situation == situation)
    }

    pub fn hint(&mut self, situation: Situation, today: u32) {
        if let Some(mistake) = self.find_mut(situation) {
            mistake.hinted = Some(today);
        }
    }

    /// Notes a solution, and returns whether the mistake is now learned.
    pub fn solve(&mut self, situation: Situation, today: u32) -> bool {
        let Some(mistake) = self.find_mut(situation) else {
            return false;
        };
        if mistake.hinted == Some(today) {
            mistake.followed = Some(today);
        } else if mistake.is_due(today) {
            mistake.days.push(today);
        }
        mistake.is_learned()
    }
}
