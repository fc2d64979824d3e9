use std::rc::Rc;

use super::{
    Connection, Effect, Event, Notice,
    link::{Cue, Link},
};
use crate::{
    ClubCode, ErrorCode, MAX_MESSAGE_BYTES, Millis,
    club::{self, Admission, Focus, Own, Part, Reply, Request, Stance, Ticket, View},
    decode, encode, newest_batch,
};

/// Under half of the silence after which a club takes a member for gone.
const HEARTBEAT: Millis = 15_000;

/// One tab's socket to one club. The [module's page](super) says how to drive it.
///
/// Store [`ClubClient::ticket`] whenever it has changed, before the effects are carried out.
pub struct ClubClient {
    link: Link,
    ticket: Ticket,
    view: Rc<View>,
    stance: Stance,
    /// The stance in this socket's first message.
    entered_with: Stance,
    /// Deeds that have no answer yet, oldest first. While connected, all are on the wire.
    pending: Vec<Request>,
}

impl ClubClient {
    /// `view` is the club as it was last seen.
    pub fn new(ticket: Ticket, view: Rc<View>, seed: u64) -> ClubClient {
        let mut link = Link::new(club::path(ticket.code.id()), seed);
        link.set_heartbeat(HEARTBEAT);
        ClubClient {
            link,
            ticket,
            view,
            stance: Stance::default(),
            entered_with: Stance::default(),
            pending: Vec::new(),
        }
    }

    pub fn ticket(&self) -> &Ticket {
        &self.ticket
    }

    pub fn view(&self) -> &Rc<View> {
        &self.view
    }

    pub fn stance(&self) -> Stance {
        self.stance
    }

    pub fn pending(&self) -> &[Request] {
        &self.pending
    }

    pub fn connection(&self) -> Connection {
        self.link.connection()
    }

    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis) -> Vec<Effect> {
        let check = || encode(&Request::Check {});
        match self.link.handle(event, now) {
            Cue::Pong if self.pending.is_empty() => self.link.answered(now),
            Cue::Nothing | Cue::Pong => {}
            Cue::Greet => {
                let ticket = Ticket {
                    batch: newest_batch(),
                    ..self.ticket.clone()
                };
                let stance = self.stance;
                self.entered_with = stance;
                self.link
                    .ask(encode(&Request::Enter { ticket, stance }), now);
            }
            Cue::Read(text) => self.read(text, now),
            Cue::Beat if self.stance.focus == Focus::Away => {
                self.link.beat(crate::PING.into(), false, now)
            }
            Cue::Beat => self.link.beat(check(), self.is_check_wanted(), now),
            Cue::Refresh => self.link.ask(check(), now),
        }
        // A round must not start minutes after its button was pressed.
        if self.connection() == Connection::Unreachable && !self.pending.is_empty() {
            self.pending.clear();
            self.refused(ErrorCode::Unavailable);
        }
        self.link.flush(None)
    }

    #[must_use]
    pub fn look(&mut self, stance: Stance, now: Millis) -> Vec<Effect> {
        if std::mem::replace(&mut self.stance, stance) != stance && self.link.is_connected() {
            self.link.ask(encode(&Request::Look(stance)), now);
        }
        self.link.flush(None)
    }

    /// Sends a deed, and again on each new socket until it is answered.
    #[must_use]
    pub fn ask(&mut self, request: Request, now: Millis) -> Vec<Effect> {
        let text = encode(&request);
        if text.len() > MAX_MESSAGE_BYTES {
            self.refused(ErrorCode::TooLarge);
        } else if self.pending.last() != Some(&request) {
            self.pending.push(request);
            if !self.link.is_connected() {
                return self.handle(Event::Resumed, now);
            }
            self.link.ask(text, now);
        }
        self.link.flush(None)
    }

    /// A club notices the passing of time only when it is woken, which a ping does not do.
    fn is_check_wanted(&self) -> bool {
        let is_organising = self.view.me().is_some_and(|me| me.is_organiser);
        self.stance.seeks_after.is_some() || (is_organising && self.stance.focus == Focus::Club)
    }

    fn read(&mut self, text: &str, now: Millis) {
        match decode(text) {
            Some(Reply::Club { parts, is_answer }) => self.hear(parts, is_answer, now),
            Some(Reply::Game(game)) => self
                .link
                .effects
                .push(Effect::Notice(Notice::Recalled(game))),
            Some(Reply::Error(refusal)) => self.heed(refusal.code, now),
            // It is a message from a later version.
            None => {}
        }
    }

    fn hear(&mut self, parts: Vec<Part>, is_answer: bool, now: Millis) {
        for part in parts {
            Rc::make_mut(&mut self.view).apply(part);
        }
        if let Some(about) = &self.view.about {
            self.ticket.code = about.code;
        }
        if !self.link.is_connected() {
            self.ticket = Ticket::new(self.ticket.code, self.ticket.token.clone());
            self.link.answered(now);
            if self.stance != self.entered_with {
                self.link.ask(encode(&Request::Look(self.stance)), now);
            }
            for request in &self.pending {
                self.link.ask(encode(request), now);
            }
            return;
        }
        if is_answer && !self.pending.is_empty() {
            self.pending.remove(0);
        }
        if self.pending.is_empty() {
            self.link.answered(now);
        }
    }

    fn heed(&mut self, code: ErrorCode, now: Millis) {
        match code {
            ErrorCode::CodeTaken => {
                self.ticket.code = ClubCode::generate(self.link.random());
                self.link.path = club::path(self.ticket.code.id());
                self.link.lose(now);
            }
            ErrorCode::UnknownCode => {
                self.ticket = Ticket::new(self.ticket.code, self.ticket.token.clone());
                if let Some(own) = self
                    .view
                    .own
                    .as_ref()
                    .filter(|_| self.view.own_id().is_some())
                {
                    let closed = Own {
                        club: own.club.clone(),
                        admission: Admission::Closed,
                        ..Own::default()
                    };
                    Rc::make_mut(&mut self.view).apply(Part::Own(closed));
                }
                // A request to join ends with the link that it came by.
                if self.view.admission() == Some(Admission::Waiting) {
                    self.view = Rc::default();
                }
                self.stop(code);
            }
            _ if code.is_final() => self.stop(code),
            // The socket closes, and the next one carries what is pending.
            ErrorCode::Unavailable | ErrorCode::Flood | ErrorCode::HelloFirst => {}
            _ => self.refused(code),
        }
    }

    fn stop(&mut self, code: ErrorCode) {
        self.pending.clear();
        self.link.stop(code);
    }

    fn refused(&mut self, code: ErrorCode) {
        self.link
            .effects
            .push(Effect::Notice(Notice::Refused(code)));
    }
}
