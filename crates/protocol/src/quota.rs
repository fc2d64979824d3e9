//! The host's daily quota, which is renewed at 00:00 UTC.

use crate::Millis;

const HOUR: Millis = 60 * 60 * 1000;
const DAY: Millis = 24 * HOUR;

pub fn next_renewal(now: Millis) -> Millis {
    now - now % DAY + DAY
}

/// When to set an alarm for something that is `due`. With the quota spent, an alarm could neither do
/// its work nor be set again. So a distant one waits for the first hour of a new quota.
pub fn alarm_time(due: Millis, now: Millis) -> Millis {
    if due <= now + HOUR || due % DAY < HOUR {
        due
    } else {
        next_renewal(due) + due % HOUR
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distant_alarm_rings_in_the_first_hour_of_a_day_and_never_early() {
        let now = 20_000 * DAY + 15 * HOUR;
        assert_eq!(next_renewal(now), 20_001 * DAY);
        assert_eq!(alarm_time(now + HOUR, now), now + HOUR);
        for due in (now + HOUR + 1..now + 3 * DAY).step_by(77_777) {
            let time = alarm_time(due, now);
            assert!((due..due + DAY).contains(&time) && time % DAY < HOUR);
        }
    }
}
