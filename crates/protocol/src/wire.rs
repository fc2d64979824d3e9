//! JSON, and the wire forms of the types in `rules`.

use rules::{CaptureRule, Position, Setup, Side};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A message as JSON.
pub fn encode(message: &impl Serialize) -> String {
    // Only a map with keys that are not text can fail, and no message has one.
    serde_json::to_string(message).unwrap_or_default()
}

/// The message in `text`, if it is one that this version knows. Unknown fields are ignored.
pub fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}

/// Whether the server takes this set-up for an invite.
///
/// The board has three to six stones in every pit, or it has 48 stones with
/// empty stores and at least 12 in each row, as every fair start does.
pub fn is_invite_setup(setup: &Setup) -> bool {
    let board = setup.start;
    let is_even = matches!(setup.stones_per_pit(), Some(3..=6));
    let is_uneven =
        board.total() == 48 && board.in_play() == 48 && (12..=36).contains(&board.near_row());
    is_even || is_uneven
}

/// A [`Setup`] as messages carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct WireSetup(#[serde(with = "SetupForm")] pub Setup);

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
#[serde(remote = "CaptureRule", rename_all = "snake_case")]
enum CaptureForm {
    Standard,
    Empty,
    Avalanche,
    Oware,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Setup")]
struct SetupForm {
    #[serde(with = "position")]
    start: Position,
    #[serde(with = "CaptureForm")]
    capture: CaptureRule,
    #[serde(with = "SideForm")]
    opener: Side,
}

mod position {
    use rules::Position;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(position: &Position, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&position.to_string())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Position, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
