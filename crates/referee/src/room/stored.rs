//! A room as storage holds it. These types are a released format, and share nothing with the
//! working ones or with the messages, so that those can change.

use protocol::{
    Ending, Millis, Person, Token, encode,
    room::{Kind, Score},
    sync::Subscription,
    table::Pace,
};
use rules::{CaptureRule, Game, Setup, Side};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    friends::{Claimant, Friends, Occupant},
    state::RoomState,
};

/// A table is written in format 2, since format 1 would hurry it. Any other room stays in format 1.
const NEWEST: u32 = 2;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("the stored room is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("the stored room has format {0}, but this server reads up to format {NEWEST}")]
    Format(u32),
}

/// What every format has in common.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredRoom {
    format: u32,
    id: String,
    revision: u32,
    kind: StoredKind,
    seats: [Option<Token>; 2],
    guests: u32,
    freed: Vec<Token>,
    number: u32,
    game: StoredGame,
    ending: Option<StoredEnding>,
    rematch: [bool; 2],
    score: StoredScore,
    turn_since: Millis,
    gone_since: [Option<Millis>; 2],
    visited: Millis,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    friends: Option<StoredFriends>,
}

#[derive(Serialize, Deserialize)]
struct StoredFriends {
    pace: Option<StoredPace>,
    occupants: [StoredOccupant; 2],
    left: [bool; 2],
    clocks: Option<[Millis; 2]>,
    take_back: Option<StoredSide>,
    asked_at: [Option<u32>; 2],
    undone: u32,
    assisted: bool,
    seat_ask: Option<(Token, StoredSide)>,
    seat_asks: u32,
    seat_denials: u32,
    no_seat_asks_until: Millis,
    replaced: Vec<Token>,
}

#[derive(Serialize, Deserialize)]
struct StoredOccupant {
    name: String,
    face: Option<u8>,
    push: Option<StoredPush>,
}

#[derive(Serialize, Deserialize)]
struct StoredPush {
    endpoint: String,
    p256dh: String,
    auth: String,
    language: String,
    site: String,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    setup: StoredSetup,
    moves: String,
}

#[derive(Serialize, Deserialize)]
struct StoredSetup {
    start: String,
    capture: StoredCapture,
    opener: StoredSide,
}

#[derive(Serialize, Deserialize)]
struct StoredScore {
    wins: [u32; 2],
    draws: u32,
}

/// Declares the stored twin of an enum, and the conversions both ways. A variant that is added to
/// the working enum then does not compile until it has a stored form.
macro_rules! stored_enum {
    ($stored:ident for $working:ident { $($variant:ident $(($value:ident: $inner:ty))?),+ }) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum $stored { $($variant $(($inner))?),+ }

        impl From<$working> for $stored {
            fn from(working: $working) -> $stored {
                match working { $($working::$variant $(($value))? => $stored::$variant $(($value.into()))?),+ }
            }
        }

        impl From<$stored> for $working {
            fn from(stored: $stored) -> $working {
                match stored { $($stored::$variant $(($value))? => $working::$variant $(($value.into()))?),+ }
            }
        }
    };
}

stored_enum!(StoredKind for Kind { Invite, Quick });
stored_enum!(StoredPace for Pace { Relaxed, Clock });
stored_enum!(StoredSide for Side { South, North });
stored_enum!(StoredCapture for CaptureRule { Standard, Empty, Avalanche, Oware });
stored_enum!(StoredEnding for Ending {
    PlayedOut,
    Resigned(side: StoredSide),
    Claimed(side: StoredSide),
    CalledOff(side: StoredSide)
});

impl RoomState {
    /// # Errors
    /// When `text` is not what [`Effect::Store`](super::Effect::Store) gave, in this release or an
    /// earlier one.
    pub fn parse(text: &str) -> Result<RoomState, RecordError> {
        serde_json::from_str(text).map_err(|error| match serde_json::from_str(text) {
            Ok(Header { format }) if !(1..=NEWEST).contains(&format) => RecordError::Format(format),
            _ => RecordError::Damaged(error),
        })
    }

    pub fn to_text(&self) -> String {
        encode(self)
    }
}

impl Serialize for RoomState {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        StoredRoom::of(self).serialize(to)
    }
}

impl<'de> Deserialize<'de> for RoomState {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<RoomState, D::Error> {
        let restored = StoredRoom::deserialize(from)?.restore();
        restored.map_err(D::Error::custom)
    }
}

