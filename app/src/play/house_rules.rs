//! The rule options that a player can choose, and the set-ups that they stand for.

use engine::fair;
use rules::{CaptureRule, Position, Setup, Side, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRules {
    pub stones: u8,
    pub capture: CaptureRule,
    /// Start from an uneven board. In Kalah it is a draw with best play under standard rules, and
    /// in Avalanche it is random.
    pub fair_start: bool,
}

impl HouseRules {
    pub const STANDARD: HouseRules = HouseRules {
        stones: 4,
        capture: CaptureRule::Standard,
        fair_start: false,
    };

    pub const STONES: [u8; 4] = [3, 4, 5, 6];

    /// A game's usual rules.
    pub fn usual(variant: Variant) -> HouseRules {
        HouseRules {
            capture: variant.setup().capture,
            ..HouseRules::STANDARD
        }
    }

    /// The options that give this set-up, if any do.
    pub fn of(setup: &Setup) -> Option<HouseRules> {
        let fair_start = is_fair_start(setup) || is_random_start(setup);
        if fair_start || setup.variant() != Variant::Kalah {
            return Some(HouseRules {
                fair_start,
                ..HouseRules::usual(setup.variant())
            });
        }
        let stones = setup.stones_per_pit()?;
        HouseRules::STONES.contains(&stones).then_some(HouseRules {
            stones,
            capture: setup.capture,
            fair_start: false,
        })
    }

    /// `random` picks the board of an uneven start.
    pub fn setup(self, opener: Side, random: u32) -> Setup {
        let (start, capture) = if self.fair_start && self.capture == CaptureRule::Avalanche {
            (Some(Position::scattered(random)), self.capture)
        } else if self.fair_start {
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

/// The game that is chosen, and the house rules that were last chosen for each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleChoices {
    variant: Variant,
    rules: [HouseRules; Variant::ALL.len()],
}

impl Default for RuleChoices {
    fn default() -> RuleChoices {
        RuleChoices {
            variant: Variant::default(),
            rules: Variant::ALL.map(HouseRules::usual),
        }
    }
}

impl RuleChoices {
    pub fn variant(self) -> Variant {
        self.variant
    }

    pub fn chosen(self) -> HouseRules {
        self.rules[self.variant as usize]
    }

    /// Chooses these rules, and with them their game.
    pub fn choose(&mut self, rules: HouseRules) {
        self.variant = rules.capture.variant();
        self.rules[self.variant as usize] = rules;
    }

    /// Chooses a game, with the rules that it last had.
    pub fn choose_game(&mut self, variant: Variant) {
        self.variant = variant;
    }
}

pub fn is_fair_start(setup: &Setup) -> bool {
    setup.capture == CaptureRule::Standard && fair::starts().any(|start| start == setup.start)
}

pub fn is_random_start(setup: &Setup) -> bool {
    let (counts, start) = (setup.start.counts(), setup.start);
    let is_scattered = (start.in_play(), start.total()) == (48, 48)
        && counts
            .iter()
            .filter(|count| (1..=5).contains(*count))
            .count()
            == 12;
    setup.capture == CaptureRule::Avalanche && is_scattered && start != Position::STANDARD
}
