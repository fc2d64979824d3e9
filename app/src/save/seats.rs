//! The secrets that hold this browser's places online. They are never exported.

use protocol::{
    ErrorCode, Face, Millis, Person, RoomCode, Token,
    client::Ticket,
    decode, encode,
    inbox::InboxId,
    room::{Move, Pace, Request, Snapshot},
    sync::{Profile, Subscription},
};
use serde::{Deserialize, Serialize};

use super::{
    Fault, Saves,
    format::Saved,
    keys::{BROWSER_KEY, PROFILE_KEY, SEAT},
};

/// How long a seat that is in no list is kept: a watcher's, or that of a quick match whose result
/// was seen. Its room lasts seven days. A listed seat stays until the player removes it.
const UNLISTED_LIFE: Millis = 30 * 24 * 60 * 60 * 1000;

/// What is kept of this browser's place in one room.
#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub ticket: Ticket,
    /// When it last changed, in milliseconds since 1970.
    pub at: Millis,
    /// When the room last answered a request over HTTP.
    pub checked: Millis,
    /// The number of the room's last game that went into the history.
    pub recorded: u32,
    /// Present for a seat that is in the list of tables.
    pub pace: Option<Pace>,
    /// The room's last word, and when it came.
    pub seen: Option<(Snapshot, Millis)>,
    /// What the player has done that the room has yet to hear.
    pub pending: Vec<Request>,
    pub watched: Watched,
    /// The tokens under which other devices may hold the seat, until the room has moved it to ours.
    /// The last is the likeliest.
    pub formers: Vec<Token>,
    /// Why the room has no place for this browser any more.
    pub closed: Option<ErrorCode>,
    /// The player has removed it. It is kept, unseen, until the room has heard that.
    pub removal: Option<Removal>,
}