impl StoredRoom {
    fn of(room: &RoomState) -> StoredRoom {
        let (setup, Score { wins, draws }) = (room.game.setup(), room.score);
        StoredRoom {
            format: room.friends.pace.map_or(1, |_| 2),
            id: room.id.clone(),
            revision: room.revision,
            kind: room.kind.into(),
            seats: room.seats.clone(),
            guests: room.guests,
            freed: room.freed.clone(),
            number: room.number,
            game: StoredGame {
                setup: StoredSetup {
                    start: setup.start.to_string(),
                    capture: setup.capture.into(),
                    opener: setup.opener.into(),
                },
                moves: room.game.to_string(),
            },
            ending: room.ending.map(Into::into),
            rematch: room.rematch,
            score: StoredScore { wins, draws },
            turn_since: room.turn_since,
            gone_since: room.gone_since,
            visited: room.visited,
            friends: (room.friends != Friends::default()).then(|| room.friends.clone().into()),
        }
    }

    fn restore(self) -> Result<RoomState, Box<dyn std::error::Error>> {
        if !(1..=NEWEST).contains(&self.format) {
            return Err(RecordError::Format(self.format).into());
        }
        let (StoredGame { setup, moves }, StoredScore { wins, draws }) = (self.game, self.score);
        let setup = Setup {
            start: setup.start.parse()?,
            capture: setup.capture.into(),
            opener: setup.opener.into(),
        };
        Ok(RoomState {
            id: self.id,
            revision: self.revision,
            kind: self.kind.into(),
            seats: self.seats,
            guests: self.guests,
            freed: self.freed,
            number: self.number,
            game: Game::replay(setup, &moves)?,
            ending: self.ending.map(Into::into),
            rematch: self.rematch,
            score: Score { wins, draws },
            turn_since: self.turn_since,
            gone_since: self.gone_since,
            visited: self.visited,
            friends: self.friends.map(Into::into).unwrap_or_default(),
        })
    }
}

impl From<Friends> for StoredFriends {
    fn from(from: Friends) -> StoredFriends {
        StoredFriends {
            pace: from.pace.map(Into::into),
            occupants: from.occupants.map(Into::into),
            take_back: from.take_back.map(Into::into),
            seat_ask: from.seat_ask.map(|ask| (ask.token, ask.side.into())),
            left: from.left,
            clocks: from.clocks,
            asked_at: from.asked_at,
            undone: from.undone,
            assisted: from.assisted,
            seat_asks: from.seat_asks,
            seat_denials: from.seat_denials,
            no_seat_asks_until: from.no_seat_asks_until,
            replaced: from.replaced,
        }
    }
}

impl From<StoredFriends> for Friends {
    fn from(from: StoredFriends) -> Friends {
        Friends {
            pace: from.pace.map(Into::into),
            occupants: from.occupants.map(Into::into),
            take_back: from.take_back.map(Into::into),
            seat_ask: from.seat_ask.map(|(token, side)| Claimant {
                token,
                side: side.into(),
            }),
            left: from.left,
            clocks: from.clocks,
            asked_at: from.asked_at,
            undone: from.undone,
            assisted: from.assisted,
            seat_asks: from.seat_asks,
            seat_denials: from.seat_denials,
            no_seat_asks_until: from.no_seat_asks_until,
            replaced: from.replaced,
        }
    }
}

impl From<Occupant> for StoredOccupant {
    fn from(Occupant { person, push }: Occupant) -> StoredOccupant {
        StoredOccupant {
            name: person.name.as_str().into(),
            face: person.face.map(|face| face.number()),
            push: push.map(
                |Subscription {
                     endpoint,
                     p256dh,
                     auth,
                     language,
                     site,
                 }| StoredPush {
                    endpoint,
                    p256dh,
                    auth,
                    language,
                    site,
                },
            ),
        }
    }
}

impl From<StoredOccupant> for Occupant {
    fn from(StoredOccupant { name, face, push }: StoredOccupant) -> Occupant {
        Occupant {
            person: Person {
                name: name.into(),
                face: face.map(Into::into),
            },
            push: push.map(
                |StoredPush {
                     endpoint,
                     p256dh,
                     auth,
                     language,
                     site,
                 }| Subscription {
                    endpoint,
                    p256dh,
                    auth,
                    language,
                    site,
                },
            ),
        }
    }
}
