//! JSON, and the wire forms of the types in `rules`.

use rules::{Setup, Side, Variant};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A message as JSON.
pub fn encode(message: &impl Serialize) -> String {
    // Only a map with keys that are not text can fail, and no message has one.
    serde_json::to_string(message).unwrap_or_default()
}

/// The message in `text`, if it is one that this version knows. Unknown fields are ignored.
pub fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    json::decode(text).ok()
}

/// Whether the server takes this set-up for an invite.
///
/// The board has the game's usual stones, or three to six, in every pit. Or it has the usual total
/// with empty stores and at least a quarter in each row, as every uneven start does.
pub fn is_invite_setup(setup: &Setup) -> bool {
    let (board, total) = (setup.start, setup.rules.setup().start.total());
    let is_even = matches!(setup.stones_per_pit(), Some(3..=6));
    let is_usual_total = board.total() == total
        && board.in_play() == total
        && board.near_row().min(board.far_row()) >= total / 4;
    is_even || is_usual_total
}

/// A [`Setup`] as messages carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "SetupForm", try_from = "SetupForm")]
pub struct WireSetup(pub Setup);

/// The newest batch of games that this build knows.
pub fn newest_batch() -> u8 {
    Variant::ALL
        .map(|variant| variant.description().batch)
        .into_iter()
        .fold(0, u8::max)
}

/// Lets a field be left out of a message while it has its usual value.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Side", rename_all = "snake_case")]
pub(crate) enum SideForm {
    South,
    North,
}

#[derive(Serialize, Deserialize)]
struct SetupForm {
    start: String,
    /// The game and its house rules.
    capture: String,
    #[serde(with = "SideForm")]
    opener: Side,
}

impl From<WireSetup> for SetupForm {
    fn from(WireSetup(setup): WireSetup) -> SetupForm {
        SetupForm {
            start: setup.start.to_string(),
            capture: setup.rules.to_string(),
            opener: setup.opener,
        }
    }
}

impl TryFrom<SetupForm> for WireSetup {
    type Error = Box<dyn std::error::Error>;

    fn try_from(form: SetupForm) -> Result<WireSetup, Self::Error> {
        Ok(WireSetup(Setup::read(
            &form.start,
            form.capture.parse()?,
            form.opener,
        )?))
    }
}
