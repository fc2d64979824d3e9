use rules::Pit;

use super::{
    Connection, Effect, Event, Notice, Phase, RoomView, Table, Ticket,
    link::{Cue, Link},
};
use crate::{
    ErrorCode, Millis, Refusal, RoomCode, decode, encode,
    room::{self, Move, Reaction, Reply, Request, Snapshot},
};

/// Added to a deadline, so that the server's clock has surely passed it too.
const CLOCK_MARGIN: Millis = 100;

/// Something that the player does. What the view does not allow is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Shows at once, even while the connection is down.
    Move(Pit),
    /// Before both have moved, this calls the game off.
    Resign,
    Claim,
    Rematch,
    FreeSeat,
    /// Sent only while connected. The server passes on one a second.
    React(Reaction),
}

/// One tab's place in one room. The [module's page](super) says how to drive it.
pub struct RoomClient {
    link: Link,
    ticket: Ticket,
    is_saved: bool,
    tab: u32,
    /// The newest snapshot, and when it came.
    latest: Option<(Snapshot, Millis)>,
    /// Requests that no snapshot has settled yet. Only the first is on the wire.
    pending: Vec<Request>,
    /// `latest`, with `pending` applied.
    table: Option<Table>,
    /// When to ask whether a quick match has been called off.
    check_at: Option<Millis>,
    /// The number of the last game whose end was announced.
    announced: u32,
}

impl RoomClient {
    /// `seed` must be random for each client, since it tells tabs apart.
    pub fn new(ticket: Ticket, seed: u64) -> RoomClient {
        let mut link = Link::new(room::path(ticket.code), seed);
        RoomClient {
            tab: link.random() as u32,
            link,
            ticket,
            is_saved: false,
            latest: None,
            pending: Vec::new(),
            table: None,
            check_at: None,
            announced: 0,
        }
    }

