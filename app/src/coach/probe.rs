//! What the engine has found about the position on show.

use engine::{
    Situation,
    coach::findings::Analysis,
    message::{Answer, Job},
    values::PitValues,
};
use rules::Game;

/// It holds one position, and is simply ignored once the board shows another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probe {
    asked: Option<Job>,
    analysis: Option<Analysis>,
    is_done: bool,
}

impl Probe {
    pub fn analysis(&self, game: &Game) -> Option<&Analysis> {
        self.analysis.as_ref().filter(|_| self.is_about(game))
    }

    /// The values, once further search cannot change which pits are best.
    pub fn settled(&self, game: &Game) -> Option<PitValues> {
        let values = self.analysis(game)?.values;
        (values.proven || self.is_done).then_some(values)
    }

    /// `None` once there is no more to learn.
    pub fn job(&self, game: &Game) -> Option<Job> {
        let is_done = game.is_over() || (self.is_done && self.is_about(game));
        (!is_done).then(|| question(game))
    }

    /// Takes in an answer to [`Probe::job`]. A job that starts again takes no proof away.
    pub fn hear(&mut self, asked: &Job, answer: Answer) {
        if self.asked.as_ref() != Some(asked) {
            *self = Probe {
                asked: Some(asked.clone()),
                ..Probe::default()
            };
        }
        match (answer, &mut self.analysis) {
            (Answer::Analysis(found), Some(held)) => {
                held.values = held.values.improved(found.values);
                if found.turn.proven || !held.turn.proven {
                    held.turn = found.turn;
                }
            }
            (Answer::Analysis(found), None) => self.analysis = Some(found),
            _ => self.is_done = true,
        }
    }

    fn is_about(&self, game: &Game) -> bool {
        self.asked == Some(question(game))
    }
}

fn question(game: &Game) -> Job {
    Job::Analyse(Situation::of(game)).within(game)
}

#[cfg(test)]
mod tests {
    use engine::values::{Line, Value};
    use rules::{Pit, Setup};

    use super::*;

    #[test]
    fn a_guess_is_settled_only_when_the_search_ends_and_a_proof_at_once() {
        let game = Game::new(Setup::STANDARD);
        for proven in [false, true] {
            let (stones, exact) = (2, proven);
            let pits = [Some(Value { stones, exact }); Pit::MOST];
            let values = PitValues { pits, proven };
            let (turn, richest) = (Line::default(), None);
            let mut probe = Probe::default();
            probe.hear(
                &question(&game),
                Answer::Analysis(Analysis {
                    values,
                    turn,
                    richest,
                }),
            );
            assert_eq!(probe.settled(&game), proven.then_some(values));
            probe.hear(&question(&game), Answer::Done);
            assert_eq!(probe.settled(&game), Some(values));
        }
    }
}
