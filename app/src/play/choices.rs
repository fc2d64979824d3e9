//! What is chosen for a new game. Looking at another game or opponent drops no choice.

use engine::Level;
use rules::{Setup, Side, Variant};

use super::{
    LocalGame, Mode,
    house_rules::{HouseRules, RuleChoices},
    local::with_a_say,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choices {
    pub mode: Mode,
    pub level: Level,
    /// Who starts each game against the computer.
    openers: [Side; Variant::ALL.len()],
    /// Each mode has its own.
    rules: [RuleChoices; Mode::ALL.len()],
}

impl Choices {
    /// Follows each mode's last game. The other games keep the house rules of `earlier`.
    pub fn after(
        last: &[LocalGame; 2],
        mode: Mode,
        level: Level,
        earlier: Option<Choices>,
    ) -> Choices {
        let mut rules = earlier.map(|earlier| earlier.rules).unwrap_or_default();
        for (rules, local) in rules.iter_mut().zip(last) {
            rules.choose(HouseRules::of(&local.game.setup()));
        }
        let computer = &last[Mode::Computer as usize];
        let opener = computer.game.setup().opener;
        Choices {
            mode,
            level: (computer.level.filter(|_| !computer.practice)).unwrap_or(level),
            openers: Variant::ALL.map(|game| {
                with_a_say(Setup {
                    opener,
                    ..game.setup()
                })
                .opener
            }),
            rules,
        }
    }

    pub fn rules(&self) -> RuleChoices {
        self.rules[self.mode as usize]
    }

    pub fn rules_mut(&mut self) -> &mut RuleChoices {
        &mut self.rules[self.mode as usize]
    }

    /// The game that is chosen stays.
    pub fn choose_mode(&mut self, mode: Mode) {
        let variant = self.rules().variant();
        self.mode = mode;
        self.rules_mut().choose_game(variant);
    }

    pub fn opener(&self) -> Side {
        match self.mode {
            Mode::Computer => self.openers[self.rules().variant() as usize],
            Mode::SameDevice => Side::South,
        }
    }

    pub fn choose_opener(&mut self, opener: Side) {
        self.openers[self.rules().variant() as usize] = opener;
    }

    /// `random` picks the board of an uneven start.
    pub fn setup(&self, random: u32) -> Setup {
        self.rules().chosen().setup(self.opener(), random)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(setup: Setup, earlier: Option<Choices>) -> Choices {
        let last = [
            LocalGame::new("a".into(), Some(Level::Hard), setup),
            LocalGame::first("b".into(), Mode::SameDevice, Variant::default()),
        ];
        Choices::after(&last, Mode::Computer, Level::Easy, earlier)
    }

    #[test]
    fn fault_61_the_computer_starts_avalanche_only_when_that_is_chosen() {
        for last in Variant::ALL {
            let mut choices = after(last.setup().rematch(), None);
            choices.rules_mut().choose_game(Variant::Avalanche);
            assert_eq!(choices.setup(0).opener, Side::South);
            choices.choose_opener(Side::North);
            assert_eq!(choices.setup(0).opener, Side::North);
        }
    }

    #[test]
    fn fault_65_house_rules_outlast_another_game_and_another_opponent() {
        let six = HouseRules {
            stones: 6,
            ..HouseRules::usual(Variant::Kalah)
        };
        let mut choices = after(Setup::STANDARD, None);
        choices.rules_mut().choose(six);
        choices.choose_opener(Side::North);
        choices.rules_mut().choose_game(Variant::Avalanche);
        choices.choose_mode(Mode::SameDevice);
        assert_eq!(choices.setup(0), Variant::Avalanche.setup());
        choices.rules_mut().choose_game(Variant::Kalah);
        assert_eq!(choices.setup(0), Setup::STANDARD);
        choices.choose_mode(Mode::Computer);
        assert_eq!(choices.setup(0), six.setup(Side::North, 0));

        let mut next = after(Variant::Oware.setup(), Some(choices));
        assert_eq!(next.setup(0), Variant::Oware.setup());
        next.rules_mut().choose_game(Variant::Kalah);
        assert_eq!(next.rules().chosen(), six);
    }
}
