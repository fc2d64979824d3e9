//! How one player did in a reviewed game. In a solved game only exact costs count.

use rules::{Pit, Side};

use super::review::Review;
use crate::{Skill, games};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub moves: usize,
    /// How many of them cost nothing.
    pub best_moves: usize,
    /// The costs added up.
    pub given_away: u32,
    /// Whether none of those costs is an estimate.
    pub is_exact: bool,
    /// Whether every move of the player's is counted.
    pub is_whole: bool,
    /// The best move that stood furthest above every other pit, while the game was still open.
    pub finest: Option<usize>,
    /// The skill whose mistakes cost the most.
    pub practise: Option<Skill>,
}

impl Report {
    pub fn of(review: &Review, side: Side) -> Report {
        let game = review.game();
        let (rules, facts) = (game.setup().rules, games::facts(game.setup().variant()));
        let own = || {
            review
                .verdicts()
                .filter(|&(_, mover, verdict)| mover == side && (verdict.exact || !facts.is_solved))
        };
        let mut costs = [0u32; Skill::ALL.len()];
        for (index, _, verdict) in own() {
            let ply = &game.plies()[index];
            let missed = |better| {
                facts
                    .skills
                    .iter()
                    .copied()
                    .find(|skill| skill.is_missed(ply, better, rules))
            };
            if let Some(skill) = verdict.better.and_then(missed) {
                costs[skill as usize] += u32::from(verdict.cost());
            }
        }
        let best = || own().filter(|(.., verdict)| verdict.cost() == 0);
        let lead = |index: usize, value: i16| {
            let (values, played) = (review.values(index)?, game.plies()[index].sowing.pit);
            let others = Pit::ALL.into_iter().filter(|&pit| pit != played);
            let second = others
                .filter_map(|pit| Some(values.of(pit)?.stones))
                .max()?;
            let is_open = game.prefix(index).decided_for().is_none();
            (second < value && is_open).then_some((value.abs_diff(second), index))
        };
        Report {
            moves: own().count(),
            best_moves: best().count(),
            given_away: own().map(|(.., verdict)| u32::from(verdict.cost())).sum(),
            is_exact: own().all(|(.., verdict)| verdict.exact),
            is_whole: own().count() == game.plies().iter().filter(|ply| ply.side == side).count(),
            finest: (best()
                .filter_map(|(index, _, verdict)| lead(index, verdict.after))
                .max())
            .map(|(_, index)| index),
            practise: (facts
                .skills
                .iter()
                .copied()
                .filter(|&skill| costs[skill as usize] > 0))
            .max_by_key(|&skill| (costs[skill as usize], skill as usize)),
        }
    }
}
