//! What a wrong answer allows: the best play after it, and the result.

use engine::{
    Situation,
    coach::hint::Outlook,
    message::{Answer, Job},
    values::{Line, Value},
};
use rules::{Game, Pit, Side};

/// A wrong move of South's.
#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub before: Game,
    pub played: Pit,
    pub better: Pit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refutation {
    pub miss: Miss,
    /// The wrong move, the rest of that turn, and the answer. It has no pits until the engine has said.
    pub line: Line,
    /// South's final lead after the line with best play, if that is proven.
    pub lead: Option<i16>,
    is_done: bool,
}

impl Refutation {
    pub fn new(miss: Miss) -> Refutation {
        Refutation {
            miss,
            line: Line::default(),
            lead: None,
            is_done: false,
        }
    }

    /// The game with the wrong move, and as much of what follows as is known.
    pub fn shown(&self) -> Game {
        let mut game = self.miss.before.clone();
        for &pit in [self.miss.played]
            .iter()
            .chain(self.line.pits.iter().skip(1))
        {
            let _ = game.play(pit);
        }
        game
    }

    /// `None` once there is no more to learn.
    pub fn job(&self) -> Option<Job> {
        let Miss {
            before,
            played,
            better,
        } = &self.miss;
        if self.is_done {
            None
        } else if self.line.pits.is_empty() {
            let explain = Job::Explain {
                situation: Situation::of(before),
                played: *played,
                better: *better,
                // Only the better line rests on it, and that is not shown.
                value: Value {
                    stones: 0,
                    exact: false,
                },
            };
            Some(explain.within(before))
        } else {
            let end = self.shown();
            Some(Job::Hint(Situation::of(&end)).within(&end))
        }
    }

    /// Takes in the answer to [`Refutation::job`].
    pub fn hear(&mut self, answer: Answer) {
        self.is_done = true;
        match answer {
            Answer::Explanation(explanation) => {
                self.line = explanation.punishment;
                let end = self.shown();
                let is_proven = self.line.proven && !self.line.pits.is_empty();
                self.is_done = !is_proven || end.is_over();
                self.lead = (is_proven && end.is_over()).then(|| end.seen_by(Side::South).lead());
            }
            Answer::Hint(hint) => {
                if let Outlook::Exact(lead) = hint.outlook {
                    let is_ours = self.shown().turn() == Some(Side::South);
                    self.lead = Some(if is_ours { lead } else { -lead });
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::{puzzle, service::Service};

    use super::*;

    #[test]
    fn every_wrong_first_move_is_answered_and_ends_in_the_solvers_result() {
        let (mut service, mut answered) = (Service::new(), 0);
        let puzzles = puzzle::parse(include_str!("../../../crates/engine/data/puzzles.txt"));
        for puzzle in puzzles.iter().step_by(30) {
            let (before, better) = (
                puzzle.solution.prefix(0),
                puzzle.solution.plies()[0].sowing.pit,
            );
            let answers = service.run(Job::Values(Situation::of(&before)));
            let [.., Answer::Values(values), Answer::Done] = answers[..] else {
                panic!("{answers:?}");
            };
            for played in before
                .sowings()
                .map(|sowing| sowing.pit)
                .filter(|&pit| pit != better)
            {
                let before = before.clone();
                let mut refutation = Refutation::new(Miss {
                    before,
                    played,
                    better,
                });
                while let Some(job) = refutation.job() {
                    refutation.hear(service.run(job).pop().unwrap());
                }
                let shown = refutation.shown();
                assert_eq!(
                    refutation.lead,
                    values.of(played).map(|value| value.stones),
                    "{puzzle}: {played}"
                );
                assert!(shown.is_over() || shown.has_moved(Side::North));
                answered += 1;
            }
        }
        assert!(answered > 20);
    }
}
