//! What the player has chosen.

use engine::Level;

use crate::{
    lang::Lang,
    named::Named,
    play::{Mode, prizes::Prize},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// `None` follows the browser.
    pub lang: Option<Lang>,
    pub sound: bool,
    pub vibration: bool,
    /// `None` follows the system's reduced-motion setting.
    pub speed: Option<Speed>,
    pub previews: bool,
    /// Whether the opponent's reactions are shown online.
    pub reactions: bool,
    /// Whose running game the Play tab shows.
    pub mode: Mode,
    /// The level last chosen for a new game. A practice game can have another.
    pub level: Level,
    /// The board and the stones in use, by [`Piece`](crate::play::prizes::Piece). `None` is each game's own.
    pub prizes: [Option<Prize>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Slow,
    Normal,
    Fast,
    Instant,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            lang: None,
            sound: true,
            vibration: true,
            speed: None,
            previews: true,
            reactions: true,
            mode: Mode::Computer,
            level: Level::Easy,
            prizes: [None; 2],
        }
    }
}

impl Named for Speed {
    const NAMES: &[(Self, &'static str)] = &[
        (Speed::Slow, "slow"),
        (Speed::Normal, "normal"),
        (Speed::Fast, "fast"),
        (Speed::Instant, "instant"),
    ];
}
