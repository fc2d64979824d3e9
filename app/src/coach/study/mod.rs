//! A review in progress: where the player is in the game, and what they are trying out.

use engine::{
    Situation,
    coach::{
        findings::{Analysis, Explanation},
        review::{Review, ends_exact},
    },
    message::{Answer, Job},
    values::{Line, PitValues, Value, Verdict},
};
use rules::{Game, Pit, Side};

use super::probe::Probe;

/// How many of a player's mistakes "Try again" goes through.
const RETRIES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub review: Review,
    /// How many of the game's moves are on the board. The next is the move on show.
    pub cursor: usize,
    pub activity: Activity,
    /// How far the engine has come through the game, from 0 to 100.
    pub percent: u8,
    /// Whether the board still waits for the turning point. No move is on show meanwhile.
    pub is_waiting: bool,
    /// How many moves from the start the engine is reviewing, until it has finished.
    unreviewed: Option<usize>,
    /// The positions that the engine has since looked at again, with more time.
    revisited: Vec<usize>,
    explanations: Vec<(usize, Option<Explanation>)>,
    probe: Probe,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Browsing,
    /// Other moves, played from the cursor. `watched` is set while they are the coach's.
    Exploring {
        line: Game,
        watched: Option<CoachLine>,
    },
    /// Playing again from just before `mistakes[number]`.
    Retrying {
        mistakes: Vec<usize>,
        number: usize,
        tried: Option<Pit>,
    },
}

/// One of the two lines by which the coach explains a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoachLine {
    Punishment,
    Better,
}

impl CoachLine {
    pub fn line(self, explanation: &Explanation) -> &Line {
        match self {
            CoachLine::Punishment => &explanation.punishment,
            CoachLine::Better => &explanation.better,
        }
    }
}

impl Study {
    pub fn new(game: Game) -> Study {
        Study {
            unreviewed: Some(game.plies().len()).filter(|&moves| moves > 0),
            ..Study::finished(Review::new(game))
        }
    }

    /// A review that was stored. If it was left unfinished, it goes on from there.
    pub fn resumed(review: Review) -> Study {
        Study {
            unreviewed: Some(review.open_moves())
                .filter(|&moves| moves > 0 && ends_exact(&review.game().setup())),
            ..Study::finished(review)
        }
    }

