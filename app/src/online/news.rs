//! What a player is told as a table changes, and as their time runs out.

use protocol::{
    Millis,
    client::{Phase, Table},
};

use super::events::{Effect, News};
use crate::play::Who;

/// From here on a clock is shown as low.
pub const LOW_TIME: Millis = 30_000;
/// With how much time left a player is warned, on a clock and in a quick match.
const CLOCK_WARNINGS: [Millis; 2] = [LOW_TIME, 10_000];
const QUICK_WARNINGS: [Millis; 2] = [20_000, 10_000];

/// Who sits opposite.
pub fn opponent(table: &Table) -> Who {
    (table.side).map_or(Who::friend(None), |me| {
        Who::online(table)[me.other().index()]
    })
}

/// What the other player has done between two states of a table.
pub fn between(before: &Table, after: &Table) -> Vec<Effect> {
    let Some(me) = after.side else {
        // A request also ends when the table closes or a seat is freed, which is no answer.
        let is_declined = before.facts.seat_ask.is_some()
            && after.facts.seat_ask.is_none()
            && !after.facts.can_ask_seat
            && after.facts.left == [false; 2]
            && after.phase != Phase::Waiting;
        let told = is_declined && before.side.is_none();
        return Vec::from_iter(told.then_some(Effect::Announce(News::SeatDeclined)));
    };
    let has_joined = before.phase == Phase::Waiting && after.phase == Phase::Playing;
    let is_unanswered = |table: &Table| table.facts.take_back[me.index()];
    let told = match () {
        _ if has_joined => Some(News::Joined(opponent(after))),
        _ if after.facts.undone != before.facts.undone => Some(News::TakenBack),
        _ if is_unanswered(before) && !is_unanswered(after) && after.phase == Phase::Playing => {
            Some(News::TakeBackDeclined(opponent(after)))
        }
        _ => None,
    };
    let chimes = has_joined || (after.can_move() && !before.can_move());
    (told.map(Effect::Announce).into_iter())
        .chain(chimes.then_some(Effect::Chime))
        .collect()
}

/// Warns once at each threshold that a player's time falls past.
#[derive(Default)]
pub struct TimeWarnings {
    passed: usize,
    pub wake_at: Option<Millis>,
}

impl TimeWarnings {
    pub fn mind(&mut self, table: Option<&Table>, now: Millis, effects: &mut Vec<Effect>) {
        let own_time =
            |table: &Table| Some((table.time_left(table.side?, now)?, table.is_with_stranger()));
        self.wake_at = None;
        let Some((left, is_quick)) = table.filter(|table| table.is_timed()).and_then(own_time)
        else {
            return;
        };
        let thresholds = if is_quick {
            QUICK_WARNINGS
        } else {
            CLOCK_WARNINGS
        };
        let passed = thresholds
            .iter()
            .filter(|&&threshold| left <= threshold)
            .count();
        if passed > std::mem::replace(&mut self.passed, passed) && left > 0 {
            effects.extend([
                Effect::Announce(News::LowTime(left.div_ceil(1000))),
                Effect::Warn,
            ]);
        }
        self.wake_at = thresholds.get(passed).map(|next| now + left - next);
    }
}
