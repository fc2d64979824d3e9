use rules::Pit;

use super::{
    Connection, Effect, Event, Notice, Phase, RoomView, Table, Ticket,
    link::{Cue, Link},
    wish::{TableAction, Wish},
};
use crate::{
    ErrorCode, Millis, Person, Refusal, RoomCode, decode, encode,
    room::{self, Move, Reaction, Reply, Request},
    table::{self, Company, Pace, Sight},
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

/// What a client of version 2 says of its player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sitter {
    pub person: Person,
    /// For a ticket that makes a table.
    pub pace: Option<Pace>,
    pub is_looking: bool,
}

/// One tab's place in one room. The [module's page](super) says how to drive it.
pub struct RoomClient {
    link: Link,
    ticket: Ticket,
    is_saved: bool,
    tab: u32,
    /// The newest snapshot, and when it came.
    latest: Option<(Sight, Millis)>,
    /// Requests that no snapshot has settled yet. Only the first is on the wire.
    pending: Vec<Wish>,
    /// `latest`, with `pending` applied.
    table: Option<Table>,
    /// When to ask whether a quick match has been called off.
    check_at: Option<Millis>,
    /// The number of the last game whose end was announced.
    announced: u32,
    /// `None` speaks version 1.
    sitter: Option<Sitter>,
    overtaken: u32,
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
            sitter: None,
            overtaken: 0,
        }
    }

    /// As [`RoomClient::new`], speaking version 2.
    pub fn at_table(ticket: Ticket, seed: u64, sitter: Sitter) -> RoomClient {
        let mut client = RoomClient {
            sitter: Some(sitter),
            ..RoomClient::new(ticket, seed)
        };
        client.link.path = client.path();
        client
    }

    /// Starts from what [`RoomClient::latest`] and [`RoomClient::unsent`] gave before, with no network.
    pub fn restore(&mut self, sight: Sight, seen_at: Millis, unsent: &[Move]) {
        if let Some(table) = Table::new(&sight, seen_at) {
            let undone = sight.company.undone;
            self.pending = (unsent
                .iter()
                .map(|&sent| Wish::Table(table::Request::Sow { sent, undone })))
            .collect();
            self.reconcile(table, &sight, seen_at);
            self.latest = Some((sight, seen_at));
        }
    }

    /// The server's last word, and when it came.
    pub fn latest(&self) -> Option<&(Sight, Millis)> {
        self.latest.as_ref()
    }

    /// The moves that the server is not known to have stored.
    pub fn unsent(&self) -> Vec<Move> {
        self.pending.iter().filter_map(Wish::as_move).collect()
    }

    /// Whether anything that the player did has yet to reach the server.
    pub fn is_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// How often a resignation or a freeing of the seat has come to nothing, because the opponent moved.
    pub fn overtaken(&self) -> u32 {
        self.overtaken
    }

    /// Changes what the client says of its player. The server hears at once only whether they are looking.
    #[must_use]
    pub fn set_sitter(&mut self, person: Person, is_looking: bool) -> Vec<Effect> {
        if let Some(sitter) = &mut self.sitter {
            sitter.person = person;
            if std::mem::replace(&mut sitter.is_looking, is_looking) != is_looking
                && self.link.is_open()
            {
                self.link.tell(encode(&table::Request::Look { is_looking }));
            }
        }
        self.link.flush(self.check_at)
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
        let (Some(table), Some((sight, _))) = (&self.table, &self.latest) else {
            return Vec::new();
        };
        let game = table.number;
        let request = match action {
            Action::Move(pit) => {
                let (ply, undone) = (table.game.plies().len() as u32, table.company.undone);
                let sent = Move {
                    game,
                    ply,
                    pit: pit.number().into(),
                };
                if self.sitter.is_some() {
                    return self.wish(Wish::Table(table::Request::Sow { sent, undone }), now);
                }
                Request::Move(sent)
            }
            Action::Resign => Request::Resign { game },
            Action::Claim => Request::Claim { game },
            Action::Rematch => Request::Rematch { game },
            Action::FreeSeat => Request::FreeSeat {
                guest: sight.state.guest,
            },
            Action::React(reaction) => {
                if table.side.is_some() && self.link.is_connected() {
                    self.link.tell(encode(&Request::React { reaction }));
                }
                return self.link.flush(self.check_at);
            }
        };
        self.wish(Wish::Room(request), now)
    }

    #[must_use]
    pub fn act_at_table(&mut self, action: TableAction, now: Millis) -> Vec<Effect> {
        match self.table.as_ref().filter(|_| self.sitter.is_some()) {
            Some(table) => self.wish(Wish::of(action, table), now),
            None => Vec::new(),
        }
    }

    fn wish(&mut self, wish: Wish, now: Millis) -> Vec<Effect> {
        let is_stopped = matches!(self.link.connection(), Connection::Stopped(_));
        let (Some(table), Some((sight, _)), false) = (&mut self.table, &self.latest, is_stopped)
        else {
            return Vec::new();
        };
        if self.pending.last() == Some(&wish) {
            return Vec::new();
        }
        if !wish.anticipate(table, &sight.state, now) {
            self.overtaken += u32::from(wish.is_overtaken(table, &sight.state));
            return Vec::new();
        }
        self.pending.push(wish);
        if !self.link.is_connected() {
            return self.handle(Event::Resumed, now);
        }
        if self.pending.len() == 1 {
            self.send_next(now);
        }
        self.link.flush(self.check_at)
    }

    fn path(&self) -> String {
        match self.sitter {
            Some(_) => table::path(self.ticket.code),
            None => room::path(self.ticket.code),
        }
    }

    fn save(&mut self) {
        self.is_saved = true;
        self.link.effects.push(Effect::Save(self.ticket.clone()));
    }

    fn notify(&mut self, notice: Notice) {
        self.link.effects.push(Effect::Notice(notice));
    }

    fn greet(&mut self, now: Millis) {
        let hello = self.ticket.hello(self.tab);
        let greeting = match self.sitter.clone() {
            Some(Sitter {
                person,
                pace,
                is_looking,
            }) => encode(&table::Request::Sit {
                hello,
                person,
                pace,
                is_looking,
            }),
            None => encode(&Request::Hello(hello)),
        };
        self.link.ask(greeting, now);
    }

    fn send_next(&mut self, now: Millis) {
        if let Some(request) = self.pending.first() {
            self.link.ask(request.text(), now);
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
            Some(Reply::State(state)) => self.adopt(
                Sight {
                    state,
                    company: Company::default(),
                },
                now,
            ),
            Some(Reply::Reaction { from, reaction }) => {
                self.notify(Notice::Reaction(from, reaction));
            }
            Some(Reply::Error(refusal)) => self.heed(&refusal, now),
            // What is neither is a message from a later version.
            None => {
                if let Some(table::Reply::Table(sight)) = decode(text) {
                    self.adopt(sight, now);
                }
            }
        }
    }

    fn adopt(&mut self, sight: Sight, now: Millis) {
        let snapshot = &sight.state;
        let is_outdated = |(latest, _): &(Sight, _)| snapshot.revision < latest.state.revision;
        if self.latest.as_ref().is_some_and(is_outdated) {
            return;
        }
        let Some(table) = Table::new(&sight, now) else {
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
        let sees_free_seat = table.side.is_none()
            && table.phase == Phase::Waiting
            && !table.company.is_barred
            && !table.company.is_replaced;
        let (on_the_wire, number) = (self.pending.first().cloned(), table.number);
        self.reconcile(table, &sight, now);
        self.latest = Some((sight, now));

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
    fn reconcile(&mut self, mut table: Table, sight: &Sight, time: Millis) {
        let mut is_refused = false;
        self.pending.retain(|wish| match wish.as_move() {
            Some(sent) => {
                let is_stored = sent.game == table.number
                    && table.side.is_some_and(|me| sent.is_in(&table.game, me));
                let is_kept =
                    !is_stored && !is_refused && wish.anticipate(&mut table, &sight.state, time);
                is_refused |= !is_stored && !is_kept;
                is_kept
            }
            None => {
                let is_kept = wish.anticipate(&mut table, &sight.state, time);
                self.overtaken += u32::from(!is_kept && wish.is_overtaken(&table, &sight.state));
                is_kept
            }
        });
        self.table = Some(table);
        if is_refused {
            self.notify(Notice::MoveRefused);
        }
    }

    /// Refusals of anything but a move need no care: the snapshot that follows settles them.
    fn heed(&mut self, refusal: &Refusal, now: Millis) {
        if refusal.code == ErrorCode::QuotaSpent {
            // The moves are as good tomorrow.
            self.link.stop(refusal.code);
            self.pending.retain(|wish| wish.as_move().is_some());
        } else if refusal.code.is_final() {
            self.link.stop(refusal.code);
            self.pending.retain(|wish| wish.as_move().is_some());
            self.roll_back();
        } else if refusal.code == ErrorCode::CodeTaken && self.ticket.create.is_some() {
            self.ticket.code = RoomCode::generate(self.link.random());
            self.link.path = self.path();
            self.save();
            self.link.lose(now);
        } else if let (Some(refused), Some(sent)) = (
            refusal.refused,
            self.pending.first().and_then(Wish::as_move),
        ) && (refused.game, refused.ply) == (sent.game, sent.ply)
        {
            self.roll_back();
            self.link.answered(now);
            self.send_next(now);
        }
    }

    /// Takes back every move that the server has not stored.
    fn roll_back(&mut self) {
        if !self.unsent().is_empty() {
            self.pending.retain(|wish| wish.as_move().is_none());
            self.notify(Notice::MoveRefused);
        }
        if let Some((sight, time)) = self.latest.clone()
            && let Some(table) = Table::new(&sight, time)
        {
            self.reconcile(table, &sight, time);
        }
    }
}
