//! The secrets that hold this browser's places online. They are never exported.

use protocol::{
    ErrorCode, Face, Person, RoomCode, Token,
    client::{Phase, Ticket},
    room::Move,
    sync::{Profile, Subscription},
    table::Pace,
};
use rules::Variant;
use serde::{Deserialize, Serialize};

use super::{
    Fault, Saves,
    format::Saved,
    keys::{BROWSER_KEY, PROFILE_KEY, SEAT},
};

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

const INVITE_DAYS: u8 = 1;
/// A room lasts a week from its last visit, and the opponent may have made that a week after ours.
const GAME_DAYS: u8 = 14;

/// A played room lasts seven days from the last visit, which may be the other player's. A table's
/// seat stays until the player removes it.
const SEAT_LIFE_MS: u64 = 30 * DAY_MS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    version: u32,
    pub ticket: Ticket,
    /// When it last changed, in milliseconds since 1970.
    pub at: u64,
    /// For how many days after `at` the room is worth returning to. It is 0 once the game is over.
    pub open_days: u8,
    /// The number of the room's last game that went into the history.
    pub recorded: u32,
    /// Present for a lasting table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    /// The room's last word, as the text of its message, and when it came. Text, so that a seat is
    /// never lost for its sake.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen: Option<(String, u64)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsent: Vec<Move>,
    /// The game that the player last had on screen, and how far it had got.
    #[serde(default)]
    pub watched: (u32, usize),
    /// The token that another device has handed over, until the room has moved its seat to ours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub former: Option<Token>,
    /// Why the room has no place for this browser any more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closed: Option<ErrorCode>,
    /// The player has removed it. It is kept, unseen, until the room has heard that.
    #[serde(default)]
    pub is_removed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredProfile {
    version: u32,
    name: String,
    face: Option<u8>,
    push: Option<Subscription>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Browser {
    version: u32,
    token: Token,
}

impl Seat {
    pub fn new(ticket: Ticket, at: u64) -> Seat {
        Seat {
            version: 1,
            ticket,
            at,
            open_days: 0,
            recorded: 0,
            pace: None,
            seen: None,
            unsent: Vec::new(),
            watched: (0, 0),
            former: None,
            closed: None,
            is_removed: false,
        }
    }

    /// Lists the seat for as long as a room in this phase may last. A watcher's is `None`.
    pub fn note_phase(&mut self, phase: Option<Phase>) {
        self.open_days = match phase {
            Some(Phase::Waiting) => INVITE_DAYS,
            Some(Phase::Playing) => GAME_DAYS,
            Some(Phase::Over(_)) | None => 0,
        };
    }

    /// Whether it goes with its player to another device.
    pub fn is_movable(&self) -> bool {
        let is_table = self.pace.is_some() || self.open_days > 0 || self.former.is_some();
        is_table && !self.is_removed && self.closed != Some(ErrorCode::SeatMoved)
    }

    /// Another device's seat as this one is to store it, or `None` if `ours`, in the same room, stays.
    /// It gets the new `token`, so that the device that gave it no longer has it.
    pub fn handed_over(&self, ours: Option<&Seat>, token: Token) -> Option<Seat> {
        let stays = ours.is_some_and(|ours| ours.is_movable() && ours.closed.is_none());
        let former = self.former.as_ref().unwrap_or(self.ticket.token());
        (!stays).then(|| Seat {
            former: self.closed.is_none().then(|| former.clone()),
            ticket: self.ticket.clone().with_token(token),
            ..self.clone()
        })
    }

    pub fn is_under_way(&self) -> bool {
        self.open_days == GAME_DAYS
    }

    pub fn is_open(&self, now: u64) -> bool {
        now.saturating_sub(self.at) < u64::from(self.open_days) * DAY_MS
    }
}

impl Saved for Seat {
    type Stored = Seat;
    const NEWEST: u32 = 2;

    /// Version 1 cannot read the ticket that is to create a room of Avalanche or Oware.
    fn store(&self) -> Seat {
        let is_kalah = (self.ticket.setup()).is_none_or(|setup| setup.variant() == Variant::Kalah);
        Seat {
            version: if is_kalah { 1 } else { 2 },
            ..self.clone()
        }
    }

    fn restore(stored: Seat) -> Result<Seat, Fault> {
        Ok(Seat {
            version: 1,
            ..stored
        })
    }
}

impl Saved for Profile {
    type Stored = StoredProfile;
    const NEWEST: u32 = 1;

    fn store(&self) -> StoredProfile {
        StoredProfile {
            version: 1,
            name: self.person.name.as_str().into(),
            face: self.person.face.map(Face::number),
            push: self.push.clone(),
        }
    }

    fn restore(
        StoredProfile {
            name, face, push, ..
        }: StoredProfile,
    ) -> Result<Profile, Fault> {
        Ok(Profile {
            person: Person {
                name: name.into(),
                face: face.map(Into::into),
            },
            push,
        })
    }
}

impl Saved for Browser {
    type Stored = Browser;
    const NEWEST: u32 = 1;

    fn store(&self) -> Browser {
        self.clone()
    }

    fn restore(stored: Browser) -> Result<Browser, Fault> {
        Ok(stored)
    }
}

impl Saves {
    /// Every seat, after dropping those whose rooms are long gone.
    pub fn seats(&mut self, now: u64) -> Vec<Seat> {
        let mut seats = Vec::new();
        for key in self.keys_under(SEAT) {
            match self.read::<Seat>(&key) {
                Some(seat) if seat.pace.is_none() && now.saturating_sub(seat.at) > SEAT_LIFE_MS => {
                    self.remove(&key)
                }
                seat => seats.extend(seat),
            }
        }
        seats
    }

    pub fn seat(&mut self, code: RoomCode) -> Option<Seat> {
        self.read(&format!("{SEAT}{code}"))
    }

    pub fn save_seat(&mut self, seat: &Seat) {
        self.write(&format!("{SEAT}{}", seat.ticket.code()), seat);
    }

    pub fn forget_seat(&mut self, code: RoomCode) {
        if self.seat(code).is_some() {
            self.remove(&format!("{SEAT}{code}"));
        }
    }

    pub fn profile(&mut self) -> Profile {
        self.read(PROFILE_KEY).unwrap_or_default()
    }

    pub fn save_profile(&mut self, profile: &Profile) {
        self.write(PROFILE_KEY, profile);
    }

    /// What tells the lobby that two tabs are one player. `fresh` is kept if there is none yet.
    pub fn browser_token(&mut self, fresh: Token) -> Token {
        let browser = self.read(BROWSER_KEY).unwrap_or_else(|| {
            let browser = Browser {
                version: 1,
                token: fresh,
            };
            self.write(BROWSER_KEY, &browser);
            browser
        });
        browser.token
    }
}
