//! A club with its sockets, and what goes in and out.

use protocol::{
    ClubCode, ClubName, Millis, Name, Token,
    club::{Admission, MemberId, Request, Stance, Ticket},
    sync::Subscription,
};
use serde::{Deserialize, Serialize};

use super::state::ClubState;
use crate::{
    Frame, Limits, Peer,
    calls::{Booking, BookingAnswer, Report},
    room::Effect,
};

pub struct Club {
    /// `None` while the code is unknown.
    pub record: Option<ClubState>,
    /// When its alarm is set to go off.
    pub alarm: Option<Millis>,
    /// The numbers of the tables whose bookings are on their way. It is kept in memory, and lost with the calls.
    pub calling: Vec<u32>,
    pub peers: Vec<Peer<Visitor>>,
    pub limits: Limits,
}

/// A socket's place in a club.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visitor {
    pub(super) token: Token,
    pub(super) stance: Stance,
    /// When the stance last changed.
    pub(super) since: Millis,
    /// A hash of each part as the socket was last told it.
    pub(super) told: Vec<u32>,
}

#[derive(Clone, Debug)]
pub enum Event<'a> {
    /// A new peer has joined the list.
    Opened,
    /// `is_admitted` is the gate's answer if [`Club::needs_gate`], and otherwise ignored. `site` is the origin that the socket came to.
    Frame {
        from: usize,
        frame: Frame<'a>,
        is_admitted: bool,
        site: &'a str,
    },
    /// This peer, which must still be in the list, has closed.
    Closed(usize),
    Alarm,
    /// A room has called. Answer it once the effects are done.
    Report(Report),
    /// Each of one event's [`Orders::bookings`], with its room's answer unless the call failed.
    Booked(Vec<(Booking, Option<BookingAnswer>)>),
}

/// All that the host is to do after an event.
#[derive(Debug, Default)]
pub struct Orders {
    pub effects: Vec<Effect>,
    /// To be sent to their rooms once the effects are done. [`Event::Booked`] must follow.
    pub bookings: Vec<Booking>,
    pub pushes: Vec<KnockPush>,
}

/// Tells an organiser that someone waits to be let in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnockPush {
    pub to: Subscription,
    pub code: ClubCode,
    pub club: ClubName,
    pub newcomer: Name,
}

impl Club {
    /// A club whose code is unknown, with no sockets.
    pub fn empty(limits: Limits) -> Club {
        Club {
            record: None,
            alarm: None,
            calling: Vec::new(),
            peers: Vec::new(),
            limits,
        }
    }

    /// Whether the [`Gate`](crate::Gate) must be asked before this frame is handled. It is never
    /// asked about anyone whom the club knows, so a class behind one address can always come back.
    pub fn needs_gate(&self, from: usize, frame: Frame<'_>) -> bool {
        self.peers[from].is_stranger()
            && ticket_in(frame).is_some_and(|ticket| !self.knows(&ticket))
    }

    /// Whether the answer to a frame that needs the gate tells a guesser something.
    pub fn is_wrong_code(&self, frame: Frame<'_>) -> bool {
        ticket_in(frame).is_some_and(|ticket| match &self.record {
            Some(record) => ticket.create.is_some() || ticket.code != record.code,
            None => ticket.create.is_none(),
        })
    }

    pub(super) fn knows(&self, ticket: &Ticket) -> bool {
        let others = [&ticket.formers, &ticket.leavers, &ticket.lenders];
        let mut tokens = others.into_iter().flatten().chain([&ticket.token]);
        let has_place = |record: &ClubState, token| {
            matches!(
                record.admission(token),
                Admission::Member(_) | Admission::Waiting
            )
        };
        (self.record.as_ref()).is_some_and(|record| tokens.any(|token| has_place(record, token)))
    }

    /// Each member's socket that has been heard from lately.
    pub(super) fn attendance(&self, now: Millis) -> Vec<(MemberId, &Visitor)> {
        let heard = self
            .peers
            .iter()
            .filter(|peer| !peer.is_silent(&self.limits, now));
        heard
            .filter_map(|peer| {
                let visitor = peer.place.as_ref()?;
                Some((self.record.as_ref()?.holder(&visitor.token)?.id, visitor))
            })
            .collect()
    }

    /// The members with a socket whose stance is like this, in the order of their numbers.
    pub(super) fn members_who(
        &self,
        now: Millis,
        is_like: impl Fn(Stance) -> bool,
    ) -> Vec<MemberId> {
        let alike =
            (self.attendance(now).into_iter()).filter(|(_, visitor)| is_like(visitor.stance));
        let mut members: Vec<_> = alike.map(|(id, _)| id).collect();
        members.sort_unstable();
        members.dedup();
        members
    }

    /// The members who wait for an opponent, and since when. The longest wait comes first.
    pub(super) fn seekers(&self, now: Millis) -> Vec<(Millis, MemberId)> {
        let mut seekers: Vec<(Millis, MemberId)> = Vec::new();
        for (id, visitor) in self.attendance(now) {
            let member = self.record.as_ref().and_then(|record| record.member(id));
            let Stance { focus, seeks_after } = visitor.stance;
            if focus.is_in_sight()
                && seeks_after == member.map(|member| member.last_table)
                && seekers.iter().all(|&(_, other)| other != id)
            {
                seekers.push((visitor.since, id));
            }
        }
        seekers.sort_unstable();
        seekers
    }
}

fn ticket_in(frame: Frame<'_>) -> Option<Ticket> {
    match frame.parse() {
        Ok(Request::Enter { ticket, .. }) => Some(ticket),
        _ => None,
    }
}
