use rules::{Game, Hole, Position, Rounds, Ruleset, Setup, Sowing};
use serde::{Deserialize, Serialize};

use crate::wire;

/// All that the engine needs to know of a game: the board as the mover sees it, and the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Situation {
    #[serde(with = "wire::text")]
    pub position: Position,
    #[serde(with = "wire::text")]
    pub rules: Ruleset,
}

impl Situation {
    /// The game as it stands. Of a match, the engine knows only the round that is being played.
    pub fn of(game: &Game) -> Situation {
        Situation {
            position: game.position(),
            rules: game.setup().rules.with_rounds(Rounds::One),
        }
    }

    /// A game that begins here, with South to move.
    pub fn game(self) -> Game {
        Game::new(Setup {
            start: self.position,
            ..self.rules.setup()
        })
    }

    /// Every legal move, from pit 1 on, on a board that has no history.
    pub(crate) fn sowings(self) -> impl Iterator<Item = Sowing> {
        (self.position.shape().pits())
            .filter_map(move |pit| self.position.sow(pit, self.rules).ok())
    }
}

/// As much of the game's end as bears on what follows: the moves since the last capture
/// if a board that comes again ends the game, and otherwise none.
pub(crate) fn tail(game: &Game) -> Game {
    let quiet = if game.setup().rules.description().ends_by_repetition {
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

/// A hash of the counts, whose high bits are the best mixed. Puzzle ids come from it, so it must
/// never change.
pub(crate) fn fingerprint(position: &Position) -> u64 {
    let side = |pits: &[u8], store| {
        let below = |number: u128, &count: &u8| number << 8 | u128::from(count);
        pits.iter().rfold(u128::from(position[store]), below)
    };
    let (near, far) = (
        side(position.near(), Hole::NearStore),
        side(position.far(), Hole::FarStore),
    );
    let counts = near ^ far.rotate_left(8 * (u32::from(position.shape().row()) + 1));
    let half_mixed = (counts as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (half_mixed.rotate_left(29) ^ (counts >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}
