use std::rc::Rc;

use super::{
    Action, Connection, Effect, Event, Notice, Phase, Table, Ticket,
    link::{Cue, Link},
    state::{TableState, is_parting_word},
};
use crate::{
    ErrorCode, Millis, Person, Refusal, RoomCode, decode, encode,
    room::{self, Arrival, Attention, Pace, Reply, Request, Snapshot},
};

/// Added to a deadline, so that the server's clock has surely passed it too.
const CLOCK_MARGIN: Millis = 100;

/// One tab's place in one room, with or without a socket. The [module's page](super) says how to drive it.
pub struct RoomClient {
    link: Link,
    ticket: Ticket,
    is_saved: bool,
    tab: u32,
    /// Only the first of its pending requests is on the wire.
    state: TableState,
    /// For a ticket that makes a table.
    pace: Option<Pace>,
    person: Person,
    /// `None` while there is to be no socket.
    attention: Option<Attention>,
    /// When to ask whether the server has ended the game on time.
    check_at: Option<Millis>,
}

impl RoomClient {
    /// It has no socket until [`RoomClient::attend`]. `seed` must be random, since it tells tabs apart.
    pub fn new(ticket: Ticket, pace: Option<Pace>, seed: u64) -> RoomClient {
        let mut link = Link::new(room::path(ticket.code), seed);
        RoomClient {
            tab: link.random() as u32,
            link,
            ticket,
            is_saved: false,
            state: TableState::default(),
            pace,
            person: Person::default(),
            attention: None,
            check_at: None,
        }
    }

    /// Takes over what [`RoomClient::latest`] and [`RoomClient::pending`] gave before, or in another tab.
    #[must_use]
    pub fn restore(
        &mut self,
        (snapshot, seen_at): (Snapshot, Millis),
        pending: Vec<Request>,
        now: Millis,
    ) -> Vec<Effect> {
        let on_the_wire = self.next_request().cloned();
        let own = (self.state.latest.clone()).filter(|(own, _)| own.revision >= snapshot.revision);
        let (snapshot, seen_at) = own.unwrap_or((snapshot, seen_at));
        self.state.pending = pending;
        self.state.adopt(snapshot, seen_at, now);
        if self.link.is_connected() && self.next_request() != on_the_wire.as_ref() {
            self.send_next(now);
        }
        self.flush()
    }

    pub fn ticket(&self) -> &Ticket {
        &self.ticket
    }

    /// Absent until the server first answers. It stays, as last seen, while there is no connection.
    pub fn table(&self) -> Option<&Rc<Table>> {
        self.state.table.as_ref()
    }

    /// The server's last word, and when it came.
    pub fn latest(&self) -> Option<&(Snapshot, Millis)> {
        self.state.latest.as_ref()
    }

    /// What the player has done that the server is not known to have heard.
    pub fn pending(&self) -> &[Request] {
        &self.state.pending
    }

    pub fn attention(&self) -> Option<Attention> {
        self.attention
    }

    /// `None` while there is to be no socket.
    pub fn connection(&self) -> Option<Connection> {
        self.attention.map(|_| self.link.connection())
    }