    /// A review that needs no more work.
    pub fn finished(review: Review) -> Study {
        Study {
            cursor: 0,
            review,
            activity: Activity::Browsing,
            percent: 0,
            is_waiting: false,
            unreviewed: None,
            revisited: Vec::new(),
            explanations: Vec::new(),
            probe: Probe::default(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.unreviewed.is_none()
    }

    /// Whether enough is known to sum the game up.
    pub fn has_summary(&self) -> bool {
        self.is_finished() || self.review.is_nearly_exact()
    }

    /// Whether the coach goes by estimates where it has no proof. In a solved game it waits for the proof.
    pub fn trusts_estimates(&self) -> bool {
        self.is_finished() && !engine::games::facts(self.review.game().setup().variant()).is_solved
    }

    pub fn turning_point(&self) -> Option<usize> {
        let likely = || {
            self.review
                .likely_turning_point()
                .filter(|_| self.trusts_estimates())
        };
        self.review.turning_point().or_else(likely)
    }

    /// The verdict on the move at the cursor, if it is firm enough to teach from.
    pub fn firm_verdict(&self) -> Option<Verdict> {
        (self.review.verdict(self.cursor))
            .filter(|verdict| verdict.exact || self.trusts_estimates())
    }

    /// The move to open on: the turning point or, if there is none, the learners' worst mistake.
    /// With neither, the start of a whole game, and the end of an unfinished one. `None` until it is known.
    pub fn highlight(&self, learners: &[Side]) -> Option<usize> {
        let otherwise = || {
            self.mistakes(learners)
                .first()
                .copied()
                .unwrap_or(self.edge())
        };
        self.turning_point()
            .or_else(|| self.is_finished().then(otherwise))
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

    /// The values of the pits on show. They would give a retry's answer away.
    pub fn values(&self) -> Option<PitValues> {
        match self.activity {
            Activity::Browsing => Some(self.reconciled(self.review.values(self.cursor)?)),
            Activity::Exploring { .. } => Some(self.analysis()?.values),
            Activity::Retrying { .. } => None,
        }
    }

    /// South's lead at the cursor, as the pits on show have it unless it is proven otherwise.
    pub fn standing(&self) -> Option<Value> {
        let reviewed = self.review.standing(self.cursor, Side::South);
        let by_pits = || {
            let (_, best) = self.review.values(self.cursor)?.best()?;
            let sign = if self.shown().turn()? == Side::South {
                1
            } else {
                -1
            };
            Some(Value {
                stones: best.stones.saturating_mul(sign),
                ..best
            })
        };
        (reviewed.filter(|value| value.exact))
            .or_else(by_pits)
            .or(reviewed)
    }

    /// Where an unfinished game stops, its last move may have proven what the best pit is worth. No
    /// estimate is then above that, and the likeliest best pit has it.
    fn reconciled(&self, mut values: PitValues) -> PitValues {
        let known =
            (self.shown().turn()).and_then(|mover| self.review.standing(self.cursor, mover));
        let Some(Value {
            stones: best,
            exact: true,
        }) = known
        else {
            return values;
        };
        let is_reached = values
            .pits
            .iter()
            .flatten()
            .any(|value| value.stones >= best);
        let estimates = || values.pits.iter().flatten().filter(|value| !value.exact);
        let likeliest = estimates()
            .map(|value| value.stones)
            .max()
            .filter(|_| !is_reached);
        for value in values
            .pits
            .iter_mut()
            .flatten()
            .filter(|value| !value.exact)
        {
            if value.stones > best || Some(value.stones) == likeliest {
                value.stones = best;
            }
        }
        values
    }

    /// What is known of the position that a line of one's own has reached.
    pub fn analysis(&self) -> Option<&Analysis> {
        match &self.activity {
            Activity::Exploring { line, .. } => self.probe.analysis(line),
            _ => None,
        }
    }

    /// The pit of the move on show.
    pub fn played(&self) -> Option<Pit> {
        let ply = self.review.game().plies().get(self.cursor)?;
        (self.activity == Activity::Browsing && !self.is_waiting).then_some(ply.sowing.pit)
    }

    /// The verdict on the move on show.
    pub fn verdict(&self) -> Option<Verdict> {
        self.played().and(self.review.verdict(self.cursor))
    }

    /// Why the move at the cursor was a mistake, once the engine has said.
    pub fn explanation(&self) -> Option<&Explanation> {
        let (_, explanation) = self
            .explanations
            .iter()
            .find(|(index, _)| *index == self.cursor)?;
        explanation.as_ref()
    }

    pub fn seek(&mut self, cursor: usize) {
        self.cursor = cursor.min(self.review.game().plies().len());
        (self.activity, self.is_waiting) = (Activity::Browsing, false);
    }

    /// Goes to the highlight or, until that is known, waits at the game's edge.
    pub fn lead(&mut self, learners: &[Side]) {
        let highlight = self.highlight(learners);
        self.seek(highlight.unwrap_or(self.edge()));
        self.is_waiting = highlight.is_none();
    }

    pub fn forward(&mut self) {
        self.seek(self.cursor + 1);
    }

    /// One move back, along the player's own line if there is one.
    pub fn back(&mut self) {
        match self.shown().plies().len().saturating_sub(1) {
            plies if plies > self.cursor => self.explore(self.shown().prefix(plies), &[], None),
            plies => self.seek(plies),
        }
    }

    pub fn sow(&mut self, pit: Pit) {
        self.is_waiting = false;
        let is_as_played = self.played() == Some(pit);
        match &mut self.activity {
            Activity::Retrying { tried, .. } => *tried = Some(pit),
            _ if is_as_played => self.cursor += 1,
            _ => self.explore(self.shown(), &[pit], None),
        }
    }

    pub fn play_best_turn(&mut self) {
        if let Some(Analysis { turn, .. }) = self.analysis().cloned() {
            self.explore(self.shown(), &turn.pits, None);
        }
    }

    /// Plays one of the explanation's lines, from before the move on show.
    pub fn watch(&mut self, watched: CoachLine) {
        if let Some(explanation) = self.explanation().cloned() {
            let before = self.review.game().prefix(self.cursor);
            self.explore(before, &watched.line(&explanation).pits, Some(watched));
        }
    }

    /// The worst proven mistakes of these sides, by their place in the game.
    pub fn mistakes(&self, sides: &[Side]) -> Vec<usize> {
        let worst = |&side| self.review.worst_mistakes(side, RETRIES);
        sides.iter().flat_map(worst).collect()
    }

    /// What "Try again" goes through: the move on show, then the learners' other mistakes. There
    /// is nothing to try while that move cannot be judged.
    pub fn retries(&self, learners: &[Side]) -> Vec<usize> {
        let mut moves = self.mistakes(learners);
        match (self.played(), self.firm_verdict()) {
            (None, _) => {}
            (_, Some(_)) => {
                moves.retain(|&index| index != self.cursor);
                moves.insert(0, self.cursor);
            }
            _ => moves.clear(),
        }
        moves
    }

    /// Sets up one of `mistakes` for another try, or returns to the game after the last.
    pub fn retry(&mut self, mistakes: Vec<usize>, number: usize) {
        self.is_waiting = false;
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

    /// What the engine should work on: the player's own line, the reason for the mistake on show,
    /// the whole game, and then what is still an estimate on the board.
    pub fn job(&self) -> Option<Job> {
        let game = self.review.game();
        let own_line = match &self.activity {
            Activity::Exploring { line, .. } => self.probe.job(line),
            _ => None,
        };
        own_line
            .or_else(|| self.explaining())
            .or_else(|| Some(Job::review(&game.prefix(self.unreviewed?))))
            .or_else(|| {
                self.is_rough()
                    .then(|| Job::Values(Situation::of(&self.shown())).within(&self.shown()))
            })
    }

    /// Takes in an answer to `asked`, which [`Study::job`] gave.
    pub fn hear(&mut self, asked: &Job, answer: Answer) {
        match (asked.bare(), answer) {
            (
                _,
                Answer::Ply {
                    index,
                    values,
                    percent,
                },
            ) => {
                self.percent = self.percent.max(percent);
                return self.review.record(index, values);
            }
            (Job::Review { .. }, _) => self.unreviewed = None,
            (Job::Analyse(_), answer) => self.probe.hear(asked, answer),
            (_, Answer::Explanation(found)) => self.explanations.push((self.cursor, Some(found))),
            (Job::Explain { .. }, _) => self.explanations.push((self.cursor, None)),
            (_, Answer::Values(values)) => self.review.record(self.cursor, values),
            _ => self.revisited.push(self.cursor),
        }
        self.interrupt();
    }

    /// Notes that the review was stopped, so that it goes on from the last move that is not exact.
    pub fn interrupt(&mut self) {
        let open = self.review.open_moves();
        self.unreviewed = (self.unreviewed.map(|moves| moves.min(open))).filter(|&moves| moves > 0);
    }

    fn edge(&self) -> usize {
        let game = self.review.game();
        if game.is_over() {
            0
        } else {
            game.plies().len()
        }
    }

    fn explaining(&self) -> Option<Job> {
        let is_asked = self
            .explanations
            .iter()
            .any(|(index, _)| *index == self.cursor);
        let verdict = self.firm_verdict().filter(|_| !is_asked)?;
        Some(
            Job::Explain {
                better: verdict.better?,
                played: self.played()?,
                situation: Situation::of(&self.shown()),
                value: Value {
                    stones: verdict.before,
                    exact: verdict.exact,
                },
            }
            .within(&self.shown()),
        )
    }

    /// Whether the values on show are not all exact, and may yet be.
    fn is_rough(&self) -> bool {
        // The review of the whole game leaves out the position at which an unfinished one stops.
        let is_rough = self.values().map_or(!self.shown().is_over(), |values| {
            let (exact, all) = values.progress();
            // A fresh estimate would lose what the review has learned from the later moves.
            let is_last = self.cursor == self.review.game().plies().len();
            exact < all && (is_last || !self.trusts_estimates())
        });
        is_rough && self.activity == Activity::Browsing && !self.revisited.contains(&self.cursor)
    }

    fn explore(&mut self, mut line: Game, pits: &[Pit], watched: Option<CoachLine>) {
        if pits.iter().all(|&pit| line.play(pit).is_ok()) {
            self.activity = Activity::Exploring { line, watched };
        }
    }
}

#[cfg(test)]
mod tests;
