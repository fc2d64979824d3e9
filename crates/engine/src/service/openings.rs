//! Exact values for the first turns of standard Kalah, where solving is slow.

use rules::CaptureRule;

use crate::Situation;

/// Written by `kalah openings`. A line is a position and the value after each of its pits.
const OPENINGS: &str = include_str!("../../data/openings.txt");

/// The value after each pit, `None` for an empty one, if the position is listed.
pub fn values(situation: Situation) -> Option<[Option<i8>; 6]> {
    if situation.capture != CaptureRule::Standard {
        return None;
    }
    let key = format!("{} ", situation.position);
    let listed = OPENINGS.lines().find_map(|line| line.strip_prefix(&key))?;
    let mut values = listed.split(',').map(|value| value.parse().ok());
    Some(std::array::from_fn(|_| values.next().flatten()))
}
