//! How Perfect finds a move with no book. Each `?` on an [`Inquiry`] ends the slice, not the choice.

use rules::{Next, Pit, Position};

use super::{EXACT_STONES, SLACK, inquiry::Inquiry};
use crate::search::solver::{Query, Solver};

/// How far ahead the guess looks that Perfect starts from, in sowings.
const GUESS_DEPTH: u8 = 5;
/// The same for the guess that chooses a defence where none is proven. It fits into a slice.
const CLOSER_DEPTH: u8 = 8;

/// The nodes for the exact value, together with the proof of the result.
const MARGIN_NODES: u64 = 250_000;
/// The nodes for finding other moves that are as good.
const VARIETY_NODES: u64 = 30_000;
/// When lost, the nodes for finding other defences and the one that is hardest to answer.
const RESISTANCE_NODES: u64 = 80_000;

/// The least that a move may be worth in a position of this value. Early in a lost game, Perfect
/// gives up a little for the sake of variety, so that one line learnt by heart does not beat it.
pub(super) fn least_accepted(position: &Position, value: i16) -> i16 {
    match value < 0 && position.in_play() > EXACT_STONES {
        true => value.saturating_sub(SLACK),
        false => value,
    }
}

/// The proof that Perfect must finish before it moves, however long that takes.
pub(super) fn proof(position: &Position, guess: i16) -> Query {
    let query = Query::position(position).with_pit().near(guess);
    if position.in_play() <= EXACT_STONES {
        query
    } else {
        query.within(-1..=1)
    }
}

/// A move that looks good and its likely value. The game must not be over.
pub(super) fn guess(solver: &Solver, position: &Position) -> (Pit, i16) {
    let estimate = solver.estimate(position, GUESS_DEPTH);
    estimate.unwrap_or((Pit::ALL[0], 0))
}

pub(super) fn choose(inquiry: &mut Inquiry, position: &Position, pits: &[Pit]) -> Option<Pit> {
    let (likely_pit, likely_value) = guess(inquiry.solver, position);
    let result = inquiry.ask(proof(position, likely_value), u64::MAX)?;
    let lost = *result.bounds().end() < 0;
    // Climbing from below the guess, each proof that finishes brings a better move.
    let margin = result.widened().near(likely_value.saturating_sub(4));
    let margin = inquiry.ask(margin, MARGIN_NODES)?;
    let proven = margin.pit().unwrap_or(likely_pit);
    let (value, most) = margin.bounds().into_inner();
    let extra = if lost {
        RESISTANCE_NODES
    } else {
        VARIETY_NODES
    };
    let limit = inquiry.spent() + extra;
    if lost && position.in_play() > EXACT_STONES {
        // Where the margin is not proven, the guess stands in for it.
        let goal = least_accepted(position, likely_value.clamp(value, most).min(-1));
        for &pit in pits {
            let is_proven = pit == proven && value >= goal;
            if is_proven || reaches(inquiry, position, pit, goal, limit)? == Some(true) {
                return Some(pit);
            }
        }
        // A proof that was cut short has the move that was cheapest to prove, which may be a poor one.
        let closer = inquiry.solver.estimate(position, CLOSER_DEPTH);
        return Some(closer.map_or(proven, |(pit, _)| pit));
    }
    if value != most {
        return Some(proven);
    }

    let mut best = Vec::new();
    for &pit in pits {
        if pit == proven || reaches(inquiry, position, pit, value, limit)? == Some(true) {
            if !lost {
                return Some(pit);
            }
            best.push(pit);
        }
    }
    if best.len() == 1 {
        return Some(proven);
    }
    let mut hardest = (proven, [f32::INFINITY; 2]);
    for pit in best {
        // First the chance that the opponent keeps the win, then that they keep the whole margin.
        let mut ease = [0.0; 2];
        for (ease, goal) in ease.iter_mut().zip([1, -value]) {
            *ease = ease_after(inquiry, position, pit, value, goal, limit)?;
        }
        if ease < hardest.1 {
            hardest = (pit, ease);
        }
    }
    Some(hardest.0)
}

/// Whether a legal move is worth at least `goal` to its mover, if that is proven within `limit`.
fn reaches(
    inquiry: &mut Inquiry,
    position: &Position,
    pit: Pit,
    goal: i16,
    limit: u64,
) -> Option<Option<bool>> {
    let query = Query::sowing(position, pit, inquiry.rule())?.at_least(goal);
    let (least, most) = inquiry.ask(query, limit)?.bounds().into_inner();
    Some((least >= goal || most < goal).then_some(least >= goal))
}

/// The chance that an opponent who sows at random for a turn still gets `goal` after Perfect's
/// `pit`, which is worth `value`. With a free turn, Perfect goes on as awkwardly as `value` allows.
fn ease_after(
    inquiry: &mut Inquiry,
    position: &Position,
    pit: Pit,
    value: i16,
    goal: i16,
    limit: u64,
) -> Option<f32> {
    let sowing = position.sow(pit, inquiry.rule()).ok()?;
    let next = sowing.next_position();
    if sowing.next == Next::Pass {
        return chance_to_keep(inquiry, &next, goal, limit);
    }
    let mut ease = 1.0f32;
    for pit in next.legal_pits() {
        if inquiry.may_ask(limit) && reaches(inquiry, &next, pit, value, limit)? == Some(true) {
            ease = ease.min(ease_after(inquiry, &next, pit, value, goal, limit)?);
        }
    }
    Some(ease)
}

/// The chance that random sowings to the end of the mover's turn keep a value of `goal`.
/// A sowing that is not proven to lose it counts as keeping it.
fn chance_to_keep(
    inquiry: &mut Inquiry,
    position: &Position,
    goal: i16,
    limit: u64,
) -> Option<f32> {
    let mut total = 0.0;
    for pit in position.legal_pits() {
        let sowing = position.sow(pit, inquiry.rule()).ok()?;
        total += match reaches(inquiry, position, pit, goal, limit)? {
            Some(false) => 0.0,
            Some(true) if sowing.next == Next::Again && inquiry.may_ask(limit) => {
                chance_to_keep(inquiry, &sowing.after, goal, limit)?
            }
            _ => 1.0,
        };
    }
    Some(total / position.legal_pits().count() as f32)
}
