//! Piles that the opponent could capture.

use rules::{Hole, Next, Pit, Sowing};

use crate::Situation;

/// A smaller pile is not worth a sentence.
const SMALLEST_PILE: u8 = 2;

/// The biggest pile that the opponent could capture with one sowing if it were their turn, provided
/// that `sowing` saves it: in all of their next turn, free turns included, they can then capture
/// nothing from that pit, and nothing as big elsewhere.
pub fn saved_pile(situation: Situation, sowing: &Sowing) -> Option<(Pit, u8)> {
    let opponent = |position: rules::Position| Situation {
        position: position.flipped(),
        ..situation
    };
    let (pit, stones) = opponent(situation.position)
        .sowings()
        .filter_map(|threat| Some(situation.position.shape().facing(threat.capture?.pit)))
        .map(|pit| (pit, situation.position[Hole::Near(pit)]))
        .max_by_key(|&(_, stones)| stones)?;
    let harms = |from, taken| taken >= stones || (from == pit && taken > 0);
    let saves = sowing.next == Next::Pass && !can_capture(opponent(sowing.after), &harms);
    (saves && stones >= SMALLEST_PILE).then_some((pit, stones))
}

/// Whether the mover's turn can end in a capture that `harms`, given the other player's pit and
/// the stones taken from it.
fn can_capture(situation: Situation, harms: &impl Fn(Pit, u8) -> bool) -> bool {
    situation.sowings().any(|sowing| match sowing.capture {
        Some(capture) => harms(
            situation.position.shape().facing(capture.pit),
            capture.stones - 1,
        ),
        None => {
            let position = sowing.after;
            sowing.next == Next::Again
                && can_capture(
                    Situation {
                        position,
                        ..situation
                    },
                    harms,
                )
        }
    })
}
