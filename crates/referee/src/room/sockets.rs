//! A room with its sockets, and what goes in and out.

use protocol::{
    Millis, Token,
    room::{Hello, Request, Role},
    table,
};
use serde::{Deserialize, Serialize};

use super::{news::Push, state::RoomState};
use crate::{Frame, Limits, Output, Peer};

pub struct Room {
    /// `None` while the code is unknown.
    pub record: Option<RoomState>,
    pub peers: Vec<Peer<Visitor>>,
    pub limits: Limits,
}

/// A socket's place in a room. What version 2 adds is absent from the sockets that version 1 left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visitor {
    pub(super) role: Role,
    pub(super) tab: u32,
    pub(super) reacted: Option<Millis>,
    /// Present if it began with `sit`.
    #[serde(default)]
    pub(super) token: Option<Token>,
    #[serde(default)]
    pub(super) is_hidden: bool,
    /// Who was there when it last had a snapshot.
    #[serde(default)]
    pub(super) told: Option<[bool; 2]>,
}

/// A request of any version.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Message {
    Room(Request),
    Table(table::Request),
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

#[derive(Debug, Default)]
pub struct Outcome {
    pub effects: Vec<Effect>,
    /// To be sent once the effects are done, so that they delay nothing.
    pub pushes: Vec<Push>,
    /// Whether a game has just had its first move.
    pub has_begun: bool,
}

impl Room {
    /// Whether the [`Gate`](crate::Gate) must be asked before this frame is handled. It is never
    /// asked about a seat's owner.
    pub fn needs_gate(&self, from: usize, frame: Frame<'_>) -> bool {
        self.peers[from].is_stranger()
            && hello_in(frame).is_some_and(|hello| !self.is_seated(&hello.token))
    }

    /// Whether a frame that needs the gate tries a code that no room has, or would make a room
    /// under one that is taken. Either answer tells a guesser something.
    pub fn is_wrong_code(&self, frame: Frame<'_>) -> bool {
        hello_in(frame).is_some_and(|hello| {
            hello.room.is_none() && hello.create.is_some() == self.record.is_some()
        })
    }

    /// Whether an [`Event::Alarm`] is overdue.
    pub fn has_expired(&self, now: Millis) -> bool {
        (self.record.as_ref()).is_some_and(|record| now >= record.expiry(&self.limits))
    }

    pub(super) fn is_seated(&self, token: &Token) -> bool {
        (self.record.as_ref()).is_some_and(|record| record.seat_of(token).is_some())
    }

    pub(super) fn visitors(&self) -> impl Iterator<Item = (usize, &Visitor)> {
        let peers = self.peers.iter().enumerate();
        peers.filter_map(|(peer, state)| Some((peer, state.place.as_ref()?)))
    }

    pub(super) fn peers_in(&self, role: Role) -> Vec<usize> {
        let visitors = self.visitors().filter(|(_, visitor)| visitor.role == role);
        visitors.map(|(peer, _)| peer).collect()
    }
}

fn hello_in(frame: Frame<'_>) -> Option<Hello> {
    match frame.parse() {
        Ok(
            Message::Room(Request::Hello(hello))
            | Message::Table(table::Request::Sit { hello, .. }),
        ) => Some(hello),
        _ => None,
    }
}
