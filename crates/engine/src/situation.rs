use rules::{CaptureRule, Game, Pit, Position, Setup, Sowing, Variant};
use serde::{Deserialize, Serialize};

use crate::wire;

/// All that the engine needs to know of a game: the board as the mover sees it, and the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Situation {
    #[serde(with = "wire::text")]
    pub position: Position,
    #[serde(rename = "empty_capture", with = "wire::capture")]
    pub capture: CaptureRule,
}

impl Situation {
    /// The game as it stands.
    pub fn of(game: &Game) -> Situation {
        Situation {
            position: game.position(),
            capture: game.setup().capture,
        }
    }

    /// A game that begins here, with South to move.
    pub fn game(self) -> Game {
        Game::new(Setup {
            start: self.position,
            capture: self.capture,
            ..Setup::STANDARD
        })
    }

    /// Every legal move, from pit 1 to pit 6, on a board that has no history.
    pub(crate) fn sowings(self) -> impl Iterator<Item = Sowing> {
        (Pit::ALL.into_iter()).filter_map(move |pit| self.position.sow(pit, self.capture).ok())
    }
}

/// As much of the game's end as bears on what follows: in Oware the moves since the last capture,
/// whose boards may come again, and in the other games none.
pub(crate) fn tail(game: &Game) -> Game {
    let quiet = if game.setup().variant() == Variant::Oware {
        game.since_capture()
    } else {
        &[]
    };
    let position = quiet.first().map_or(game.position(), |ply| ply.before);
    let mut tail = Situation {
        position,
        ..Situation::of(game)
    }
    .game();
    quiet.iter().for_each(|ply| _ = tail.play(ply.sowing.pit));
    tail
}
