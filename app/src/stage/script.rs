use rules::{Game, Side};

use crate::play::{LocalGame, Who};

/// All that a screen tells its stage. The screen derives it from its model at each drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// Tells games apart that have the same moves. A change of it is a jump.
    pub id: String,
    pub game: Game,
    /// Whose row is near.
    pub viewer: Side,
    /// By [`Side::index`].
    pub players: [Who; 2],
    pub control: Control,
    /// The game has been ended early, so nobody is to move.
    pub stopped: bool,
    /// A clock may be running, so the next round begins unasked.
    pub is_timed: bool,
}

/// Whose moves are made at this screen. Those start at once; any other, after a pause on its pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Nobody,
    Near,
    Both,
    /// Both, in a game that is stepped through: one move on is sown, and anything else is a jump.
    Stepping,
}

impl Script {
    /// A game that South plays from the near side.
    pub fn new(game: Game, players: [Who; 2]) -> Script {
        Script {
            id: String::new(),
            game,
            viewer: Side::South,
            players,
            control: Control::Near,
            stopped: false,
            is_timed: false,
        }
    }

    pub fn local(local: &LocalGame) -> Script {
        Script {
            id: local.id.clone(),
            stopped: local.ended_early,
            control: local.level.map_or(Control::Both, |_| Control::Near),
            ..Script::new(local.game.clone(), local.players())
        }
    }

    pub(super) fn is_made_here(&self, side: Side) -> bool {
        match self.control {
            Control::Nobody => false,
            Control::Near => side == self.viewer,
            Control::Both | Control::Stepping => true,
        }
    }
}
