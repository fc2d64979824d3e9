//! How one player did in a reviewed game. In Kalah only exact costs count.

use rules::{CaptureRule, Next, Pit, Ply, Side, Sowing, Variant};

use crate::{
    Situation,
    review::Review,
    threats::{biggest_capture, capture_in_turn},
};

/// With more stones in play it is too early to speak of the ending.
pub(crate) const ENDING_STONES: u8 = 16;
/// A smaller capture is no lesson.
const SMALLEST_CAPTURE: u8 = 3;

/// What a mistake shows that the player could practise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    FreeTurns,
    Captures,
    /// Not leaving a pile open to capture.
    Guarding,
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub moves: usize,
    /// How many of them cost nothing.
    pub best_moves: usize,
    /// The costs added up.
    pub given_away: u32,
    /// The best move that stood furthest above every other pit, while the game was still open.
    pub finest: Option<usize>,
    /// The skill whose mistakes cost the most.
    pub practise: Option<Skill>,
}

impl Skill {
    pub const ALL: [Skill; 4] = [
        Skill::FreeTurns,
        Skill::Captures,
        Skill::Guarding,
        Skill::Ending,
    ];

    /// What `ply` missed that `better` had, if it is any of these.
    pub fn missed(ply: &Ply, better: Pit, capture: CaptureRule) -> Option<Skill> {
        let (played, better) = (ply.sowing, ply.before.sow(better, capture).ok()?);
        if capture.variant() == Variant::Avalanche {
            return (better.next == Next::Again).then_some(Skill::FreeTurns);
        }
        let exposure = |sowing: &Sowing| match sowing.next {
            Next::Pass => biggest_capture(Situation {
                position: sowing.next_position(),
                capture,
            }),
            Next::Again | Next::Over => 0,
        };
        let exceeds = |more: u8, less: u8| more > less && more >= SMALLEST_CAPTURE;
        if exceeds(
            capture_in_turn(&better, capture),
            capture_in_turn(&played, capture),
        ) {
            Some(Skill::Captures)
        } else if exceeds(exposure(&played), exposure(&better)) {
            Some(Skill::Guarding)
        } else if better.next == Next::Again {
            Some(Skill::FreeTurns)
        } else {
            (ply.before.in_play() <= ENDING_STONES).then_some(Skill::Ending)
        }
    }
}

impl Report {
    pub fn of(review: &Review, side: Side) -> Report {
        let game = review.game();
        let is_rough = game.setup().variant() != Variant::Kalah;
        let own = || {
            review
                .verdicts()
                .filter(|&(_, mover, verdict)| mover == side && (verdict.exact || is_rough))
        };
        let mut costs = [0u32; Skill::ALL.len()];
        for (index, _, verdict) in own() {
            let missed = |better| Skill::missed(&game.plies()[index], better, game.setup().capture);
            if let Some(skill) = verdict.better.and_then(missed) {
                costs[skill as usize] += u32::from(verdict.cost());
            }
        }
        let best = || own().filter(|(.., verdict)| verdict.cost() == 0);
        let lead = |index: usize, value: i8| {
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
            finest: (best()
                .filter_map(|(index, _, verdict)| lead(index, verdict.after))
                .max())
            .map(|(_, index)| index),
            practise: (Skill::ALL
                .into_iter()
                .filter(|&skill| costs[skill as usize] > 0))
            .max_by_key(|&skill| costs[skill as usize]),
        }
    }
}
