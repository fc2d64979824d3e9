//! Which versions of the protocol are spoken, and which of them can play a game.
//!
//! Added fields, messages and error codes need no new version, since both sides skip what they do
//! not know. Anything that an older client would get wrong by skipping it does.

use std::ops::RangeInclusive;

use rules::{CaptureRule, Setup};

use crate::ErrorCode;

/// The version of the messages in [`room`](crate::room) and [`lobby`](crate::lobby).
pub const VERSION: u32 = 1;

/// The version that adds those in [`table`](crate::table), and Avalanche and Oware.
pub const TABLES: u32 = 2;

/// The versions that this build's server speaks. Installed apps stay old for months.
pub const SPOKEN: RangeInclusive<u32> = VERSION..=TABLES;

/// The oldest version whose clients replay a game of this set-up rightly.
pub fn needed_for(setup: &Setup) -> u32 {
    // Spelt out, so that a new rule does not compile until it has a version.
    let Setup {
        start: _,
        capture,
        opener: _,
    } = setup;
    match capture {
        CaptureRule::Standard | CaptureRule::Empty => VERSION,
        CaptureRule::Avalanche | CaptureRule::Oware => TABLES,
    }
}

/// Whether a client of this `version` is among those `served`.
///
/// # Errors
/// With what to tell one that is not.
pub fn admit(version: u32, served: RangeInclusive<u32>) -> Result<(), ErrorCode> {
    if version < *served.start() {
        Err(ErrorCode::TooOld)
    } else if version > *served.end() {
        Err(ErrorCode::TooNew)
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_version_of_a_range_is_admitted_and_the_others_learn_which_side_they_are_on() {
        let (old, new) = (Err(ErrorCode::TooOld), Err(ErrorCode::TooNew));
        let answers = [1, 2, 3, 4, 5].map(|version| admit(version, 2..=4));
        assert_eq!(answers, [old, Ok(()), Ok(()), Ok(()), new]);
    }
}
