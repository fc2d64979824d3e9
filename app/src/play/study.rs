//! A review in progress: where the player is in the game, and what they are trying out.

use engine::{
    Situation,
    message::{Answer, Job},
    review::Review,
    values::PitValues,
};
use rules::{Game, Hole, Pit, Side};

/// How many of a player's mistakes "Try again" goes through.
const RETRIES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub review: Review,
    /// How many of the game's moves are on the board.
    pub cursor: usize,
    pub activity: Activity,
    /// How much of the engine's work is done, until all of it is.
    pub percent: Option<u8>,
    /// The moves that the engine has since looked at again, with more time.
    revisited: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Browsing,
    /// Other moves, played from the cursor.
    Exploring {
        line: Game,
        values: Option<PitValues>,
        done: bool,
    },
    /// Playing again from just before `mistakes[number]`.
    Retrying {
        mistakes: Vec<usize>,
        number: usize,
        tried: Option<Pit>,
    },
}

impl Study {
    pub fn new(game: Game) -> Study {
        Study {
            cursor: game.plies().len(),
            percent: (!game.plies().is_empty()).then_some(0),
            review: Review::new(game),
            activity: Activity::Browsing,
            revisited: Vec::new(),
        }
    }

    /// The game that the board shows.
    pub fn shown(&self) -> Game {
        let mut game = self.review.game().prefix(self.cursor);
        match &self.activity {
            Activity::Exploring { line, .. } => return line.clone(),
            Activity::Retrying {
                tried: Some(pit), ..
            } => drop(game.play(*pit)),
            Activity::Browsing | Activity::Retrying { .. } => {}
        }
        game
    }

    /// The values of the pits on show.
    pub fn values(&self) -> Option<PitValues> {
        match self.activity {
            Activity::Browsing | Activity::Retrying { tried: None, .. } => {
                self.review.values(self.cursor)
            }
            Activity::Exploring { values, .. } => values,
            Activity::Retrying { .. } => None,
        }
    }

    pub fn seek(&mut self, cursor: usize) {
        self.cursor = cursor.min(self.review.game().plies().len());
        self.activity = Activity::Browsing;
    }

    pub fn forward(&mut self) {
        self.seek(self.cursor + 1);
    }

    /// One move back, along the player's own line if there is one.
    pub fn back(&mut self) {
        match self.shown().plies().len().saturating_sub(1) {
            plies if plies > self.cursor => self.explore(self.shown().prefix(plies)),
            plies => self.seek(plies),
        }
    }

    pub fn sow(&mut self, pit: Pit) {
        let next = self.review.game().plies().get(self.cursor);
        let as_played = next.is_some_and(|ply| ply.sowing.pit == pit);
        match &mut self.activity {
            Activity::Retrying { tried, .. } => *tried = Some(pit),
            Activity::Browsing if as_played => self.cursor += 1,
            Activity::Browsing | Activity::Exploring { .. } => {
                let mut line = self.shown();
                if line.play(pit).is_ok() {
                    self.explore(line);
                }
            }
        }
    }

    /// The worst proven mistakes of these sides, by their place in the game.
    pub fn mistakes(&self, sides: &[Side]) -> Vec<usize> {
        let worst = |&side| self.review.worst_mistakes(side, RETRIES);
        sides.iter().flat_map(worst).collect()
    }

    /// Sets up one of `mistakes` for another try, or returns to the game after the last.
    pub fn retry(&mut self, mistakes: Vec<usize>, number: usize) {
        self.activity = match mistakes.get(number) {
            Some(&index) => {
                self.cursor = index;
                Activity::Retrying {
                    mistakes,
                    number,
                    tried: None,
                }
            }
            None => Activity::Browsing,
        };
    }

    /// Whether the move tried in a retry is as good as the best.
    pub fn is_retry_solved(&self) -> bool {
        let Activity::Retrying {
            tried: Some(pit), ..
        } = self.activity
        else {
            return false;
        };
        let values = self.review.values(self.cursor);
        values.is_some_and(|values| values.is_best(pit))
    }

    /// The pit that would have been better than the move on show.
    pub fn better_pit(&self) -> Option<Hole> {
        let index = self
            .cursor
            .checked_sub(1)
            .filter(|_| self.activity == Activity::Browsing)?;
        let better = self.review.verdict(index)?.better?;
        Some(match self.review.game().plies()[index].side {
            Side::South => Hole::Near(better),
            Side::North => Hole::Far(better),
        })
    }

    /// What the engine should work on: the player's own line, then the whole game, then what is
    /// still an estimate on the board.
    pub fn job(&self) -> Option<Job> {
        match &self.activity {
            Activity::Exploring {
                line, done: false, ..
            } => Some(Job::Values(Situation::of(line))),
            _ if self.percent.is_some() => Some(Job::review(self.review.game())),
            _ => {
                let before = self.review.game().prefix(self.uncertain()?);
                Some(Job::Values(Situation::of(&before)))
            }
        }
    }

    /// Takes in an answer to [`Study::job`].
    pub fn hear(&mut self, answer: Answer) {
        let uncertain = self.uncertain();
        match (&mut self.activity, answer, uncertain) {
            (
                _,
                Answer::Ply {
                    index,
                    values,
                    percent,
                },
                _,
            ) => {
                self.review.record(index, values);
                self.percent = self.percent.max(Some(percent));
            }
            (
                Activity::Exploring {
                    values,
                    done: false,
                    ..
                },
                Answer::Values(found),
                _,
            ) => *values = Some(found),
            (
                Activity::Exploring {
                    done: done @ false, ..
                },
                _,
                _,
            ) => *done = true,
            _ if self.percent.is_some() => self.percent = None,
            (_, Answer::Values(values), Some(index)) => self.review.record(index, values),
            _ => self.revisited.extend(uncertain),
        }
    }

    /// The move just shown, or else the next, if its values are not all exact and may yet be.
    fn uncertain(&self) -> Option<usize> {
        let is_rough = |values: PitValues| values.pits.iter().flatten().any(|value| !value.exact);
        // The review of the whole game leaves out the position at which an unfinished one stops.
        let game = self.review.game();
        let unplayed = |index| index == game.plies().len() && !game.is_over();
        let mut around = self.cursor.saturating_sub(1)..=self.cursor;
        around.find(|&index| {
            let values = self.review.values(index);
            !self.revisited.contains(&index) && values.map_or(unplayed(index), is_rough)
        })
    }

    fn explore(&mut self, line: Game) {
        let done = line.is_over();
        self.activity = Activity::Exploring {
            line,
            values: None,
            done,
        };
    }
}

#[cfg(test)]
mod tests {
    use rules::Setup;

    use super::*;

    #[test]
    fn a_line_of_ones_own_interrupts_the_review_and_leads_back_to_the_game() {
        let game = Game::replay(Setup::STANDARD, "3621").unwrap();
        let mut study = Study::new(game.clone());
        study.seek(0);
        for pit in [3, 1, 2] {
            study.sow(Pit::new(pit).unwrap());
        }
        assert_eq!((study.cursor, study.shown().to_string()), (1, "312".into()));
        assert_eq!(
            study.job(),
            Some(Job::Values(Situation::of(&study.shown())))
        );
        study.hear(Answer::Done);
        assert_eq!(study.job(), Some(Job::review(&game)));
        study.back();
        study.back();
        assert_eq!((study.cursor, &study.activity), (1, &Activity::Browsing));
        study.hear(Answer::Done);
        assert_eq!(study.job(), None);
    }
}
