//! The frame around every event: what time has done before it, and then storing, booking and telling.

use protocol::{ErrorCode, Millis, quota};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    sockets::{Club, Orders},
    state::ClubState,
};
use crate::{Output, calls, room::Effect};

/// The platform lets one event make 50 calls, and some go to pushes.
const MOST_BOOKINGS: usize = 40;

/// The handling of one event.
pub(super) struct Handling<'a> {
    pub club: &'a mut Club,
    pub now: Millis,
    pub random: Xoshiro256PlusPlus,
    pub orders: Orders,
    /// The peer that gets a reply even if nothing changes, and whether that answers a deed.
    pub owed_reply: Option<(usize, bool)>,
    /// A call has just failed, so the next waits for another event.
    pub has_failed_call: bool,
    before: Option<ClubState>,
}

impl<'a> Handling<'a> {
    pub fn begin(club: &'a mut Club, now: Millis, random: [u8; 32]) -> Handling<'a> {
        let before = club.record.clone();
        if let Some(record) = &mut club.record {
            if now >= record.expiry(&club.limits) {
                record.close(now);
            }
            record.drop_stale_knocks(now);
            record.mind_old_tables(&club.limits, now);
        }
        Handling {
            club,
            now,
            random: Xoshiro256PlusPlus::from_seed(random),
            orders: Orders::default(),
            owed_reply: None,
            has_failed_call: false,
            before,
        }
    }

    pub fn record(&mut self) -> Result<&mut ClubState, ErrorCode> {
        (self
            .club
            .record
            .as_mut()
            .filter(|record| !record.is_closed()))
        .ok_or(ErrorCode::UnknownCode)
    }

    /// Stores any change, minds the alarm, and only then tells everyone.
    pub fn conclude(mut self) -> Orders {
        self.pair_seekers();
        if let Some(record) = &mut self.club.record {
            record.seat_round(self.now, &mut self.random);
        }
        if self.record().is_err() {
            let visitors =
                (0..self.club.peers.len()).filter(|&peer| self.club.peers[peer].place.is_some());
            for peer in visitors.collect::<Vec<_>>() {
                self.dismiss(peer, ErrorCode::UnknownCode);
            }
        }
        let mut writes = Vec::new();
        match &self.club.record {
            Some(record) if record.is_closed() && record.tables.is_empty() => {
                (self.club.record, self.club.alarm) = (None, None);
                writes.push(Effect::Erase);
            }
            Some(record) => {
                if self.before.as_ref() != Some(record) {
                    writes.push(Effect::Store(record.to_text()));
                }
                writes.extend(self.rearm().map(Effect::SetAlarm));
                self.book();
                self.tell();
            }
            None => {}
        }
        self.orders.effects.splice(..0, writes);
        self.orders
    }

    /// Returns the time to set the alarm to, unless it goes off by then anyway.
    fn rearm(&mut self) -> Option<Millis> {
        let (record, limits, now) = (self.club.record.as_ref()?, &self.club.limits, self.now);
        let tables = record
            .tables
            .iter()
            .map(|table| match table.owes_booking() {
                true => calls::retry_time(table.news_at, now),
                false => quota::alarm_time(table.news_at + limits.table_life, now),
            });
        let ends = (record.knock_expiry().into_iter())
            .chain((!record.is_closed()).then(|| record.expiry(limits)))
            .map(|time| quota::alarm_time(time, now));
        let time = tables.chain(ends).min()?;
        (self.club.alarm.is_none_or(|armed| time < armed)).then(|| *self.club.alarm.insert(time))
    }

    fn book(&mut self) {
        let Some(record) = self.club.record.as_ref().filter(|_| !self.has_failed_call) else {
            return;
        };
        let in_sight = self
            .club
            .members_who(self.now, |stance| stance.focus.is_in_sight());
        // New tables go first, since players are waiting for those.
        let owed = (record.tables.iter().rev())
            .filter(|table| table.owes_booking() && !self.club.calling.contains(&table.number));
        self.orders.bookings = (owed
            .take(MOST_BOOKINGS)
            .map(|table| record.booking(table, &in_sight)))
        .collect();
        (self.club.calling).extend(
            self.orders
                .bookings
                .iter()
                .map(|booking| booking.table.number),
        );
    }

    pub fn dismiss(&mut self, peer: usize, code: ErrorCode) {
        self.output(peer, Output::error(code));
        self.club.peers[peer].close();
        self.output(peer, Output::Close);
    }

    pub fn output(&mut self, peer: usize, output: Output) {
        self.orders.effects.push(Effect::Socket(peer, output));
    }
}
