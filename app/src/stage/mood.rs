use rules::{Outcome, Side};

use super::{beats::Beat, playback::Stage};

/// A capture of this many stones gets a reaction.
const BIG_CAPTURE: u8 = 5;

/// How a player's face takes what is on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    Thinking,
    Pleased,
    Dismayed,
}

impl Mood {
    pub fn of(stage: &Stage, side: Side) -> Mood {
        let gains = |gainer: Side| {
            if gainer == side {
                Mood::Pleased
            } else {
                Mood::Dismayed
            }
        };
        let is_choosing =
            stage.turn() == Some(side) && matches!(stage.beat, None | Some(Beat::Aim(_)));
        match (
            stage.game().outcome().or(stage.decided().map(Outcome::Win)),
            stage.featured(),
        ) {
            (Some(Outcome::Win(winner)), _) if stage.has_ended() => gains(winner),
            _ if stage.has_ended() => Mood::Calm,
            (_, Some((story, true))) if story.won() >= BIG_CAPTURE => gains(story.mover),
            _ if is_choosing => Mood::Thinking,
            _ => Mood::Calm,
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::{Game, Setup};

    use super::*;
    use crate::{play::Who, stage::Script};

    #[test]
    fn a_face_thinks_and_reacts_to_a_big_capture_and_to_the_result() {
        for (start, moves, mood) in [
            ("4,4,4,4,4,4,0,4,4,4,4,4,4,0", "", Mood::Calm),
            ("4,4,4,4,4,4,0,4,4,4,4,4,4,0", "1", Mood::Thinking),
            ("1,2,3,0,4,2,11,2,1,6,3,1,2,10", "2", Mood::Dismayed),
            ("0,0,0,0,0,1,10,1,0,0,0,0,0,36", "6", Mood::Pleased),
        ] {
            let setup = Setup {
                start: start.parse().unwrap(),
                ..Setup::STANDARD
            };
            let script = Script::new(Game::replay(setup, moves).unwrap(), Who::pair(None));
            assert_eq!(Mood::of(&Stage::new(script), Side::North), mood);
        }
    }
}