    pub fn view(&self) -> RoomView {
        RoomView {
            code: self.ticket.code,
            connection: self.link.connection(),
            table: self.table.clone(),
        }
    }

    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis) -> Vec<Effect> {
        if !self.is_saved {
            self.save();
        }
        let check = || encode(&Request::Check {});
        match self.link.handle(event, now) {
            Cue::Pong if self.pending.is_empty() => self.link.answered(now),
            Cue::Nothing | Cue::Pong => {}
            Cue::Greet => self.greet(now),
            Cue::Read(text) => self.read(text, now),
            Cue::Beat => self.link.beat(check(), self.is_presence_wanted(), now),
            Cue::Refresh => self.link.ask(check(), now),
        }
        if self.check_at.take_if(|time| now >= *time).is_some() && self.link.is_connected() {
            self.link.ask(check(), now);
        }
        self.link.flush(self.check_at)
    }

    #[must_use]
    pub fn act(&mut self, action: Action, now: Millis) -> Vec<Effect> {
        let is_stopped = matches!(self.link.connection(), Connection::Stopped(_));
        let (Some(table), Some((snapshot, _)), false) = (&mut self.table, &self.latest, is_stopped)
        else {
            return Vec::new();
        };
        let game = table.number;
        let request = match action {
            Action::Move(pit) => Request::Move(Move {
                game,
                ply: table.game.plies().len() as u32,
                pit: pit.number().into(),
            }),
            Action::Resign => Request::Resign { game },
            Action::Claim => Request::Claim { game },
            Action::Rematch => Request::Rematch { game },
            Action::FreeSeat => Request::FreeSeat {
                guest: snapshot.guest,
            },
            Action::React(reaction) => {
                if table.side.is_some() && self.link.is_connected() {
                    self.link.tell(encode(&Request::React { reaction }));
                }
                return self.link.flush(self.check_at);
            }
        };
        if self.pending.contains(&request) || !anticipate(table, snapshot, &request, now) {
            return Vec::new();
        }
        self.pending.push(request);
        if !self.link.is_connected() {
            return self.handle(Event::Resumed, now);
        }
        if self.pending.len() == 1 {
            self.send_next(now);
        }
        self.link.flush(self.check_at)
    }

    fn save(&mut self) {
        self.is_saved = true;
        self.link.effects.push(Effect::Save(self.ticket.clone()));
    }

    fn notify(&mut self, notice: Notice) {
        self.link.effects.push(Effect::Notice(notice));
    }

    fn greet(&mut self, now: Millis) {
        let hello = Request::Hello(self.ticket.hello(self.tab));
        self.link.ask(encode(&hello), now);
    }

    fn send_next(&mut self, now: Millis) {
        if let Some(request) = self.pending.first() {
            self.link.ask(encode(request), now);
        }
    }

    /// A room notices that someone has fallen silent only when it is woken, which a ping does not do.
    fn is_presence_wanted(&self) -> bool {
        let is_wanted =
            |table: &Table| table.phase == Phase::Playing || table.connected == [true; 2];
        self.table.as_ref().is_some_and(is_wanted)
    }

    fn read(&mut self, text: &str, now: Millis) {
        match decode(text) {
            Some(Reply::State(snapshot)) => self.adopt(snapshot, now),
            Some(Reply::Reaction { from, reaction }) => {
                self.notify(Notice::Reaction(from, reaction));
            }
            Some(Reply::Error(refusal)) => self.heed(&refusal, now),
            // A message from a later version.
            None => {}
        }
    }

    fn adopt(&mut self, snapshot: Snapshot, now: Millis) {
        let is_outdated = |(latest, _): &(Snapshot, _)| snapshot.revision < latest.revision;
        if self.latest.as_ref().is_some_and(is_outdated) {
            return;
        }
        let Some(table) = Table::new(&snapshot, now) else {
            return;
        };
        if self.ticket.room.is_none() {
            self.ticket.room = Some(snapshot.room.clone());
            self.ticket.create = None;
            self.save();
        }
        self.link.set_heartbeat(snapshot.heartbeat_ms);
        self.check_at = table
            .countdown
            .filter(|countdown| !countdown.opens_claim)
            .map(|countdown| countdown.ends_at.saturating_add(CLOCK_MARGIN));
        let finished = table.finished().filter(|_| self.announced < table.number);
        // The friend who was meant to play may be watching when the host frees the seat.
        let sees_free_seat = table.side.is_none() && table.phase == Phase::Waiting;
        let (on_the_wire, number) = (self.pending.first().cloned(), table.number);
        self.reconcile(table, &snapshot, now);
        self.latest = Some((snapshot, now));

        let is_still_out = on_the_wire.is_some() && self.pending.first() == on_the_wire.as_ref();
        if !(is_still_out && self.link.is_connected()) {
            self.link.answered(now);
            self.send_next(now);
        }
        if let Some(finished) = finished {
            self.announced = number;
            self.notify(Notice::Finished(finished));
        }
        if sees_free_seat {
            self.greet(now);
        }
    }

    /// Shows the server's table with the requests that still make sense, and forgets the others.
    fn reconcile(&mut self, mut table: Table, snapshot: &Snapshot, time: Millis) {
        let mut is_refused = false;
        self.pending.retain(|request| match request {
            Request::Move(sent) => {
                let is_stored = sent.game == table.number
                    && table.side.is_some_and(|me| sent.is_in(&table.game, me));
                let is_kept =
                    !is_stored && !is_refused && anticipate(&mut table, snapshot, request, time);
                is_refused |= !is_stored && !is_kept;
                is_kept
            }
            _ => anticipate(&mut table, snapshot, request, time),
        });
        self.table = Some(table);
        if is_refused {
            self.notify(Notice::MoveRefused);
        }
    }

    /// Refusals of anything but a move need no care: the snapshot that follows settles them.
    fn heed(&mut self, refusal: &Refusal, now: Millis) {
        if refusal.code.is_final() {
            self.link.stop(refusal.code);
            self.pending.retain(is_move);
            self.roll_back();
        } else if refusal.code == ErrorCode::CodeTaken && self.ticket.create.is_some() {
            self.ticket.code = RoomCode::generate(self.link.random());
            self.link.path = room::path(self.ticket.code);
            self.save();
            self.link.lose(now);
        } else if let (Some(refused), Some(Request::Move(sent))) =
            (refusal.refused, self.pending.first())
            && (refused.game, refused.ply) == (sent.game, sent.ply)
        {
            self.roll_back();
            self.link.answered(now);
            self.send_next(now);
        }
    }

    /// Takes back every move that the server has not stored.
    fn roll_back(&mut self) {
        if self.pending.iter().any(is_move) {
            self.pending.retain(|request| !is_move(request));
            self.notify(Notice::MoveRefused);
        }
        if let Some((snapshot, time)) = self.latest.clone()
            && let Some(table) = Table::new(&snapshot, time)
        {
            self.reconcile(table, &snapshot, time);
        }
    }
}

fn is_move(request: &Request) -> bool {
    matches!(request, Request::Move(_))
}

/// Whether the server should accept `request` at this table. If so, the table shows it as made.
fn anticipate(table: &mut Table, snapshot: &Snapshot, request: &Request, now: Millis) -> bool {
    let Some(me) = table.side else {
        return false;
    };
    match *request {
        Request::Move(Move { game, ply, pit }) => {
            let is_next = game == table.number && ply as usize == table.game.plies().len();
            let is_played = is_next
                && table.can_move()
                && Pit::new(pit as u8).is_some_and(|pit| table.game.play(pit).is_ok());
            if is_played {
                table.countdown = None;
            }
            is_played
        }
        Request::Resign { game } => game == table.number && table.phase == Phase::Playing,
        Request::Claim { game } => game == table.number && table.can_claim(now),
        Request::Rematch { game } => {
            game == table.number
                && matches!(table.phase, Phase::Over(_))
                && !std::mem::replace(&mut table.rematch[me.index()], true)
        }
        Request::FreeSeat { guest } => {
            guest == snapshot.guest && std::mem::take(&mut table.can_free_seat)
        }
        Request::Hello(_) | Request::Check {} | Request::React { .. } => false,
    }
}
