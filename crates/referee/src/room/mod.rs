//! One room: who is behind each socket, and what each is told.

mod state;
mod stored;

use protocol::{
    ErrorCode, Millis, Refusal, Token, encode, is_invite_setup,
    room::{Hello, Kind, Reaction, Reply, Request, Role},
};
use rules::{Setup, Side};
use serde::{Deserialize, Serialize};

pub use state::RoomState;
pub use stored::RecordError;

use crate::{Frame, Limits, Output, Peer, peer::surplus_stranger};

/// The name that [`RoomState`] was released under.
pub type Record = RoomState;

/// A player's reactions that come closer together than this are dropped.
const REACTION_GAP: Millis = 1000;

pub struct Room {
    /// `None` while the code is unknown.
    pub record: Option<RoomState>,
    pub peers: Vec<Peer<Visitor>>,
    pub limits: Limits,
}

/// A socket's place in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visitor {
    role: Role,
    tab: u32,
    reacted: Option<Millis>,
}

#[derive(Clone, Debug)]
pub enum Event<'a> {
    /// A new peer has joined the list.
    Opened,
    /// `is_admitted` is the gate's answer if [`Room::needs_gate`], and otherwise ignored.
    Frame {
        from: usize,
        frame: Frame<'a>,
        is_admitted: bool,
    },
    /// This peer, which must still be in the list, has closed.
    Closed(usize),
    Alarm,
    /// The lobby wants a quick match here. Nothing is stored if the code is taken.
    Pair([Token; 2]),
}

/// Changes to storage always come before anything is sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Replace the stored record with this text, which [`RoomState::parse`] reads.
    Store(String),
    /// Delete all that is stored.
    Erase,
    /// Report [`Event::Alarm`] at this time.
    SetAlarm(Millis),
    Socket(usize, Output),
}

impl Room {
    /// Whether the [`Gate`](crate::Gate) must be asked before this frame is handled. It is never
    /// asked about a seat's owner.
    pub fn needs_gate(&self, from: usize, frame: Frame<'_>) -> bool {
        self.peers[from].is_stranger()
            && matches!(frame.parse(), Ok(Request::Hello(hello)) if !self.is_seated(&hello.token))
    }

    /// `random` names a new room, and picks who starts a quick match.
    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis, random: u64) -> Vec<Effect> {
        let before = self.record.clone();
        let is_alarm = matches!(event, Event::Alarm);
        let mut handling = Handling {
            room: self,
            now,
            random,
            outputs: Vec::new(),
            owed_snapshot: None,
        };
        handling.run(event);
        handling.conclude(before.as_ref(), is_alarm)
    }

    fn is_seated(&self, token: &Token) -> bool {
        (self.record.as_ref()).is_some_and(|record| record.seat_of(token).is_some())
    }

    fn visitors(&self) -> impl Iterator<Item = (usize, Visitor)> {
        let peers = self.peers.iter().enumerate();
        peers.filter_map(|(peer, state)| Some((peer, state.place?)))
    }

    fn peers_in(&self, role: Role) -> Vec<usize> {
        let visitors = self.visitors().filter(|(_, visitor)| visitor.role == role);
        visitors.map(|(peer, _)| peer).collect()
    }
}

/// The handling of one event.
struct Handling<'a> {
    room: &'a mut Room,
    now: Millis,
    random: u64,
    outputs: Vec<Effect>,
    /// The peer that gets a snapshot even if nothing changes.
    owed_snapshot: Option<usize>,
}

