//! The secrets that hold this browser's places online. They are never exported.

use protocol::{RoomCode, Token, client::Ticket};
use serde::{Deserialize, Serialize};

use super::{
    Fault, Saves,
    format::{Saved, VERSION},
};

const SEAT: &str = "mancala.seat.";
const BROWSER_KEY: &str = "mancala.browser";

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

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
            version: VERSION,
            ticket,
            at,
            open_days: 0,
            recorded: 0,
        }
    }

    pub fn is_open(&self, now: u64) -> bool {
        now.saturating_sub(self.at) < u64::from(self.open_days) * DAY_MS
    }
}

impl Saved for Seat {
    type Stored = Seat;

    fn store(&self) -> Seat {
        self.clone()
    }

    fn restore(stored: Seat) -> Result<Seat, Fault> {
        Ok(stored)
    }
}

impl Saved for Browser {
    type Stored = Browser;

    fn store(&self) -> Browser {
        self.clone()
    }

    fn restore(stored: Browser) -> Result<Browser, Fault> {
        Ok(stored)
    }
}

pub fn is_seat_key(key: &str) -> bool {
    key.starts_with(SEAT)
}

impl Saves {
    /// Every seat, after dropping those whose rooms are long gone.
    pub fn seats(&mut self, now: u64) -> Vec<Seat> {
        let mut seats = Vec::new();
        for key in self.keys_under(SEAT) {
            match self.read::<Seat>(&key) {
                Some(seat) if now.saturating_sub(seat.at) > SEAT_LIFE_MS => self.store.remove(&key),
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
            self.store.remove(&format!("{SEAT}{code}"));
        }
    }

    /// What tells the lobby that two tabs are one player. `fresh` is kept if there is none yet.
    pub fn browser_token(&mut self, fresh: Token) -> Token {
        let browser = self.read(BROWSER_KEY).unwrap_or_else(|| {
            let browser = Browser {
                version: VERSION,
                token: fresh,
            };
            self.write(BROWSER_KEY, &browser);
            browser
        });
        browser.token
    }
}
