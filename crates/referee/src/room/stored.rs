//! A room as storage holds it. These types are a released format, and share nothing with the
//! working ones or with the messages, so that those can change.

use protocol::{
    ClubId, Ending, Millis, Person, RoomCode, Token, WireSetup, encode,
    inbox::InboxId,
    room::{Pace, Score},
    sync::Subscription,
};
use rules::{Game, Setup, Side};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::state::{Alert, ClubTie, Occupant, OwedAlert, RoomState, SeatRequests, TakeBacks};
use crate::{
    RecordError,
    calls::{GameResult, Progress, TableId},
    record,
};

/// The format that is written. Format 1 is the same without `friends`.
const NEWEST: u32 = 2;

type Damage = Box<dyn std::error::Error>;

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
    #[serde(default)]
    friends: StoredFriends,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    club: Option<StoredTie>,
}

#[derive(Serialize, Deserialize)]
struct StoredTie {
    club: ClubId,
    table: u32,
    booking: u32,
    is_tournament: bool,
    is_stopped: bool,
    expected_until: [Millis; 2],
    /// A game's number, and whether it was over.
    reported: (u32, bool),
    unreported: Vec<(u32, StoredGame, StoredEnding)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredKind {
    Invite,
    Quick,
}

#[derive(Default, Serialize, Deserialize)]
struct StoredFriends {
    /// An invite without one is relaxed.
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
    #[serde(default, skip_serializing_if = "is_default")]
    code: Option<RoomCode>,
    #[serde(default, skip_serializing_if = "is_default")]
    earlier_clocks: Vec<[Millis; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    is_reminded: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct StoredOccupant {
    name: String,
    face: Option<u8>,
    push: Option<StoredPush>,
    #[serde(default, skip_serializing_if = "is_default")]
    is_push_gone: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    is_person_inherited: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    inbox: Option<InboxId>,
    #[serde(default, skip_serializing_if = "is_default")]
    profile_stamp: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    owed: Option<StoredOwed>,
    #[serde(default, skip_serializing_if = "is_default")]
    giver: Option<Token>,
}

#[derive(Serialize, Deserialize)]
struct StoredOwed {
    alert: StoredAlert,
    revision: u32,
    due: Millis,
    failures: u32,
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
    /// The game and its house rules.
    capture: String,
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
        #[derive(Clone, Copy, Serialize, Deserialize)]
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

stored_enum!(StoredPace for Pace { Relaxed, Clock, Quick });
stored_enum!(StoredAlert for Alert { Booked, Joined, YourTurn, LastDay, Ended, WantsAnother, Asks, Left });
stored_enum!(StoredSide for Side { South, North });

stored_enum!(StoredEnding for Ending {
    PlayedOut,
    Resigned(side: StoredSide),
    Claimed(side: StoredSide),
    CalledOff(side: StoredSide)
});

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl RoomState {
    /// # Errors
    /// When `text` is not what [`Effect::Store`](super::Effect::Store) gave, in this release or an
    /// earlier one.
    pub fn parse(text: &str) -> Result<RoomState, RecordError> {
        record::parse(text, NEWEST)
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
        let Score { wins, draws } = room.score;
        let (take_backs, requests, is_invite) = (
            &room.take_backs,
            &room.seat_requests,
            room.pace != Pace::Quick,
        );
        StoredRoom {
            format: NEWEST,
            id: room.id.clone(),
            revision: room.revision,
            kind: if is_invite {
                StoredKind::Invite
            } else {
                StoredKind::Quick
            },
            seats: room.seats.clone(),
            guests: room.guests,
            freed: room.freed.clone(),
            number: room.number,
            game: StoredGame::new(room.game.setup(), room.game.to_string()),
            ending: room.ending.map(Into::into),
            rematch: room.rematch,
            score: StoredScore { wins, draws },
            turn_since: room.turn_since,
            gone_since: room.gone_since,
            visited: room.visited,
            club: room.club.as_ref().map(StoredTie::of),
            friends: StoredFriends {
                pace: is_invite.then(|| room.pace.into()),
                occupants: room.occupants.clone().map(Into::into),
                left: room.left,
                clocks: room.clocks,
                take_back: take_backs.asker.map(Into::into),
                asked_at: take_backs.asked_at,
                undone: take_backs.count,
                assisted: take_backs.is_in_this_game,
                seat_ask: (requests.open.clone()).map(|(token, side)| (token, side.into())),
                seat_asks: requests.count,
                seat_denials: requests.denials,
                no_seat_asks_until: requests.barred_until,
                replaced: room.replaced.clone(),
                code: room.code,
                earlier_clocks: room.earlier_clocks.clone(),
                is_reminded: room.is_reminded,
            },
        }
    }

    fn restore(self) -> Result<RoomState, Damage> {
        record::check_format(self.format, NEWEST)?;
        let StoredScore { wins, draws } = self.score;
        let friends = self.friends;
        Ok(RoomState {
            id: self.id,
            revision: self.revision,
            pace: match self.kind {
                StoredKind::Invite => friends.pace.map_or(Pace::Relaxed, Into::into),
                StoredKind::Quick => Pace::Quick,
            },
            seats: self.seats,
            guests: self.guests,
            freed: self.freed,
            number: self.number,
            game: Game::replay(self.game.setup()?, &self.game.moves)?,
            ending: self.ending.map(Into::into),
            rematch: self.rematch,
            score: Score { wins, draws },
            turn_since: self.turn_since,
            gone_since: self.gone_since,
            visited: self.visited,
            club: self.club.map(StoredTie::restore).transpose()?,
            occupants: friends.occupants.map(Into::into),
            left: friends.left,
            clocks: friends.clocks,
            take_backs: TakeBacks {
                asker: friends.take_back.map(Into::into),
                asked_at: friends.asked_at,
                count: friends.undone,
                is_in_this_game: friends.assisted,
            },
            seat_requests: SeatRequests {
                open: friends.seat_ask.map(|(token, side)| (token, side.into())),
                count: friends.seat_asks,
                denials: friends.seat_denials,
                barred_until: friends.no_seat_asks_until,
            },
            replaced: friends.replaced,
            code: friends.code,
            earlier_clocks: friends.earlier_clocks,
            is_reminded: friends.is_reminded,
        })
    }
}

impl StoredGame {
    fn new(setup: Setup, moves: String) -> StoredGame {
        let setup = StoredSetup {
            start: setup.start.to_string(),
            capture: setup.rules.to_string(),
            opener: setup.opener.into(),
        };
        StoredGame { setup, moves }
    }

    fn setup(&self) -> Result<Setup, Damage> {
        let StoredSetup {
            start,
            capture,
            opener,
        } = &self.setup;
        Ok(Setup::read(start, capture.parse()?, (*opener).into())?)
    }
}

impl StoredTie {
    fn of(tie: &ClubTie) -> StoredTie {
        let stored = |result: &GameResult| {
            (
                result.game,
                StoredGame::new(result.setup.0, result.moves.clone()),
                result.ending.into(),
            )
        };
        StoredTie {
            club: tie.table.club,
            table: tie.table.number,
            booking: tie.booking,
            is_tournament: tie.is_tournament,
            is_stopped: tie.is_stopped,
            expected_until: tie.expected_until,
            reported: (tie.reported.game, tie.reported.is_over),
            unreported: tie.unreported.iter().map(stored).collect(),
        }
    }

    fn restore(self) -> Result<ClubTie, Damage> {
        let result = |(game, line, ending): (u32, StoredGame, StoredEnding)| {
            Ok(GameResult {
                game,
                setup: WireSetup(line.setup()?),
                moves: line.moves,
                ending: ending.into(),
            })
        };
        let (game, is_over) = self.reported;
        Ok(ClubTie {
            table: TableId {
                club: self.club,
                number: self.table,
            },
            booking: self.booking,
            is_tournament: self.is_tournament,
            is_stopped: self.is_stopped,
            expected_until: self.expected_until,
            reported: Progress { game, is_over },
            unreported: self
                .unreported
                .into_iter()
                .map(result)
                .collect::<Result<_, Damage>>()?,
        })
    }
}

impl From<Occupant> for StoredOccupant {
    fn from(from: Occupant) -> StoredOccupant {
        StoredOccupant {
            name: from.person.name.as_str().into(),
            face: from.person.face.map(|face| face.number()),
            push: from.push.map(|push| StoredPush {
                endpoint: push.endpoint,
                p256dh: push.p256dh,
                auth: push.auth,
                language: push.language,
                site: push.site,
            }),
            is_push_gone: from.is_push_gone,
            is_person_inherited: from.is_person_inherited,
            inbox: from.inbox,
            profile_stamp: from.profile_stamp,
            owed: from.owed.map(|owed| StoredOwed {
                alert: owed.alert.into(),
                revision: owed.revision,
                due: owed.due,
                failures: owed.failures,
            }),
            giver: from.giver,
        }
    }
}

impl From<StoredOccupant> for Occupant {
    fn from(from: StoredOccupant) -> Occupant {
        Occupant {
            person: Person {
                name: from.name.into(),
                face: from.face.map(Into::into),
            },
            push: from.push.map(|push| Subscription {
                endpoint: push.endpoint,
                p256dh: push.p256dh,
                auth: push.auth,
                language: push.language,
                site: push.site,
            }),
            is_push_gone: from.is_push_gone,
            is_person_inherited: from.is_person_inherited,
            inbox: from.inbox,
            profile_stamp: from.profile_stamp,
            owed: from.owed.map(|owed| OwedAlert {
                alert: owed.alert.into(),
                revision: owed.revision,
                due: owed.due,
                failures: owed.failures,
            }),
            giver: from.giver,
        }
    }
}
