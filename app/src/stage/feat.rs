//! The moments that get a flourish and a sound of their own. Neither takes any time from the turn.

use rules::Hole;

/// A capture is large from this share of all the stones: six of Kalah's 48.
const LARGE_SHARE: usize = 8;
const LONG_CHAIN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feat {
    pub kind: FeatKind,
    /// The stones that were captured, or the free turns in a row.
    pub count: usize,
    /// The store that gains by it.
    pub store: Hole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatKind {
    Haul,
    Chain,
}

impl Feat {
    pub(super) fn haul(count: usize, total: usize, store: Hole) -> Option<Feat> {
        let kind = FeatKind::Haul;
        (count * LARGE_SHARE >= total).then_some(Feat { kind, count, store })
    }

    pub(super) fn chain(count: usize, store: Hole) -> Option<Feat> {
        let kind = FeatKind::Chain;
        (count >= LONG_CHAIN).then_some(Feat { kind, count, store })
    }
}

#[cfg(test)]
mod tests {
    use rules::{Game, Setup};

    use super::*;
    use crate::{
        play::Who,
        save::Speed,
        stage::{
            Script, Stage,
            timing::{self, Sound},
        },
    };

    /// The sounds of captures and free turns, the feat that is left on show, and the time that it all took.
    fn shown(start: &str, moves: &str) -> (Vec<Sound>, Option<Feat>, u32) {
        let setup = Setup {
            start: start.parse().unwrap(),
            ..Setup::STANDARD
        };
        let script = |moves| Script::new(Game::replay(setup, moves).unwrap(), Who::pair(None));
        let (mut stage, mut sounds, mut time) = (Stage::new(script("")), Vec::new(), 0);
        stage.follow(script(moves));
        while let Some(beat) = stage.advance() {
            sounds.extend(timing::sound(&stage, Speed::Normal));
            time += timing::duration(&stage, beat, Speed::Normal);
        }
        sounds.retain(|sound| !matches!(sound, Sound::Stone(_) | Sound::Store));
        (sounds, stage.feat, time)
    }

    #[test]
    fn a_large_capture_is_felt_and_takes_no_longer_than_a_small_one() {
        let small = shown("1,0,0,0,0,2,20,3,0,0,0,4,0,18", "1");
        let large = shown("1,0,0,0,0,2,20,3,0,0,0,5,0,17", "1");
        assert_eq!((small.0, small.1), (vec![Sound::Capture], None));
        let haul = Feat {
            kind: FeatKind::Haul,
            count: 6,
            store: Hole::NearStore,
        };
        assert_eq!(large, (vec![Sound::Haul], Some(haul), small.2));
    }

    #[test]
    fn a_chain_is_felt_from_its_third_free_turn_until_another_move_lands() {
        let start = "1,1,0,3,2,1,16,1,1,1,1,1,1,18";
        let (sounds, feat, _) = shown(start, "6564");
        let free = Sound::FreeTurn;
        assert_eq!(sounds, [free, free, Sound::Chain(3), Sound::Chain(4)]);
        assert_eq!(feat, Feat::chain(4, Hole::NearStore));
        assert_eq!(shown(start, "65641").1, None);
    }
}
