use std::{fmt, str::FromStr};

use crate::{CaptureRule, Description, Shape, Variant};

/// What comes between the names of two house rules.
const JOINT: char = '_';
/// What comes before the rounds of a match.
const ROUNDS_MARK: char = '-';

/// How many rounds a game has. Any match ends as soon as a player cannot start a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rounds {
    #[default]
    One,
    Three,
    ToTheEnd,
}

impl Rounds {
    pub const ALL: [Rounds; 3] = [Rounds::One, Rounds::Three, Rounds::ToTheEnd];

    /// What a player is offered first, in a game that has rounds.
    pub const OFFERED: Rounds = Rounds::Three;

    /// In saves, sockets, links and commands.
    pub const fn name(self) -> &'static str {
        match self {
            Rounds::One => "1",
            Rounds::Three => "3",
            Rounds::ToTheEnd => "all",
        }
    }

    pub fn named(name: &str) -> Option<Rounds> {
        Rounds::ALL.into_iter().find(|rounds| rounds.name() == name)
    }

    /// The number of the last round, if that is fixed.
    pub const fn last(self) -> Option<usize> {
        match self {
            Rounds::One => Some(1),
            Rounds::Three => Some(3),
            Rounds::ToTheEnd => None,
        }
    }
}

/// A game, which of its house rules are on, and how many rounds it has.
///
/// It is written as saves and sockets have it: the game's [`Description::stored`], or else the
/// names of the house rules. A match adds its rounds, as in `sower_facing-3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ruleset {
    variant: Variant,
    /// A bit for each of [`Description::house_rules`].
    pub(crate) house_rules: u8,
    rounds: Rounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no game has these rules")]
pub struct UnknownRuleset;

impl Variant {
    /// The game's usual rules, for one round.
    pub const fn rules(self) -> Ruleset {
        Ruleset {
            variant: self,
            house_rules: 0,
            rounds: Rounds::One,
        }
    }
}

impl CaptureRule {
    /// Kalah with this rule.
    pub const fn rules(self) -> Ruleset {
        Ruleset {
            variant: Variant::Kalah,
            house_rules: self as u8,
            rounds: Rounds::One,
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

    /// The same rules with that one switched over, and its rivals off.
    #[must_use]
    pub const fn toggled(mut self, place: usize) -> Ruleset {
        let (rule, rivals) = (1 << place, self.description().rival_rules);
        if rivals & rule != 0 {
            self.house_rules &= rule | !rivals;
        }
        self.house_rules ^= rule;
        self
    }

    /// The same rules with the house rule of this name on, if the game has it and no rival is on.
    pub fn with(mut self, name: &str) -> Option<Ruleset> {
        let mut names = self.description().house_rules.iter();
        self.house_rules |= 1 << names.position(|&own| own == name)?;
        self.checked()
    }

    pub const fn rounds(self) -> Rounds {
        self.rounds
    }

    /// The same rules for a match of this length. A game that has no rounds stays as it is.
    #[must_use]
    pub const fn with_rounds(mut self, rounds: Rounds) -> Ruleset {
        if self.description().has_rounds() {
            self.rounds = rounds;
        }
        self
    }

    /// Every game with every choice of its house rules, for one round.
    pub fn all() -> impl Iterator<Item = Ruleset> {
        Variant::ALL.into_iter().flat_map(|variant| {
            (0..1u16 << variant.description().house_rules.len()).filter_map(move |bits| {
                Ruleset {
                    house_rules: bits as u8,
                    ..variant.rules()
                }
                .checked()
            })
        })
    }

    fn checked(self) -> Option<Ruleset> {
        ((self.house_rules & self.description().rival_rules).count_ones() <= 1).then_some(self)
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.description().house_rules.iter().enumerate();
        let mut names = names.filter_map(|(place, name)| self.has(place).then_some(*name));
        f.write_str(names.next().unwrap_or(self.description().stored))?;
        names.try_for_each(|name| write!(f, "{JOINT}{name}"))?;
        match self.rounds {
            Rounds::One => Ok(()),
            rounds => write!(f, "{ROUNDS_MARK}{}", rounds.name()),
        }
    }
}

impl FromStr for Ruleset {
    type Err = UnknownRuleset;

    fn from_str(text: &str) -> Result<Ruleset, UnknownRuleset> {
        let (text, rounds) = match text.split_once(ROUNDS_MARK) {
            Some((text, rounds)) => (text, Rounds::named(rounds).ok_or(UnknownRuleset)?),
            None => (text, Rounds::One),
        };
        let read = |&variant: &Variant| match text == variant.description().stored {
            true => Some(variant.rules()),
            false => text.split(JOINT).try_fold(variant.rules(), Ruleset::with),
        };
        let rules = Variant::ALL.iter().find_map(read);
        (rules.map(|rules| rules.with_rounds(rounds)))
            .filter(|rules| rules.rounds == rounds)
            .ok_or(UnknownRuleset)
    }
}
