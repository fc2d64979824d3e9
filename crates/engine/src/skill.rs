//! What a mistake shows that the player could practise.

use rules::{Next, Pit, Ply, Ruleset, Sowing};

use crate::Situation;

/// With more stones in play it is too early to speak of the ending.
pub(crate) const ENDING_STONES: u8 = 16;
/// A smaller capture is no lesson.
const SMALLEST_CAPTURE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    FreeTurns,
    Captures,
    /// Not leaving a pile open to capture.
    Guarding,
    Ending,
}

impl Skill {
    /// A mistake counts under the first that fits.
    pub const ALL: [Skill; 4] = [
        Skill::Captures,
        Skill::Guarding,
        Skill::FreeTurns,
        Skill::Ending,
    ];

    /// Whether `better` had this skill's point, and `ply` missed it.
    pub(crate) fn is_missed(self, ply: &Ply, better: Pit, rules: Ruleset) -> bool {
        let (played, Ok(better)) = (ply.sowing, ply.before.sow(better, rules)) else {
            return false;
        };
        let exposure = |sowing: &Sowing| match sowing.next {
            Next::Pass => biggest_capture(Situation {
                position: sowing.next_position(),
                rules,
            }),
            Next::Again | Next::Over => 0,
        };
        let exceeds = |more: u8, less: u8| more > less && more >= SMALLEST_CAPTURE;
        match self {
            Skill::Captures => exceeds(
                capture_in_turn(&better, rules),
                capture_in_turn(&played, rules),
            ),
            Skill::Guarding => exceeds(exposure(&played), exposure(&better)),
            Skill::FreeTurns => better.next == Next::Again,
            Skill::Ending => ply.before.in_play() <= ENDING_STONES,
        }
    }
}

/// The most stones that the mover's turn can capture, free turns included.
fn biggest_capture(situation: Situation) -> u8 {
    situation
        .sowings()
        .map(|sowing| capture_in_turn(&sowing, situation.rules))
        .max()
        .unwrap_or(0)
}

/// The same for a turn that begins with `sowing`.
fn capture_in_turn(sowing: &Sowing, rules: Ruleset) -> u8 {
    match (sowing.capture, sowing.next) {
        (Some(capture), _) => capture.stones,
        (None, Next::Again) => biggest_capture(Situation {
            position: sowing.after,
            rules,
        }),
        (None, _) => 0,
    }
}
