//! How long each beat lasts, and how it sounds.

use rules::Hole;

use super::{beats::Beat, playback::Stage};
use crate::save::Speed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// A stone lands on this many others.
    Stone(u8),
    Store,
    FreeTurn,
    /// So many free turns in a row.
    Chain(usize),
    Capture,
    /// A large capture.
    Haul,
    GameOver,
    Refusal,
    /// Something online wants the player.
    Chime,
    /// The player's clock is running low.
    Warning,
}

/// The longest that an opponent's sowing is shown on the player's time, at normal speed: what a clock gives for one.
const MOST_ON_OWN_TIME: usize = 3_000;

/// In milliseconds. The style sheet's `--beat` is the time of a drop at each speed.
pub fn duration(stage: &Stage, beat: Beat, speed: Speed) -> u32 {
    let lifts = stage.lift.map_or(1, |lift| lift.number) as u32;
    // A relay gathers pace, until its stones drop four times as fast.
    let hurried = |time: u32| time * 4 / (3 + lifts).min(16);
    let normal = match beat {
        Beat::Aim(_) => 340,
        Beat::Lift(_) if matches!(stage.next_beat(), Some(Beat::Handful { .. })) => 60,
        Beat::Lift(_) if lifts > 1 => hurried(400),
        Beat::Lift(_) => 80,
        Beat::Drop(_) => hurried(135),
        Beat::Handful { .. } | Beat::Reap { .. } | Beat::Fill { .. } => 135,
        Beat::Skip(_) | Beat::Ripe(_) => 270,
        Beat::Tally => 900,
        Beat::Land => 0,
        Beat::Catch | Beat::Capture { .. } | Beat::Close(_) => 330,
        Beat::Drain { .. } => 135,
        Beat::End => 500,
        Beat::Sweep { .. } => 200,
    };
    let beats = stage.beats_on_own_time();
    let share = beats.and_then(|beats| MOST_ON_OWN_TIME.checked_div(beats));
    let normal = share.map_or(normal, |share| normal.min(share as u32));
    match (speed, beat) {
        (Speed::Slow, _) => normal * 2,
        (Speed::Normal, _) => normal,
        (Speed::Fast, _) => normal * 5 / 9,
        // Even so, the opponent's moves come one at a time.
        (Speed::Instant, Beat::Aim(_)) => 250,
        (Speed::Instant, _) => 0,
    }
}

/// The sound of the beat that the stage has just reached.
pub fn sound(stage: &Stage, speed: Speed) -> Option<Sound> {
    let instant = speed == Speed::Instant;
    match stage.beat {
        Some(Beat::Handful { .. } | Beat::Reap { .. } | Beat::Fill { .. }) if instant => None,
        Some(Beat::Handful { last: pit, .. } | Beat::Fill { pit, .. }) => {
            Some(Sound::Stone(stage.stones.count(pit) as u8))
        }
        Some(Beat::Reap { .. }) => Some(Sound::Store),
        Some(Beat::Drop(_) | Beat::Drain { .. } | Beat::Sweep { .. }) if instant => None,
        Some(
            Beat::Drop(Hole::NearStore | Hole::FarStore) | Beat::Drain { .. } | Beat::Sweep { .. },
        ) => Some(Sound::Store),
        Some(Beat::Drop(pit)) => Some(Sound::Stone(stage.stones.count(pit) as u8)),
        Some(Beat::Land) if stage.featured()?.0.again => Some(
            stage
                .feat
                .map_or(Sound::FreeTurn, |chain| Sound::Chain(chain.count)),
        ),
        Some(Beat::Land) if instant => Some(Sound::Stone(0)),
        Some(Beat::Capture { .. }) => Some(stage.feat.map_or(Sound::Capture, |_| Sound::Haul)),
        None if stage.has_ended() => Some(Sound::GameOver),
        _ => None,
    }
}
