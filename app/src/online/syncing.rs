//! When to ask the server about the tables that have no socket.

use protocol::{
    Millis, RoomCode, decode, encode,
    sync::{self, Answer, MAX_SEATS, Profile},
};

use super::{events::Effect, line::Context, seat::HeldSeat};

/// Coming back to the page sooner than this asks nothing.
const FRESH_FOR: Millis = 10_000;
/// For a name to be typed to its end.
const TYPING: Millis = 800;
const TIMEOUT: Millis = 20_000;
const RETRY: Millis = 15_000;
/// While the page is seen and a friend may be about to move.
const POLL: Millis = 120_000;

#[derive(Default)]
pub struct Syncing {
    due: Option<Millis>,
    asked_at: Option<Millis>,
    /// Whether rooms that have a socket must be told too.
    is_dirty: bool,
    number: u32,
    /// The seats of the request that is under way.
    awaited: Option<Vec<RoomCode>>,
}

impl Syncing {
    pub fn soon(&mut self, now: Millis) {
        self.due = Some(now);
    }

    pub fn unless_fresh(&mut self, now: Millis) {
        if self
            .asked_at
            .is_none_or(|time| now.abs_diff(time) >= FRESH_FOR)
        {
            self.soon(now);
        }
    }

    /// The player's profile has changed.
    pub fn tell_all(&mut self, now: Millis) {
        (self.due, self.is_dirty) = (Some(now + TYPING), true);
    }

    /// A page that has been hidden may never run again.
    pub fn stop_waiting_for_typing(&mut self, now: Millis) {
        if self.is_dirty {
            self.soon(now);
        }
    }

    pub fn wake_at(&self) -> Option<Millis> {
        match self.awaited {
            Some(_) => self.asked_at.map(|time| time + TIMEOUT),
            None => self.due,
        }
    }

    pub fn ask_if_due(
        &mut self,
        seats: &[HeldSeat],
        profile: &Profile,
        is_hidden: bool,
        context: &mut Context,
    ) {
        let now = context.now;
        if self.wake_at().is_some_and(|time| time <= now) {
            self.due = None;
            let mut asked: Vec<_> = seats
                .iter()
                .filter(|seat| seat.needs_sync(self.is_dirty))
                .collect();
            asked.sort_unstable_by_key(|seat| {
                std::cmp::Reverse((seat.saved.is_removed, seat.saved.at))
            });
            asked.truncate(MAX_SEATS);
            self.awaited =
                (!asked.is_empty()).then(|| asked.iter().map(|seat| seat.code()).collect());
            if self.awaited.is_some() {
                (self.number, self.asked_at) = (self.number + 1, Some(now));
                let seats = asked.iter().map(|seat| seat.query()).collect();
                let body = encode(&sync::Request {
                    profile: profile.clone(),
                    seats,
                });
                context.effects.push(Effect::Sync(self.number, body));
            }
        }
        let is_idle = self.due.is_none() && self.awaited.is_none();
        if is_idle && !is_hidden && seats.iter().any(|seat| seat.may_change_soon(now)) {
            self.due = Some(now + POLL);
        }
    }

    pub fn hear(
        &mut self,
        number: u32,
        body: Option<&str>,
        seats: &mut [HeldSeat],
        context: &mut Context,
    ) {
        let Some(codes) = self.awaited.take_if(|_| number == self.number) else {
            return;
        };
        let answers: Option<Vec<Answer>> = body.and_then(decode);
        // A change made meanwhile has set `due`.
        self.is_dirty &= answers.is_none() || self.due.is_some();
        for (code, answer) in codes.into_iter().zip(answers.into_iter().flatten()) {
            if let Some(seat) = seats.iter_mut().find(|seat| seat.code() == code) {
                seat.hear(answer, context);
            }
        }
        if self.is_dirty || seats.iter().any(HeldSeat::owes_its_room) {
            self.due.get_or_insert(context.now + RETRY);
        }
    }
}