/// How much of a table the player has had on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watched {
    pub game: u32,
    pub plies: usize,
    pub has_ended: bool,
    pub has_friend_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    /// A game that this ends goes into the history.
    Table,
    /// The history is erased too.
    Everything,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSeat {
    version: u32,
    ticket: Ticket,
    at: Millis,
    recorded: u32,
    #[serde(default)]
    checked: Millis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pace: Option<Pace>,
    /// The text of the room's message, so that a seat is never lost for its sake.
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<(String, Millis)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pending: Vec<Request>,
    #[serde(default)]
    watched: (u32, usize),
    #[serde(default)]
    saw_end: bool,
    #[serde(default)]
    saw_friend_leave: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    formers: Vec<Token>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<ErrorCode>,
    #[serde(default)]
    is_removed: bool,
    #[serde(default)]
    is_erased: bool,
    // Only versions 1 and 2 have these.
    #[serde(default, skip_serializing)]
    open_days: u8,
    #[serde(default, skip_serializing)]
    unsent: Vec<Move>,
    #[serde(default, skip_serializing)]
    former: Option<Token>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredProfile {
    version: u32,
    name: String,
    face: Option<u8>,
    push: Option<Subscription>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inbox: Option<InboxId>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Browser {
    version: u32,
    token: Token,
    /// The player wanted pushes, and they ended without the player's doing.
    #[serde(default)]
    have_pushes_stopped: bool,
}

impl Seat {
    pub fn new(ticket: Ticket, at: Millis) -> Seat {
        Seat {
            ticket,
            at,
            checked: 0,
            recorded: 0,
            pace: None,
            seen: None,
            pending: Vec::new(),
            watched: Watched::default(),
            formers: Vec::new(),
            closed: None,
            removal: None,
        }
    }

    /// Whether it goes with its player to another device.
    pub fn is_movable(&self) -> bool {
        self.pace.is_some() && self.removal.is_none() && self.closed != Some(ErrorCode::SeatMoved)
    }

    /// Another device's seat as this one is to store it, or `None` if `ours`, in the same room, stays.
    /// It gets the new `token`, so that the device that gave it no longer has it.
    pub fn handed_over(&self, ours: Option<&Seat>, token: Token) -> Option<Seat> {
        let mut formers = self.formers.clone();
        formers.push(self.ticket.token().clone());
        let is_same_room = |ours: &Seat| {
            ours.ticket
                .room()
                .zip(self.ticket.room())
                .is_some_and(|(own, theirs)| own == theirs)
        };
        // Ours may have moved away unnoticed, and be coming back now with later news.
        if let Some(ours) = ours.filter(|ours| ours.is_movable() && ours.closed.is_none()) {
            let is_known = formers
                .iter()
                .all(|former| former == ours.ticket.token() || ours.formers.contains(former));
            let is_same_seat = is_same_room(ours) && ours.side() == self.side();
            let is_ahead = self.revision() > ours.revision();
            if is_known || !is_same_seat || !is_ahead {
                return None;
            }
            formers.insert(0, ours.ticket.token().clone());
        }
        Some(Seat {
            formers: if self.closed.is_none() {
                formers
            } else {
                Vec::new()
            },
            ticket: self.ticket.clone().with_token(token),
            ..self.clone()
        })
    }

    fn side(&self) -> Option<rules::Side> {
        self.seen.as_ref()?.0.you.side()
    }

    fn revision(&self) -> u32 {
        self.seen
            .as_ref()
            .map_or(0, |(snapshot, _)| snapshot.revision)
    }
}

impl Saved for Seat {
    type Stored = StoredSeat;
    const NEWEST: u32 = 3;

    fn store(&self) -> StoredSeat {
        StoredSeat {
            version: Self::NEWEST,
            ticket: self.ticket.clone(),
            at: self.at,
            recorded: self.recorded,
            checked: self.checked,
            pace: self.pace,
            seen: (self.seen.as_ref()).map(|(snapshot, at)| (encode(snapshot), *at)),
            pending: self.pending.clone(),
            watched: (self.watched.game, self.watched.plies),
            saw_end: self.watched.has_ended,
            saw_friend_leave: self.watched.has_friend_left,
            formers: self.formers.clone(),
            closed: self.closed,
            is_removed: self.removal.is_some(),
            is_erased: self.removal == Some(Removal::Everything),
            open_days: 0,
            unsent: Vec::new(),
            former: None,
        }
    }

    fn restore(stored: StoredSeat) -> Result<Seat, Fault> {
        let seen: Option<(Snapshot, Millis)> =
            (stored.seen).and_then(|(text, at)| Some((decode(&text)?, at)));
        let snapshot = seen.as_ref().map(|(snapshot, _)| snapshot);
        let (game, plies) = stored.watched;
        // Versions 1 and 2 counted a game's end as one more sowing.
        let saw_old_end = stored.version < 3
            && snapshot.is_some_and(|known| {
                known.ending.is_some() && (game, plies) > (known.game, known.moves.len())
            });
        let undone = snapshot.map_or(0, |known| known.undone);
        let unsent = (stored.unsent.into_iter()).map(|sent| Request::Sow { sent, undone });
        let was_listed = stored.open_days > 0 || stored.former.is_some();
        Ok(Seat {
            ticket: stored.ticket,
            at: stored.at,
            checked: stored.checked,
            recorded: stored.recorded,
            pace: (stored.pace)
                .or(was_listed.then(|| snapshot.map_or(Pace::Relaxed, |known| known.pace))),
            seen,
            pending: unsent.chain(stored.pending).collect(),
            watched: Watched {
                game,
                plies,
                has_ended: stored.saw_end || saw_old_end,
                has_friend_left: stored.saw_friend_leave,
            },
            formers: stored.former.into_iter().chain(stored.formers).collect(),
            closed: stored.closed,
            removal: stored.is_removed.then_some(if stored.is_erased {
                Removal::Everything
            } else {
                Removal::Table
            }),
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
            inbox: self.inbox.clone(),
        }
    }

    fn restore(
        StoredProfile {
            name,
            face,
            push,
            inbox,
            ..
        }: StoredProfile,
    ) -> Result<Profile, Fault> {
        Ok(Profile {
            person: Person {
                name: name.into(),
                face: face.map(Into::into),
            },
            push,
            inbox,
            stamp: 0,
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
                Some(seat)
                    if seat.pace.is_none() && now.saturating_sub(seat.at) > UNLISTED_LIFE =>
                {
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
        let mut seat = seat.clone();
        // A result that storage would not take must be fetched again after a reload.
        if !self.is_reliable() {
            seat.recorded = self
                .seat(seat.ticket.code())
                .map_or(0, |stored| stored.recorded);
        }
        self.write(&format!("{SEAT}{}", seat.ticket.code()), &seat);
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
        self.browser(fresh).token
    }

    pub fn have_pushes_stopped(&mut self) -> bool {
        (self.read(BROWSER_KEY)).is_some_and(|browser: Browser| browser.have_pushes_stopped)
    }

    /// `fresh` is as for [`Saves::browser_token`].
    pub fn set_pushes_stopped(&mut self, have_pushes_stopped: bool, fresh: Token) {
        let browser = Browser {
            have_pushes_stopped,
            ..self.browser(fresh)
        };
        self.write(BROWSER_KEY, &browser);
    }

    fn browser(&mut self, fresh: Token) -> Browser {
        self.read(BROWSER_KEY).unwrap_or_else(|| {
            let browser = Browser {
                version: 1,
                token: fresh,
                have_pushes_stopped: false,
            };
            self.write(BROWSER_KEY, &browser);
            browser
        })
    }
}
