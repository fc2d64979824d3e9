//! Which versions of the protocol are spoken.
//!
//! Added fields, messages and error codes need no new version, since both sides skip what they do
//! not know. Anything that an older client would get wrong by skipping it does.

use std::ops::RangeInclusive;

use crate::ErrorCode;

/// The version that the app speaks.
pub const VERSION: u32 = 2;

/// The versions that a room, a club and an inbox serve.
pub const ROOM: RangeInclusive<u32> = VERSION..=VERSION;

/// The lobby's messages have never changed, and its address names version 1.
pub const LOBBY: RangeInclusive<u32> = 1..=VERSION;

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
