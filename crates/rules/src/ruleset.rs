use std::{fmt, str::FromStr};

use crate::{CaptureRule, Description, Shape, Variant};

/// What comes between the names of two house rules.
const JOINT: char = '_';

/// A game, and which of its house rules are on.
///
/// It is written as saves and sockets have it: the game's [`Description::stored`], or else the
/// names of the house rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ruleset {
    variant: Variant,
    /// A bit for each of [`Description::house_rules`].
    pub(crate) house_rules: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no game has these rules")]
pub struct UnknownRuleset;

impl Variant {
    /// The game's usual rules.
    pub const fn rules(self) -> Ruleset {
        Ruleset {
            variant: self,
            house_rules: 0,
        }
    }
}

impl CaptureRule {
    /// Kalah with this rule.
    pub const fn rules(self) -> Ruleset {
        Ruleset {
            variant: Variant::Kalah,
            house_rules: self as u8,
        }
    }
}

impl From<CaptureRule> for Ruleset {
    fn from(rule: CaptureRule) -> Ruleset {
        rule.rules()
    }
}

impl Ruleset {
    pub const fn variant(self) -> Variant {
        self.variant
    }

    pub const fn description(self) -> &'static Description {
        self.variant.description()
    }

    pub const fn shape(self) -> Shape {
        self.description().shape
    }

    /// Whether no house rule is on.
    pub const fn is_usual(self) -> bool {
        self.house_rules == 0
    }

    /// Whether the house rule at this place in [`Description::house_rules`] is on.
    pub const fn has(self, place: usize) -> bool {
        self.house_rules >> place & 1 == 1
    }

    /// The same rules with that one switched over.
    #[must_use]
    pub const fn toggled(mut self, place: usize) -> Ruleset {
        self.house_rules ^= 1 << place;
        self
    }

    /// The same rules with the house rule of this name on, if the game has it.
    pub fn with(mut self, name: &str) -> Option<Ruleset> {
        let mut names = self.description().house_rules.iter();
        self.house_rules |= 1 << names.position(|&own| own == name)?;
        Some(self)
    }

    /// Every game with every choice of its house rules.
    pub fn all() -> impl Iterator<Item = Ruleset> {
        Variant::ALL.into_iter().flat_map(|variant| {
            (0..1u16 << variant.description().house_rules.len()).map(move |bits| Ruleset {
                variant,
                house_rules: bits as u8,
            })
        })
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.description().house_rules.iter().enumerate();
        let mut names = names.filter_map(|(place, name)| self.has(place).then_some(*name));
        f.write_str(names.next().unwrap_or(self.description().stored))?;
        names.try_for_each(|name| write!(f, "{JOINT}{name}"))
    }
}

impl FromStr for Ruleset {
    type Err = UnknownRuleset;

    fn from_str(text: &str) -> Result<Ruleset, UnknownRuleset> {
        let read = |&variant: &Variant| match text == variant.description().stored {
            true => Some(variant.rules()),
            false => text.split(JOINT).try_fold(variant.rules(), Ruleset::with),
        };
        Variant::ALL.iter().find_map(read).ok_or(UnknownRuleset)
    }
}
