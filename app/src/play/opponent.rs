use engine::Level;

use crate::named::Named;

/// Who plays North. South is always the player, or the near one of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Computer(Level),
    SameDevice,
    Online,
}

/// The kinds of game on this device, each with a running game of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Computer,
    SameDevice,
}

impl Mode {
    pub const ALL: [Mode; 2] = [Mode::Computer, Mode::SameDevice];
}

impl Opponent {
    pub fn level(self) -> Option<Level> {
        match self {
            Opponent::Computer(level) => Some(level),
            Opponent::SameDevice | Opponent::Online => None,
        }
    }
}

impl Named for Opponent {
    const NAMES: &[(Self, &'static str)] = &[
        (Opponent::Computer(Level::Easy), "easy"),
        (Opponent::Computer(Level::Casual), "casual"),
        (Opponent::Computer(Level::Medium), "medium"),
        (Opponent::Computer(Level::Skilled), "skilled"),
        (Opponent::Computer(Level::Hard), "hard"),
        (Opponent::Computer(Level::Master), "master"),
        (Opponent::Computer(Level::Perfect), "perfect"),
        (Opponent::Online, "online"),
        (Opponent::SameDevice, "two"),
    ];
}

impl Named for Mode {
    const NAMES: &[(Self, &'static str)] =
        &[(Mode::Computer, "computer"), (Mode::SameDevice, "two")];
}
