//! Keeps one socket alive: timeouts, heartbeats, probes and backoff.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Connection, Effect, Event};
use crate::{ErrorCode, Millis, PING, PONG};

/// With [`BEAT_TIMEOUT`] and a reconnection, this stays under 30 seconds.
const MAX_HEARTBEAT: Millis = 20_000;
const MIN_HEARTBEAT: Millis = 250;
const BEAT_TIMEOUT: Millis = 5_000;
/// For an answer that a player is waiting on. It leaves half of 3 seconds for reconnecting.
const PROBE_TIMEOUT: Millis = 1_500;
/// For opening a socket and getting the first answer on it.
const OPEN_TIMEOUT: Millis = 10_000;
/// How long attempts stay frequent after a prompt. A network is often announced before it works.
const HURRY: Millis = 3_000;
const FIRST_BACKOFF: Millis = 400;
const MAX_BACKOFF: Millis = 8_000;
/// One heartbeat in this many asks the server itself, in case something was missed.
const BEATS_PER_CHECK: u32 = 4;

pub(super) struct Link {
    pub path: String,
    pub effects: Vec<Effect>,
    state: State,
    /// When the present state runs out.
    due: Millis,
    sent_at: Millis,
    heartbeat: Millis,
    /// No wait is longer than this.
    longest_wait: Millis,
    beats: u32,
    /// Sockets lost since the server last answered.
    losses: u32,
    was_connected: bool,
    hurried_until: Millis,
    /// Only a pong will do as an answer: anything else may have been waiting since before a sleep.
    needs_pong: bool,
    /// The last two round trips.
    trips: [Millis; 2],
    random: Xoshiro256PlusPlus,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// No socket until the next attempt.
    Resting,
    Opening,
    /// Open, but the first message has no answer yet.
    Greeting,
    Idle,
    /// Something was sent, and its answer is due.
    Awaiting,
    Stopped(ErrorCode),
    /// No longer needed.
    Done,
}

/// What an event leaves for the link's owner to do.
pub(super) enum Cue<'a> {
    Nothing,
    /// Send the first message.
    Greet,
    Read(&'a str),
    /// Call [`Link::beat`].
    Beat,
    /// Ask for the server's state, as the page may have missed something.
    Refresh,
    /// Call [`Link::answered`], unless more than a ping is outstanding.
    Pong,
}

