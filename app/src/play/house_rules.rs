//! The rule options that a player can choose, and the set-ups that they stand for.

use engine::fair;
use rules::{CaptureRule, Position, Setup, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRules {
    pub stones: u8,
    pub capture: CaptureRule,
    /// Start from a board that is a draw with best play. It overrides the other two.
    pub fair_start: bool,
}

impl HouseRules {
    pub const STANDARD: HouseRules = HouseRules {
        stones: 4,
        capture: CaptureRule::Standard,
        fair_start: false,
    };

    pub const STONES: [u8; 4] = [3, 4, 5, 6];

    /// The options that give this set-up, if any do.
    pub fn of(setup: &Setup) -> Option<HouseRules> {
        if is_fair_start(setup) {
            return Some(HouseRules {
                fair_start: true,
                ..HouseRules::STANDARD
            });
        }
        let stones = setup.stones_per_pit()?;
        HouseRules::STONES.contains(&stones).then_some(HouseRules {
            stones,
            capture: setup.capture,
            fair_start: false,
        })
    }

    /// `random` picks the board of a fair start.
    pub fn setup(self, opener: Side, random: u32) -> Setup {
        let (start, capture) = if self.fair_start {
            let boards = fair::starts().count().max(1);
            (
                fair::starts().nth(random as usize % boards),
                CaptureRule::Standard,
            )
        } else {
            (Position::start(self.stones).ok(), self.capture)
        };
        Setup {
            start: start.unwrap_or(Position::STANDARD),
            capture,
            opener,
        }
    }
}

pub fn is_fair_start(setup: &Setup) -> bool {
    setup.capture == CaptureRule::Standard && fair::starts().any(|start| start == setup.start)
}