    /// Opens the socket, tells the room where the player's eyes are, or with `None` closes it.
    #[must_use]
    pub fn attend(
        &mut self,
        attention: Option<Attention>,
        person: &Person,
        now: Millis,
    ) -> Vec<Effect> {
        self.person.clone_from(person);
        match (std::mem::replace(&mut self.attention, attention), attention) {
            (None, Some(_)) => {
                self.link.restart();
                return self.handle(Event::Tick, now);
            }
            (Some(_), None) => self.link.finish(),
            (Some(before), Some(after)) if before != after && self.link.is_open() => {
                let look = encode(&Request::Look {
                    is_looking: after == Attention::Looking,
                    is_listening: after == Attention::Listening,
                });
                // A socket that has long been listening may have died unnoticed.
                match before {
                    Attention::Listening => self.link.ask(look, now),
                    _ => self.link.tell(look),
                }
            }
            _ => {}
        }
        self.confirm_shown();
        self.flush()
    }

    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis) -> Vec<Effect> {
        if self.attention.is_none() {
            return self.flush();
        }
        if !self.is_saved {
            self.save();
        }
        let check = || encode(&Request::Check {});
        match self.link.handle(event, now) {
            Cue::Pong if self.next_request().is_none() => self.link.answered(now),
            Cue::Nothing | Cue::Pong => {}
            Cue::Greet => self.greet(now),
            Cue::Read(text) => self.read(text, now),
            Cue::Beat => self.link.beat(check(), self.is_presence_wanted(), now),
            Cue::Refresh => self.link.ask(check(), now),
        }
        if self.check_at.take_if(|time| now >= *time).is_some() && self.link.is_connected() {
            self.link.ask(check(), now);
        }
        self.flush()
    }

    #[must_use]
    pub fn act(&mut self, action: Action, now: Millis) -> Vec<Effect> {
        let is_stopped = matches!(self.connection(), Some(Connection::Stopped(_)));
        let Some(table) = self.table().filter(|_| !is_stopped) else {
            return self.flush();
        };
        let request = table.request_for(action);
        if matches!(action, Action::React(_)) {
            if table.side.is_some() && self.link.is_connected() {
                self.link.tell(encode(&request));
            }
        } else if self.state.request(request, now) {
            if !self.link.is_connected() {
                return self.handle(Event::Resumed, now);
            }
            if self.next_request() == self.state.pending.last() {
                self.send_next(now);
            }
        }
        self.flush()
    }

    /// Takes in a snapshot that came over HTTP, after the room had heard the `sent` requests.
    #[must_use]
    pub fn hear(&mut self, snapshot: Snapshot, sent: &[Request], now: Millis) -> Vec<Effect> {
        let on_the_wire = self.next_request().cloned();
        if self.adopt(snapshot, now) {
            self.state.give_up(|request| sent.contains(request), now);
        }
        if self.link.is_connected() && self.next_request() != on_the_wire.as_ref() {
            self.send_next(now);
        }
        self.flush()
    }

    /// Forgets all that is pending, since the room will never hear it.
    #[must_use]
    pub fn give_up_pending(&mut self, now: Millis) -> Vec<Effect> {
        self.state.give_up(|_| true, now);
        self.flush()
    }

    fn flush(&mut self) -> Vec<Effect> {
        let notices = self.state.notices.drain(..).map(Effect::Notice);
        self.link.effects.extend(notices);
        match self.attention {
            Some(_) => self.link.flush(self.check_at),
            None => std::mem::take(&mut self.link.effects),
        }
    }

    fn save(&mut self) {
        self.is_saved = true;
        self.link.effects.push(Effect::Save(self.ticket.clone()));
    }

    fn greet(&mut self, now: Millis) {
        let arrival = Arrival {
            hello: self.ticket.hello(self.tab),
            person: self.person.clone(),
            pace: self.pace.filter(|_| self.ticket.create.is_some()),
            is_looking: self.attention == Some(Attention::Looking),
            is_listening: self.attention == Some(Attention::Listening),
        };
        self.link.ask(encode(&Request::Sit(arrival)), now);
    }

    fn next_request(&self) -> Option<&Request> {
        let table = self.table()?;
        (self.state.pending.iter()).find(|request| !is_parting_word(request, table))
    }

    fn send_next(&mut self, now: Millis) {
        if let Some(request) = self.next_request() {
            self.link.ask(encode(request), now);
        }
    }

    fn confirm_shown(&mut self) {
        if self.attention == Some(Attention::Looking)
            && self.link.is_open()
            && let Some((snapshot, _)) = &mut self.state.latest
            && std::mem::take(&mut snapshot.wants_shown)
        {
            let revision = snapshot.revision;
            self.link.tell(encode(&Request::Shown { revision }));
        }
    }

    /// A room notices that someone has fallen silent only when it is woken, which a ping does not do.
    fn is_presence_wanted(&self) -> bool {
        let is_wanted =
            |table: &Rc<Table>| table.phase == Phase::Playing || table.facts.connected == [true; 2];
        self.attention != Some(Attention::Listening) && self.table().is_some_and(is_wanted)
    }

    fn read(&mut self, text: &str, now: Millis) {
        match decode(text) {
            Some(Reply::Table(snapshot)) => self.read_snapshot(*snapshot, now),
            Some(Reply::Reaction { from, reaction }) => {
                self.state.notices.push(Notice::Reaction(from, reaction));
            }
            Some(Reply::Error(refusal)) => self.heed(&refusal, now),
            // It is a message from a later version.
            None => {}
        }
    }

    fn read_snapshot(&mut self, snapshot: Snapshot, now: Millis) {
        let on_the_wire = self.next_request().cloned();
        if !self.adopt(snapshot, now) {
            return;
        }
        let is_still_out = on_the_wire.is_some() && self.next_request() == on_the_wire.as_ref();
        if !(is_still_out && self.link.is_connected()) {
            self.link.answered(now);
            self.send_next(now);
        }
        self.confirm_shown();
        // The friend who was meant to play may be watching when the host frees the seat.
        let has_free_seat = |table: &Rc<Table>| {
            table.side.is_none()
                && table.phase == Phase::Waiting
                && !table.facts.is_barred
                && !table.facts.is_replaced
        };
        if self.attention != Some(Attention::Listening) && self.table().is_some_and(has_free_seat) {
            self.greet(now);
        }
    }

    fn adopt(&mut self, snapshot: Snapshot, now: Millis) -> bool {
        let (room, heartbeat) = (snapshot.room.clone(), snapshot.heartbeat_ms);
        if !self.state.adopt(snapshot, now, now) {
            return false;
        }
        if self.ticket.room.is_none() {
            (self.ticket.room, self.ticket.create) = (Some(room), None);
            self.save();
        }
        self.link.set_heartbeat(heartbeat);
        self.check_at = (self.table().and_then(|table| table.countdown))
            .filter(|countdown| !countdown.opens_claim)
            .map(|countdown| countdown.ends_at.saturating_add(CLOCK_MARGIN));
        true
    }

    /// Refusals of anything but a move need no care: the snapshot that follows settles them. Whatever
    /// is pending outlives a refusal that closes the socket, since there may be another way to send it.
    fn heed(&mut self, refusal: &Refusal, now: Millis) {
        let on_the_wire = self.next_request().and_then(Request::as_move);
        if refusal.code.is_final() {
            self.link.stop(refusal.code);
        } else if refusal.code == ErrorCode::CodeTaken && self.ticket.create.is_some() {
            self.ticket.code = RoomCode::generate(self.link.random());
            self.link.path = room::path(self.ticket.code);
            self.save();
            self.link.lose(now);
        } else if let (Some(refused), Some(sent)) = (refusal.refused, on_the_wire)
            && (refused.game, refused.ply) == (sent.game, sent.ply)
        {
            self.state
                .give_up(|request| request.as_move().is_some(), now);
            self.link.answered(now);
            self.send_next(now);
        }
    }
}
