//! The clubs of the [`Server`], and their calls with its rooms, which take time and can be lost.

use protocol::{ClubCode, Millis, RoomCode};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use referee::{
    Limits,
    calls::{Booking, BookingAnswer, Progress, Report},
    club::{Club, ClubState, Event},
    room::{self, Effect},
};

use super::{Object, Server};

pub struct ClubObject {
    pub club: Club,
    pub stored: Option<String>,
}

pub enum Call {
    Bookings(String, Vec<Booking>),
    Booked(String, Vec<(Booking, Option<BookingAnswer>)>),
    Report(RoomCode, Report),
    Reported(RoomCode, Option<Progress>),
}

impl Server {
    pub fn stored_club(&self, code: ClubCode) -> Option<&str> {
        self.clubs.get(&code.id().to_string())?.stored.as_deref()
    }

    /// Whether any club or room has this text in storage.
    pub fn holds(&self, text: &str) -> bool {
        let clubs = self.clubs.values().map(|object| &object.stored);
        let mut stored = clubs
            .chain(self.rooms.values().map(|object| &object.stored))
            .flatten();
        stored.any(|record| record.contains(text))
    }

    pub(super) fn club(&mut self, id: &str) -> &mut ClubObject {
        let empty = || ClubObject {
            club: Club::empty(Limits::default()),
            stored: None,
        };
        self.clubs.entry(id.into()).or_insert_with(empty)
    }

    pub(super) fn restart_clubs(&mut self) {
        self.calls.clear();
        for ClubObject { club, stored } in self.clubs.values_mut() {
            let record = stored
                .as_deref()
                .map(|text| ClubState::parse(text).unwrap());
            *club = Club {
                record,
                alarm: club.alarm,
                ..Club::empty(club.limits)
            };
        }
    }

    pub(super) fn next_club_event(&self) -> Option<Millis> {
        let alarms = self.clubs.values().filter_map(|object| object.club.alarm);
        alarms
            .chain(self.calls.front().map(|&(time, _)| time))
            .min()
    }

    pub(super) fn run_club_event(&mut self, now: Millis) {
        if let Some((id, _)) = self
            .clubs
            .iter()
            .find(|(_, object)| object.club.alarm == Some(now))
        {
            self.meter.calls += 1;
            return self.in_club(&id.clone(), Event::Alarm, now);
        }
        match self.calls.pop_front().unwrap().1 {
            Call::Bookings(id, bookings) => {
                let answers = bookings.into_iter().map(|booking| {
                    let answer = self.gets_through().then(|| self.book(&booking, now));
                    (booking, answer.filter(|_| self.gets_through()))
                });
                let answers = answers.collect();
                self.call(Call::Booked(id, answers), now);
            }
            Call::Booked(id, answers) => self.in_club(&id, Event::Booked(answers), now),
            Call::Report(room, report) => {
                let (id, progress, is_heard) = (
                    report.table.club.to_string(),
                    report.progress,
                    self.gets_through(),
                );
                if is_heard {
                    self.meter.calls += 1;
                    self.in_club(&id, Event::Report(report), now);
                }
                let is_answered = is_heard && self.gets_through();
                self.call(Call::Reported(room, is_answered.then_some(progress)), now);
            }
            Call::Reported(room, progress) => {
                self.room(room.as_str()).is_reporting = false;
                if let Some(progress) = progress {
                    self.in_room(room.as_str(), room::Event::Reported(progress), now);
                }
            }
        }
    }

    pub(super) fn call(&mut self, call: Call, now: Millis) {
        self.meter.awake += self.call_time;
        self.calls.push_back((now + self.call_time, call));
    }

    pub(super) fn in_club(&mut self, id: &str, event: Event<'_>, now: Millis) {
        let random = self.dice().random();
        let orders = self.club(id).club.handle(event, now, random);
        let mut has_spoken = false;
        for effect in orders.effects {
            let is_write = !matches!(effect, Effect::Socket(..));
            assert!(!(is_write && has_spoken), "told before it was stored");
            has_spoken = !is_write;
            self.meter.rows += u64::from(is_write);
            match effect {
                Effect::Store(text) => {
                    assert_eq!(ClubState::parse(&text).ok(), self.club(id).club.record);
                    self.club(id).stored = Some(text);
                }
                Effect::Erase => self.club(id).stored = None,
                Effect::SetAlarm(time) => assert!(time > now),
                Effect::Socket(peer, what) => self
                    .outbox
                    .push((self.sockets[&Object::Club(id.into())][peer], what)),
            }
        }
        self.knock_pushes.extend(orders.pushes);
        if !orders.bookings.is_empty() {
            self.call(Call::Bookings(id.into(), orders.bookings), now);
        }
    }

    fn book(&mut self, booking: &Booking, now: Millis) -> BookingAnswer {
        self.meter.calls += 1;
        let (code, random) = (booking.code.as_str(), self.dice().random());
        let (answer, orders) = self.room(code).room.book(booking, now, random);
        self.carry_out(code, orders, now);
        answer
    }

    fn gets_through(&mut self) -> bool {
        self.dice().random_range(0..100) >= self.call_loss
    }

    fn dice(&mut self) -> Xoshiro256PlusPlus {
        self.random += 1;
        Xoshiro256PlusPlus::seed_from_u64(self.random)
    }
}