impl Link {
    pub fn new(path: String, seed: u64) -> Link {
        Link {
            path,
            effects: Vec::new(),
            state: State::Resting,
            due: 0,
            sent_at: 0,
            heartbeat: MAX_HEARTBEAT,
            longest_wait: MAX_HEARTBEAT,
            beats: 0,
            losses: 0,
            was_connected: false,
            hurried_until: 0,
            needs_pong: false,
            trips: [0; 2],
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// For a socket on which no game waits, so that a dead one can be noticed later.
    pub fn with_slow_heartbeat(self, heartbeat: Millis) -> Link {
        Link {
            heartbeat,
            longest_wait: heartbeat,
            ..self
        }
    }

    /// Has a link that was finished open a socket at its next tick.
    pub fn restart(&mut self) {
        (self.state, self.due, self.losses, self.was_connected) = (State::Resting, 0, 0, false);
    }

    pub fn connection(&self) -> Connection {
        match self.state {
            State::Stopped(code) => Connection::Stopped(code),
            State::Idle | State::Awaiting | State::Done => Connection::Connected,
            _ if self.losses > 1 + u32::from(self.was_connected) => Connection::Unreachable,
            _ if self.was_connected => Connection::Reconnecting,
            _ => Connection::Connecting,
        }
    }

    /// Whether the first message has been sent on the present socket.
    pub fn is_open(&self) -> bool {
        self.is_connected() || self.state == State::Greeting
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.state, State::Idle | State::Awaiting)
    }

    pub fn handle<'a>(&mut self, event: Event<'a>, now: Millis) -> Cue<'a> {
        // The clock must have been set back.
        if self.due > now.saturating_add(self.longest_wait) {
            (self.due, self.hurried_until) = (now, 0);
        }
        if matches!(event, Event::Resumed | Event::Retry) {
            self.hurried_until = now + HURRY;
        }
        match (event, self.state) {
            (Event::Retry, State::Stopped(_)) => self.open(now),
            (_, State::Stopped(_) | State::Done) => {}
            (Event::Tick, _) if now < self.due => {}
            (Event::Tick | Event::Resumed | Event::Retry, State::Resting) => self.open(now),
            (_, State::Resting) => {}
            (Event::Tick, State::Idle) => return Cue::Beat,
            (Event::Tick | Event::Closed, _) => self.lose(now),
            (Event::Resumed | Event::Retry, State::Idle | State::Awaiting) => {
                self.needs_pong = true;
                self.ask(PING.to_owned(), now);
                return Cue::Refresh;
            }
            // The attempt may belong to a network that is gone.
            (Event::Resumed | Event::Retry, _) => self.due = self.due.min(now + self.patience()),
            (Event::Opened, State::Opening) => {
                self.state = State::Greeting;
                return Cue::Greet;
            }
            (Event::Opened, _) => {}
            (Event::Received(PONG), State::Idle | State::Awaiting) => {
                self.needs_pong = false;
                return Cue::Pong;
            }
            (Event::Received(text), _) => return Cue::Read(text),
        }
        Cue::Nothing
    }

    /// Sends something that needs no answer.
    pub fn tell(&mut self, text: String) {
        self.effects.push(Effect::Send(text));
    }

    /// Sends something, and gives the socket up unless [`Link::answered`] follows soon.
    pub fn ask(&mut self, text: String, now: Millis) {
        self.tell(text);
        self.sent_at = now;
        if self.is_connected() {
            let deadline = now + self.patience();
            self.due = match self.state {
                State::Awaiting => self.due.min(deadline),
                _ => deadline,
            };
            self.state = State::Awaiting;
        }
    }

    /// Sends a heartbeat: `check` if it `is_needed` or its turn has come, else a ping.
    pub fn beat(&mut self, check: String, is_needed: bool, now: Millis) {
        self.beats = self.beats.wrapping_add(1);
        let is_check = is_needed || self.beats.is_multiple_of(BEATS_PER_CHECK);
        self.ask(if is_check { check } else { PING.to_owned() }, now);
        self.due = now + BEAT_TIMEOUT.max(self.patience());
    }

    /// The server has answered all that was asked.
    pub fn answered(&mut self, now: Millis) {
        if matches!(self.state, State::Greeting | State::Awaiting) && !self.needs_pong {
            self.trips = [self.trips[1], now.saturating_sub(self.sent_at)];
            self.state = State::Idle;
            self.due = self.sent_at + self.heartbeat;
            self.losses = 0;
            self.was_connected = true;
        }
    }

    pub fn set_heartbeat(&mut self, heartbeat: Millis) {
        self.heartbeat = heartbeat.clamp(MIN_HEARTBEAT, MAX_HEARTBEAT);
    }

    /// Closes the socket, and opens another after a wait that grows with each loss.
    pub fn lose(&mut self, now: Millis) {
        self.effects.push(Effect::Close);
        let doublings = if now < self.hurried_until {
            0
        } else {
            self.losses.min(8)
        };
        let ceiling = (FIRST_BACKOFF << doublings).min(MAX_BACKOFF);
        self.state = State::Resting;
        self.losses = self.losses.saturating_add(1);
        self.due = now + ceiling / 2 + self.random() % (ceiling / 2);
    }

    pub fn stop(&mut self, code: ErrorCode) {
        self.effects.push(Effect::Close);
        self.state = State::Stopped(code);
        self.losses = 0;
    }

    pub fn finish(&mut self) {
        self.effects.push(Effect::Close);
        self.state = State::Done;
    }

    /// The effects so far, and a wake-up for the link's next deadline or for `also`.
    pub fn flush(&mut self, also: Option<Millis>) -> Vec<Effect> {
        if !matches!(self.state, State::Stopped(_) | State::Done) {
            let time = also.map_or(self.due, |also| also.min(self.due));
            self.effects.push(Effect::WakeAt(time));
        }
        std::mem::take(&mut self.effects)
    }

    /// Not for secrets.
    pub fn random(&mut self) -> u64 {
        self.random.next_u64()
    }

    fn open(&mut self, now: Millis) {
        self.effects.push(Effect::Open(self.path.clone()));
        self.state = State::Opening;
        self.due = now + OPEN_TIMEOUT;
        self.needs_pong = false;
    }

    /// A network that was slow twice running gets longer, or every move would cost a reconnection.
    fn patience(&self) -> Millis {
        let trip = self.trips[0].min(self.trips[1]);
        trip.saturating_mul(2).clamp(PROBE_TIMEOUT, OPEN_TIMEOUT)
    }
}
