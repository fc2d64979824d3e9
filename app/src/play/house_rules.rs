//! The rule options that a player can choose, and the set-ups that they stand for.

use engine::games;
use rules::{Rounds, Ruleset, Setup, Side, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRules {
    pub stones: u8,
    pub rules: Ruleset,
    /// Start from one of the game's uneven boards. It overrides the other two.
    pub is_uneven: bool,
}

impl HouseRules {
    /// A game's usual rules.
    pub fn usual(variant: Variant) -> HouseRules {
        HouseRules {
            stones: variant.description().stones,
            rules: variant.rules().with_rounds(Rounds::OFFERED),
            is_uneven: false,
        }
    }

    /// The options that give this set-up, or else its game's usual ones.
    pub fn of(setup: &Setup) -> HouseRules {
        let (usual, choices) = (
            HouseRules::usual(setup.variant()),
            setup.rules.description().stone_choices,
        );
        match setup.stones_per_pit() {
            Some(stones) if stones == usual.stones || choices.contains(&stones) => HouseRules {
                stones,
                rules: setup.rules,
                ..usual
            },
            _ => HouseRules {
                is_uneven: has_uneven_start(setup),
                ..usual
            },
        }
    }

    /// `random` picks the board of an uneven start.
    pub fn setup(self, opener: Side, random: u32) -> Setup {
        let usual = self.rules.variant().setup();
        let uneven = games::facts(usual.variant()).uneven_start.as_ref();
        let (start, rules) = match uneven.filter(|_| self.is_uneven) {
            Some(uneven) => ((uneven.pick)(random), usual.rules),
            None => (
                self.rules.shape().even(self.stones).unwrap_or(usual.start),
                self.rules,
            ),
        };
        Setup {
            start,
            rules,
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
        self.variant = rules.rules.variant();
        self.rules[self.variant as usize] = rules;
    }

    /// Chooses a game, with the rules that it last had.
    pub fn choose_game(&mut self, variant: Variant) {
        self.variant = variant;
    }
}

/// Whether the set-up starts from one of the uneven boards that its game offers.
pub fn has_uneven_start(setup: &Setup) -> bool {
    let facts = games::facts(setup.variant());
    facts.uneven_start_of(setup).is_some()
}
