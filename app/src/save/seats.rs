//! The secrets that hold this browser's places online. They are never exported.

use protocol::{
    RoomCode, Token,
    client::{Phase, Ticket},
};
use serde::{Deserialize, Serialize};

use super::{
    Fault, Saves,
    format::Saved,
    keys::{BROWSER_KEY, SEAT},
};

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

const INVITE_DAYS: u8 = 1;
/// A room lasts a week from its last visit, and the opponent may have made that a week after ours.
const GAME_DAYS: u8 = 14;

/// A played room lasts seven days from the last visit, which may be the other player's.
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

    pub fn is_under_way(&self) -> bool {
        self.open_days == GAME_DAYS
    }

    pub fn is_open(&self, now: u64) -> bool {
        now.saturating_sub(self.at) < u64::from(self.open_days) * DAY_MS
    }
}

impl Saved for Seat {
    type Stored = Seat;
    const NEWEST: u32 = 1;

    fn store(&self) -> Seat {
        self.clone()
    }

    fn restore(stored: Seat) -> Result<Seat, Fault> {
        Ok(stored)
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
                Some(seat) if now.saturating_sub(seat.at) > SEAT_LIFE_MS => self.remove(&key),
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
