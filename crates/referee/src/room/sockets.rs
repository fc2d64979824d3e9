//! A room with its sockets, and what goes in and out.

use protocol::{
    Ending, Millis, Name, RoomCode, Token,
    inbox::{Change, InboxId},
    room::{Attention, Hello, Request, Role},
    sync::Subscription,
};
use rules::Side;
use serde::{Deserialize, Serialize};

use super::state::{Alert, RoomState};
use crate::{
    Frame, Limits, Output, Peer,
    calls::{Progress, Report},
};

pub struct Room {
    /// `None` while the code is unknown.
    pub record: Option<RoomState>,
    /// When its alarm is set to go off.
    pub alarm: Option<Millis>,
    pub peers: Vec<Peer<Visitor>>,
    pub limits: Limits,
}

/// A socket's place in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visitor {
    pub(super) role: Role,
    pub(super) tab: u32,
    pub(super) token: Token,
    pub(super) reacted: Option<Millis>,
    pub(super) is_hidden: bool,
    #[serde(default)]
    pub(super) is_listening: bool,
    /// Who was there when it last had a snapshot.
    pub(super) told: Option<[bool; 2]>,
    /// The last revision that its page has said it showed.
    #[serde(default)]
    pub(super) shown: u32,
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
    /// The time of [`Orders::timer`] has come.
    Timer,
    /// The lobby wants a quick match here. Nothing is stored if the code is taken.
    Pair([Token; 2]),
    /// The push service has not taken this push.
    Undelivered(Push, Delivery),
    /// The club has stored an [`Orders::report`] that went this far.
    Reported(Progress),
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

/// All that the host is to do after an event.
#[derive(Debug, Default)]
pub struct Orders {
    pub effects: Vec<Effect>,
    /// To be sent once the effects are done, so that they delay nothing.
    pub pushes: Vec<Push>,
    /// To be told likewise.
    pub inboxes: Vec<(InboxId, Change)>,
    /// To be sent to the room's club likewise, unless one is on its way. It comes with every event until it is answered.
    pub report: Option<Report>,
    /// When to report [`Event::Timer`], in place of any earlier request. It is seconds away and nearly
    /// always cancelled, so it is kept in memory: an alarm would cost a write for every turn.
    pub timer: Option<Millis>,
    /// Whether a game has just had its first move.
    pub has_begun: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Push {
    pub to: Subscription,
    pub alert: Alert,
    /// `None` for a stranger.
    pub friend: Option<Name>,
    /// `None` in a room whose players have sent no profile since it began to keep its code.
    pub room: Option<RoomCode>,
    pub side: Side,
    /// How the game ended, if it has.
    pub ending: Option<Ending>,
    /// How many earlier tries have failed.
    pub failures: u32,
}

/// Why a push service did not take a push.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// It no longer knows the address.
    Gone,
    /// It is busy or out of order, and asks for at least this much patience.
    Later(Millis),
}

impl Visitor {
    pub(super) fn attention(&self) -> Attention {
        Attention::new(!self.is_hidden, self.is_listening)
    }
}

impl Room {
    /// A room whose code is unknown, with no sockets.
    pub fn empty(limits: Limits) -> Room {
        Room {
            record: None,
            alarm: None,
            peers: Vec::new(),
            limits,
        }
    }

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

    /// Where the eyes are behind each of a player's sockets that has been heard from lately.
    pub(super) fn attention_of(&self, side: Side, now: Millis) -> impl Iterator<Item = Attention> {
        let is_heard = move |&(peer, visitor): &(usize, &Visitor)| {
            visitor.role == side.into() && !self.peers[peer].is_silent(&self.limits, now)
        };
        self.visitors()
            .filter(is_heard)
            .map(|(_, visitor)| visitor.attention())
    }

    /// The last revision that any of a player's open pages has shown.
    pub(super) fn shown_to(&self, side: Side) -> u32 {
        let own = self
            .visitors()
            .filter(|(_, visitor)| visitor.role == side.into());
        own.map(|(_, visitor)| visitor.shown).max().unwrap_or(0)
    }
}

fn hello_in(frame: Frame<'_>) -> Option<Hello> {
    match frame.parse() {
        Ok(Request::Sit(arrival)) => Some(arrival.hello),
        _ => None,
    }
}
