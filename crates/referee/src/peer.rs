//! What rooms, inboxes and the lobby do alike with a socket.

use std::ops::RangeInclusive;

use protocol::{
    ErrorCode, MAX_MESSAGE_BYTES, Millis, VERSION, decode, encode, room::Reply, version,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Limits;

const BUDGET_PERIOD: Millis = 10_000;

/// The most sockets that may be open without having said who they are.
const MAX_STRANGERS: usize = 256;

/// The state that travels with one socket. `Place` is what a room or the lobby makes of it.
///
/// A deploy hands the sockets of the old code to the new, so this is a released format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Peer<Place> {
    /// The protocol that its client speaks.
    pub(crate) version: u32,
    /// `None` until it has said who it is, and again once it is closed.
    pub(crate) place: Option<Place>,
    /// A socket can stay listed, and even deliver messages, after it is closed.
    pub(crate) is_closed: bool,
    pub(crate) heard: Millis,
    budget_since: Millis,
    messages: u64,
}

/// One incoming WebSocket message.
#[derive(Clone, Copy, Debug)]
pub enum Frame<'a> {
    Text(&'a str),
    Binary,
}

/// Something to do to a socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Send(String),
    Close,
}

impl Output {
    /// An error message, which reads the same from a room and from the lobby.
    pub fn error(code: ErrorCode) -> Output {
        Output::Send(encode(&Reply::Error(code.into())))
    }
}

impl<Place> Peer<Place> {
    /// A socket that this build's client has just opened.
    pub fn new(now: Millis) -> Peer<Place> {
        Peer::speaking(VERSION, now)
    }

    /// A socket that has just opened, and asked for this version of the protocol.
    pub fn speaking(version: u32, now: Millis) -> Peer<Place> {
        Peer {
            version,
            place: None,
            is_closed: false,
            heard: now,
            budget_since: now,
            messages: 0,
        }
    }

    /// Notes a sign of life, such as a ping that the platform answered.
    pub fn hear(&mut self, time: Millis) {
        self.heard = self.heard.max(time);
    }

    /// Whether it is open and has yet to say who it is.
    pub fn is_stranger(&self) -> bool {
        self.place.is_none() && !self.is_closed
    }

    pub(crate) fn is_silent(&self, limits: &Limits, now: Millis) -> bool {
        now.saturating_sub(self.heard) >= limits.silence
    }

    /// Charges a frame to the socket's budget, and reads it.
    pub(crate) fn read<Request: DeserializeOwned>(
        &mut self,
        frame: Frame<'_>,
        served: RangeInclusive<u32>,
        limits: &Limits,
        now: Millis,
    ) -> Result<Request, ErrorCode> {
        // The Worker has checked, but around a deploy it runs another release than the object.
        version::admit(self.version, served)?;
        self.hear(now);
        if now.abs_diff(self.budget_since) >= BUDGET_PERIOD {
            (self.budget_since, self.messages) = (now, 0);
        }
        self.messages += 1;
        if self.messages > limits.messages_per_10_seconds {
            return Err(ErrorCode::Flood);
        }
        frame.parse()
    }

    /// Whether the socket may stay after a frame that [`Peer::read`] refused with `code`.
    pub(crate) fn survives(&self, code: ErrorCode) -> bool {
        code == ErrorCode::BadMessage && self.place.is_some()
    }

    pub(crate) fn close(&mut self) {
        self.place = None;
        self.is_closed = true;
    }
}

impl Frame<'_> {
    pub(crate) fn parse<Request: DeserializeOwned>(self) -> Result<Request, ErrorCode> {
        match self {
            Frame::Binary => Err(ErrorCode::Binary),
            Frame::Text(text) if text.len() > MAX_MESSAGE_BYTES => Err(ErrorCode::TooLarge),
            Frame::Text(text) => decode(text).ok_or(ErrorCode::BadMessage),
        }
    }
}

/// The stranger to close, if there are too many. It is the oldest, so a newcomer always gets in.
pub(crate) fn surplus_stranger<Place>(peers: &[Peer<Place>]) -> Option<usize> {
    let strangers = (0..peers.len()).filter(|&peer| peers[peer].is_stranger());
    if strangers.clone().count() <= MAX_STRANGERS {
        return None;
    }
    strangers.min_by_key(|&peer| peers[peer].budget_since)
}
