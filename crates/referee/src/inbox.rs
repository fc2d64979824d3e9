//! One player's inbox. Their rooms tell it of changes, and it tells their open pages. It remembers each
//! room's last change, so that a page that opens asks only the rooms that have news.

use protocol::{
    ErrorCode, Millis, encode,
    inbox::{Change, Reply, Request},
    quota, version,
};
use serde::{Deserialize, Serialize};

use crate::{Frame, Limits, Output, Peer};

/// The rooms that changed last. A page asks every room now and then, so one that falls off is not lost.
const MAX_ROOMS: usize = 1000;
/// Far more than one browser's tabs. Past it the socket that was heard from longest ago is closed.
const MAX_SOCKETS: usize = 32;

pub struct Inbox {
    pub record: InboxRecord,
    pub peers: Vec<Peer<Listener>>,
    pub limits: Limits,
}

/// What an inbox stores, as JSON. Losing it would delay news, and lose none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InboxRecord {
    changes: Vec<Change>,
    changed_at: Millis,
}

/// A socket that has asked to be told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listener {}

#[derive(Clone, Debug)]
pub enum Event<'a> {
    /// A new peer has joined the list.
    Opened,
    Frame {
        from: usize,
        frame: Frame<'a>,
    },
    Changed(Change),
    Alarm,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Replace the stored record with this text.
    Store(String),
    Erase,
    SetAlarm(Millis),
    Socket(usize, Output),
}

impl Inbox {
    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis) -> Vec<Effect> {
        match event {
            Event::Opened => {
                let open = (0..self.peers.len()).filter(|&peer| !self.peers[peer].is_closed);
                let is_crowded = open.clone().count() > MAX_SOCKETS;
                let stalest = open
                    .min_by_key(|&peer| self.peers[peer].heard)
                    .filter(|_| is_crowded);
                stalest.map_or_else(Vec::new, |peer| self.dismiss(peer, ErrorCode::RoomFull))
            }
            Event::Frame { from, .. } if self.peers[from].is_closed => Vec::new(),
            Event::Frame { from, frame } => {
                match self.peers[from].read(frame, version::ROOM, &self.limits, now) {
                    Ok(Request::Listen {}) => {
                        self.peers[from].place = Some(Listener {});
                        vec![tell(from, self.record.changes.clone())]
                    }
                    Err(code) if self.peers[from].survives(code) => {
                        vec![Effect::Socket(from, Output::error(code))]
                    }
                    Err(code) => self.dismiss(from, code),
                }
            }
            Event::Changed(change) => self.note(change, now),
            Event::Alarm if now < self.expiry() => vec![self.alarm(now)],
            Event::Alarm => {
                self.record = InboxRecord::default();
                vec![Effect::Erase]
            }
        }
    }

    fn note(&mut self, (room, revision): Change, now: Millis) -> Vec<Effect> {
        let (changes, is_new) = (&mut self.record.changes, self.record.changed_at == 0);
        // Calls from a room can overtake each other.
        let earlier = changes
            .extract_if(.., |(known, _)| *known == room)
            .map(|(_, revision)| revision);
        let change = (room.clone(), earlier.fold(revision, u32::max));
        changes.push(change.clone());
        if changes.len() > MAX_ROOMS {
            changes.remove(0);
        }
        self.record.changed_at = now;
        let mut effects = vec![Effect::Store(encode(&self.record))];
        effects.extend(is_new.then(|| self.alarm(now)));
        let listeners = (0..self.peers.len()).filter(|&peer| self.peers[peer].place.is_some());
        effects.extend(listeners.map(|peer| tell(peer, vec![change.clone()])));
        effects
    }

    fn expiry(&self) -> Millis {
        self.record.changed_at + self.limits.table_life
    }

    fn alarm(&self, now: Millis) -> Effect {
        Effect::SetAlarm(quota::alarm_time(self.expiry(), now))
    }

    fn dismiss(&mut self, peer: usize, code: ErrorCode) -> Vec<Effect> {
        self.peers[peer].close();
        [Output::error(code), Output::Close]
            .map(|output| Effect::Socket(peer, output))
            .into()
    }
}

fn tell(peer: usize, rooms: Vec<Change>) -> Effect {
    Effect::Socket(peer, Output::Send(encode(&Reply::Changed { rooms })))
}