impl Handling<'_> {
    fn run(&mut self, event: Event<'_>) {
        self.notice_restart();
        if let Event::Frame { from, .. } = event {
            self.room.peers[from].hear(self.now);
        }
        self.look_at_clocks();
        match event {
            Event::Opened => {
                if let Some(peer) = surplus_stranger(&self.room.peers) {
                    self.dismiss(peer, ErrorCode::HelloFirst);
                }
            }
            Event::Frame { from, .. } if self.room.peers[from].is_closed => {}
            Event::Frame {
                from,
                frame,
                is_admitted,
            } => self.receive(from, frame, is_admitted),
            Event::Closed(peer) => self.room.peers[peer].close(),
            Event::Pair(tokens) if self.room.record.is_none() => self.pair(tokens),
            Event::Pair(_) | Event::Alarm => {}
        }
        self.look_at_clocks();
    }

    /// A restart takes every socket without a word, so the record still has a player connected.
    fn notice_restart(&mut self) {
        let has_player = (self.room.visitors()).any(|(_, visitor)| visitor.role != Role::Watcher);
        if let Some(record) = &mut self.room.record
            && record.is_anyone_present()
            && !has_player
        {
            record.renew_deadline(self.now);
        }
    }

    fn look_at_clocks(&mut self) {
        let (limits, now) = (self.room.limits, self.now);
        let present = Side::BOTH.map(|side| {
            self.room.visitors().any(|(peer, visitor)| {
                visitor.role == side.into() && !self.room.peers[peer].is_silent(&limits, now)
            })
        });
        if let Some(record) = &mut self.room.record {
            for side in Side::BOTH {
                record.set_present(side, present[side.index()], now);
            }
            record.call_off_if_unplayed(&limits, now);
        }
    }

    fn pair(&mut self, [mut south, mut north]: [Token; 2]) {
        if self.random % 2 == 1 {
            (south, north) = (north, south);
        }
        let mut record = RoomState::new(Kind::Quick, Setup::STANDARD, south, self.random, self.now);
        if record.admit(north) == Ok(Role::North) {
            self.room.record = Some(record);
        }
    }

    fn receive(&mut self, from: usize, frame: Frame<'_>, is_admitted: bool) {
        let peer = &mut self.room.peers[from];
        match (peer.read(frame, &self.room.limits, self.now), peer.place) {
            (Err(code), _) if peer.survives(code) => self.output(from, Output::error(code)),
            (Err(code), _) => self.dismiss(from, code),
            (Ok(Request::Hello(hello)), _) => {
                if let Err(code) = self.greet(from, hello, is_admitted) {
                    self.dismiss(from, code);
                }
            }
            (Ok(_), None) => self.dismiss(from, ErrorCode::HelloFirst),
            (Ok(request), Some(visitor)) => {
                if let Err(code) = self.obey(from, visitor.role, &request) {
                    let mut refusal = Refusal::from(code);
                    if let Request::Move(sent) = request {
                        refusal.refused = Some(sent);
                    }
                    self.output(from, Output::Send(encode(&Reply::Error(refusal))));
                }
            }
        }
    }

    fn greet(&mut self, from: usize, hello: Hello, is_admitted: bool) -> Result<(), ErrorCode> {
        let earlier = self.room.peers[from].place;
        self.owed_snapshot = Some(from);
        if earlier.is_some_and(|visitor| visitor.role != Role::Watcher) {
            return Ok(());
        }
        let is_seated = self.room.is_seated(&hello.token);
        if earlier.is_none() && !is_seated && !is_admitted {
            return Err(ErrorCode::RateLimited);
        }
        let id = self.room.record.as_ref().map(|record| &record.id);
        if hello.room.is_some() && hello.room.as_ref() != id {
            return Err(ErrorCode::UnknownCode);
        }
        if let Some(setup) = hello.create.filter(|_| !is_seated) {
            if id.is_some() {
                return Err(ErrorCode::CodeTaken);
            }
            if !is_invite_setup(&setup.0) {
                return Err(ErrorCode::BadSetup);
            }
            let host = hello.token.clone();
            let record = RoomState::new(Kind::Invite, setup.0, host, self.random, self.now);
            self.room.record = Some(record);
        }
        let record = self.room.record.as_mut().ok_or(ErrorCode::UnknownCode)?;
        if self.room.peers[from].version < record.needed_version() {
            return Err(ErrorCode::TooOld);
        }
        let (role, tab) = (record.admit(hello.token)?, hello.tab);
        self.make_way(from, role, tab)?;
        let reacted = None;
        self.room.peers[from].place = Some(Visitor { role, tab, reacted });
        Ok(())
    }

    /// Closes the sockets that `newcomer` replaces. The newest socket always owns a seat.
    fn make_way(&mut self, newcomer: usize, role: Role, tab: u32) -> Result<(), ErrorCode> {
        let limits = self.room.limits;
        let mut others = self.room.peers_in(role);
        others.retain(|&peer| peer != newcomer);
        let mut watchers = 0;
        for peer in others {
            let state = &self.room.peers[peer];
            let is_same_tab = state.place.is_some_and(|visitor| visitor.tab == tab);
            if is_same_tab || (role == Role::Watcher && state.is_silent(&limits, self.now)) {
                self.close(peer);
            } else if role == Role::Watcher {
                watchers += 1;
            } else {
                self.dismiss(peer, ErrorCode::TakenOver);
            }
        }
        if role == Role::Watcher && watchers >= limits.watchers {
            return Err(ErrorCode::RoomFull);
        }
        Ok(())
    }

    fn obey(&mut self, from: usize, role: Role, request: &Request) -> Result<(), ErrorCode> {
        let side = role.side().ok_or(ErrorCode::NotAllowed);
        if !matches!(request, Request::React { .. }) {
            self.owed_snapshot = Some(from);
        }
        let (limits, now) = (self.room.limits, self.now);
        let record = self.room.record.as_mut().ok_or(ErrorCode::UnknownCode)?;
        match *request {
            Request::Hello(_) | Request::Check {} => {}
            Request::Move(sent) => record.play(side?, sent, now)?,
            Request::Resign { game } => record.resign(side?, game)?,
            Request::Claim { game } => record.claim(side?, game, &limits, now)?,
            Request::Rematch { game } => record.ask_rematch(side?, game, now)?,
            Request::FreeSeat { guest } => {
                record.free_seat(side?, guest)?;
                for peer in self.room.peers_in(Role::North) {
                    self.dismiss(peer, ErrorCode::SeatFreed);
                }
            }
            Request::React { reaction } => self.react(from, side?, reaction),
        }
        Ok(())
    }

    fn react(&mut self, peer: usize, from: Side, reaction: Reaction) {
        let Some(visitor) = &mut self.room.peers[peer].place else {
            return;
        };
        if visitor
            .reacted
            .is_none_or(|time| self.now >= time + REACTION_GAP)
        {
            visitor.reacted = Some(self.now);
            let text = encode(&Reply::Reaction { from, reaction });
            let send = |(peer, _)| Effect::Socket(peer, Output::Send(text.clone()));
            self.outputs.extend(self.room.visitors().map(send));
        }
    }

    /// Stores any change, minds the room's expiry, and only then tells everyone.
    fn conclude(mut self, before: Option<&RoomState>, is_alarm: bool) -> Vec<Effect> {
        let (limits, now) = (self.room.limits, self.now);
        let Some(record) = &mut self.room.record else {
            return self.outputs;
        };
        let mut effects = Vec::new();
        let is_changed = before != Some(record) || (is_alarm && record.is_anyone_present());
        if is_changed {
            record.revision += 1;
            record.visited = now;
            effects.push(Effect::Store(record.to_text()));
        }
        if is_alarm && now >= record.expiry(&limits) {
            return self.erase();
        }
        // Setting an alarm costs as much as storing a move, so it is moved only when it goes off.
        if is_alarm || before.is_none() {
            let time = record.expiry(&limits).min(now + limits.played_life);
            effects.push(Effect::SetAlarm(time));
        }
        effects.append(&mut self.outputs);
        for (peer, visitor) in self.room.visitors() {
            if let Some(record) = &self.room.record
                && (is_changed || self.owed_snapshot == Some(peer))
            {
                let state = Reply::State(record.snapshot(visitor.role, &limits, now));
                effects.push(Effect::Socket(peer, Output::Send(encode(&state))));
            }
        }
        effects
    }

    fn erase(mut self) -> Vec<Effect> {
        self.room.record = None;
        self.outputs = vec![Effect::Erase];
        for peer in 0..self.room.peers.len() {
            if !self.room.peers[peer].is_closed {
                self.dismiss(peer, ErrorCode::UnknownCode);
            }
        }
        self.outputs
    }

    fn dismiss(&mut self, peer: usize, code: ErrorCode) {
        self.output(peer, Output::error(code));
        self.close(peer);
    }

    fn close(&mut self, peer: usize) {
        self.room.peers[peer].close();
        self.output(peer, Output::Close);
    }

    fn output(&mut self, peer: usize, output: Output) {
        self.outputs.push(Effect::Socket(peer, output));
    }
}
