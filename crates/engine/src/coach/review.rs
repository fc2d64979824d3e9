//! A game with the values that a review has sent so far, and what follows from them.
//!
//! Nothing here searches. An `index` is a place in `game.plies()`, so it counts from 0.

use rules::{Game, Setup, Side};

use crate::{
    games,
    values::{PitValues, Value, Verdict},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    game: Game,
    values: Vec<Option<PitValues>>,
}

/// Whether the review of a game from this set-up goes on until every move is exact. With more stones
/// than usual it stops sooner.
pub fn ends_exact(setup: &Setup) -> bool {
    let variant = setup.variant();
    games::facts(variant).is_solved && setup.start.in_play() <= variant.setup().start.total()
}

impl Review {
    pub fn new(game: Game) -> Review {
        let values = vec![None; game.plies().len() + usize::from(!game.is_over())];
        Review { game, values }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Takes in an [`Answer::Ply`](crate::message::Answer::Ply), or the answer to a
    /// [`Job::Values`](crate::message::Job::Values) for the position before that move. Nothing that
    /// is proven already is lost.
    pub fn record(&mut self, index: usize, values: PitValues) {
        if let Some(held) = self.values.get_mut(index) {
            *held = Some(held.map_or(values, |held| held.improved(values)));
        }
    }

    /// Each pit's value before this move, for its mover. An unfinished game has one index more, for
    /// the move that was not made.
    pub fn values(&self, index: usize) -> Option<PitValues> {
        *self.values.get(index)?
    }

    pub fn verdict(&self, index: usize) -> Option<Verdict> {
        let ply = self.game.plies().get(index)?;
        let verdict = self.values(index)?.judge(ply.sowing.pit)?;
        // A win on the spot is not faulted for a bigger one that is only guessed at.
        let wins_now =
            index + 1 == self.game.plies().len() && self.game.is_over() && verdict.after > 0;
        Some(match wins_now && !verdict.exact {
            true => Verdict {
                before: verdict.after,
                better: None,
                ..verdict
            },
            false => verdict,
        })
    }

    /// A point of the graph: the value for `viewer` once `played` moves are made.
    pub fn standing(&self, played: usize, viewer: Side) -> Option<Value> {
        let plies = self.game.plies();
        let (side, value) = match plies.get(played) {
            Some(next) => (next.side, self.values(played)?.best()?.1),
            None => {
                let last = plies.get(played.checked_sub(1)?)?;
                (last.side, self.values(played - 1)?.of(last.sowing.pit)?)
            }
        };
        let sign = if side == viewer { 1 } else { -1 };
        Some(Value {
            stones: value.stones.saturating_mul(sign),
            ..value
        })
    }

    /// The mistake that was never given back: the last move that changed the result. `None` if
    /// none did, and until every move from it to the end is exact.
    pub fn turning_point(&self) -> Option<usize> {
        let exact = |index| Some((index, self.verdict(index).filter(|verdict| verdict.exact)?));
        let mut backwards = (0..self.game.plies().len()).rev().map_while(exact);
        let (index, _) = backwards.find(|(_, verdict)| verdict.changed_result().is_some())?;
        Some(index)
    }

    /// The same by the estimates, for a game that will never be exact.
    pub fn likely_turning_point(&self) -> Option<usize> {
        let changes = self
            .verdicts()
            .filter(|(.., verdict)| verdict.changed_result().is_some());
        changes.last().map(|(index, ..)| index)
    }

    /// How many moves have an exact cost.
    pub fn exact_moves(&self) -> usize {
        self.verdicts()
            .filter(|(.., verdict)| verdict.exact)
            .count()
    }

    /// Whether every move has.
    pub fn is_exact(&self) -> bool {
        self.exact_moves() == self.game.plies().len()
    }

    /// Whether a summary need not wait for the moves that have not: they are few, and will have.
    /// The first moves take longest.
    pub fn is_nearly_exact(&self) -> bool {
        self.is_exact()
            || (ends_exact(&self.game.setup())
                && 5 * self.exact_moves() >= 4 * self.game.plies().len())
    }

    /// How many moves from the start must be reviewed for every move to be exact.
    pub fn open_moves(&self) -> usize {
        let is_open = |&index: &usize| !self.verdict(index).is_some_and(|verdict| verdict.exact);
        (0..self.game.plies().len())
            .rfind(is_open)
            .map_or(0, |index| index + 1)
    }

    /// The costs of a side's moves added up, with estimates for those that are not exact.
    pub fn lead_given_away(&self, side: Side) -> u32 {
        let own = self.verdicts().filter(|&(_, mover, _)| mover == side);
        own.map(|(.., verdict)| u32::from(verdict.cost())).sum()
    }

    /// Up to `count` proven mistakes of `side`, worst first: those that changed the result, then
    /// the costliest. [`PitValues::is_best`] judges another try exactly at each.
    pub fn worst_mistakes(&self, side: Side, count: usize) -> Vec<usize> {
        let is_mistake = |(_, mover, verdict): &(usize, Side, Verdict)| {
            *mover == side && verdict.exact && verdict.cost() > 0
        };
        // Inserting in order keeps a sorting routine out of the page's wasm.
        let mut mistakes = Vec::new();
        for (index, _, verdict) in self.verdicts().filter(is_mistake) {
            let gravity = (verdict.changed_result().is_some(), verdict.cost());
            let place = mistakes.partition_point(|&(other, _)| other >= gravity);
            mistakes.insert(place, (gravity, index));
        }
        mistakes
            .iter()
            .take(count)
            .map(|&(_, index)| index)
            .collect()
    }

    pub(crate) fn verdicts(&self) -> impl Iterator<Item = (usize, Side, Verdict)> {
        let plies = self.game.plies().iter().enumerate();
        plies.filter_map(|(index, ply)| Some((index, ply.side, self.verdict(index)?)))
    }
}
