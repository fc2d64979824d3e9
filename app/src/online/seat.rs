//! One room in which this browser has a place.

use protocol::{
    ErrorCode, Millis, RoomCode,
    client::{self, Connection, Notice, Phase, RoomClient, RoomView, Sitter, Table, Ticket},
    decode, encode,
    room::Kind,
    sync::{Answer, SeatQuery},
    table::Sight,
};

use super::{
    events::{Effect, News},
    line::{Context, Line},
    view::{Live, SeatPhase, SeatView, Standing, is_timed, watched},
};
use crate::{
    play::{Finished, Friend, Who},
    save::Seat,
};

/// A friend who has not moved for this long is not polled for.
const LIVELY: Millis = 60 * 60 * 1000;

pub struct HeldSeat {
    pub saved: Seat,
    pub line: Option<Line<RoomClient>>,
    /// The room as it was last seen, with the player's unsent moves.
    table: Option<Table>,
    /// When it was last on screen, or had news.
    pub touched: Millis,
    pub is_dismissed: bool,
    /// While it is on screen: how much of it the player had watched before that.
    pub watched_on_arrival: Option<(u32, usize)>,
    /// Whether storage holds `saved`, as far as this tab knows.
    pub is_stored: bool,
}

pub type ClientStep<'a> = &'a dyn Fn(&mut RoomClient) -> Vec<client::Effect>;

impl HeldSeat {
    pub fn stored(saved: Seat) -> HeldSeat {
        let mut seat = HeldSeat {
            saved,
            line: None,
            table: None,
            touched: 0,
            is_dismissed: false,
            watched_on_arrival: None,
            is_stored: true,
        };
        seat.table = seat
            .restored(RoomClient::new(seat.saved.ticket.clone(), 0))
            .view()
            .table;
        seat
    }

    pub fn fresh(ticket: Ticket) -> HeldSeat {
        HeldSeat {
            is_stored: false,
            ..HeldSeat::stored(Seat::new(ticket, 0))
        }
    }

    pub fn code(&self) -> RoomCode {
        self.saved.ticket.code()
    }

    pub fn phase(&self) -> SeatPhase {
        let connection = match &self.line {
            _ if self.saved.is_removed => return SeatPhase::TurnedAway(ErrorCode::Withdrawn),
            Some(line) => line.client.view().connection,
            None => return SeatPhase::Shelved,
        };
        match (connection, self.table.clone()) {
            (Connection::Stopped(reason), _) => SeatPhase::TurnedAway(reason),
            (_, None) => SeatPhase::Entering(connection),
            (_, Some(table)) => match (table.side, table.phase, Live { table, connection }) {
                (None, Phase::Waiting, live) if live.table.company.is_barred => {
                    SeatPhase::TurnedAway(ErrorCode::SeatFreed)
                }
                // A watcher who sees a free seat is about to take it.
                (None, Phase::Waiting, _) => SeatPhase::Entering(connection),
                (None, _, live) => SeatPhase::Watching(live),
                (_, Phase::Waiting, live) => SeatPhase::Inviting(live),
                (_, Phase::Playing, live) => SeatPhase::Playing(live),
                (_, Phase::Over(ending), live) => SeatPhase::Over(live, ending),
            },
        }
    }

    pub fn view(&self) -> SeatView {
        SeatView {
            saved: self.saved.clone(),
            phase: self.phase(),
            table: self.table.clone(),
            is_dismissed: self.is_dismissed,
            watched_before: self.watched_on_arrival.unwrap_or(self.saved.watched),
        }
    }

    /// Whether it is connected to a game in which time runs.
    pub fn is_timed(&self) -> bool {
        matches!(self.phase(), SeatPhase::Playing(live) if is_timed(&live.table))
    }

    pub fn is_with_stranger(&self) -> bool {
        (self.table.as_ref()).is_some_and(|table| table.kind == Kind::Quick)
    }

    /// Whether letting go of its socket could lose a game, or something that the player did.
    pub fn must_stay(&self) -> bool {
        let is_pending = self
            .line
            .as_ref()
            .is_some_and(|line| line.client.is_pending());
        self.is_timed() || (is_pending && self.may_stay())
    }

    /// Whether there is anything to hear on its socket out of sight.
    pub fn may_stay(&self) -> bool {
        match self.phase() {
            SeatPhase::Inviting(_) | SeatPhase::Playing(_) | SeatPhase::Over(..) => true,
            SeatPhase::Entering(_) => self.saved.ticket.is_confirmed() || self.saved.pace.is_some(),
            SeatPhase::Shelved | SeatPhase::Watching(_) | SeatPhase::TurnedAway(_) => false,
        }
    }

    /// Whether the room has yet to hear of a removal or a handover.
    pub fn owes_its_room(&self) -> bool {
        self.saved.is_removed || self.saved.former.is_some()
    }

    pub fn needs_sync(&self, even_if_connected: bool) -> bool {
        let is_asking = (self.table.as_ref()).is_some_and(|table| table.company.seat_ask.is_some());
        let is_alive = !matches!(self.standing(), None | Some(Standing::Closed(_))) || is_asking;
        let is_known =
            self.saved.ticket.is_confirmed() && (even_if_connected || self.line.is_none());
        self.owes_its_room() || (is_alive && is_known)
    }

    pub fn may_change_soon(&self, now: Millis) -> bool {
        self.needs_sync(false)
            && self.standing() != Some(Standing::YourTurn)
            && now.abs_diff(self.saved.at) < LIVELY
    }

    pub fn query(&self) -> SeatQuery {
        SeatQuery {
            code: self.code(),
            token: self.saved.ticket.token().clone(),
            former: self.saved.former.clone(),
            leaves: self.saved.is_removed,
        }
    }

    /// Whether the room, just now, says other than `is_notified` of this player.
    pub fn contradicts(&self, is_notified: bool) -> bool {
        let (SeatPhase::Inviting(live) | SeatPhase::Playing(live) | SeatPhase::Over(live, _)) =
            self.phase()
        else {
            return false;
        };
        let Table {
            side,
            kind,
            company,
            ..
        } = live.table;
        live.connection == Connection::Connected
            && kind == Kind::Invite
            && side.is_some_and(|me| company.notified[me.index()] != is_notified)
    }

    pub fn connect(&mut self, sitter: Sitter, context: &mut Context) {
        self.touched = context.now;
        if self.line.is_none() && !self.owes_its_room() {
            let sitter = Sitter {
                pace: self.saved.pace,
                ..sitter
            };
            let client = RoomClient::at_table(self.saved.ticket.clone(), context.random(), sitter);
            self.line = Some(context.line(self.restored(client)));
            let now = context.now;
            self.drive(
                &|client| client.handle(client::Event::Tick, now),
                false,
                context,
            );
        }
    }

    /// Has its client take a step, if it has one, and keeps storage in step with the client.
    /// `is_own_doing` says that the player needs no news of what changes.
    pub fn drive(&mut self, step: ClientStep<'_>, is_own_doing: bool, context: &mut Context) {
        let Some(line) = &mut self.line else { return };
        let (before, overtaken, mut on_socket) =
            (self.saved.clone(), line.client.overtaken(), Vec::new());
        let asked = step(&mut line.client);
        let others = line.relay(asked, &mut on_socket);
        let RoomView {
            table, connection, ..
        } = line.client.view();
        let (latest, unsent) = (line.client.latest().cloned(), line.client.unsent());
        let mut news =
            Vec::from_iter((line.client.overtaken() != overtaken).then_some(News::Overtaken));
        for effect in others {
            match (effect, &table) {
                (client::Effect::Save(ticket), _) => self.saved.ticket = ticket,
                // The tab that has taken over sends it.
                (_, _) if connection == Connection::Stopped(ErrorCode::TakenOver) => {}
                (client::Effect::Notice(Notice::MoveRefused), _) => news.push(News::MoveRefused),
                (client::Effect::Notice(Notice::Reaction(from, reaction)), Some(table)) => {
                    news.push(News::Reaction(Who::online(table)[from.index()], reaction))
                }
                _ => {}
            }
        }
        context
            .effects
            .extend(news.into_iter().map(Effect::Announce));
        match (connection, table.zip(latest)) {
            (Connection::Stopped(reason), _) => self.turned_away(reason, context),
            (_, seen) => {
                if let Some((table, (sight, _))) = seen {
                    self.saved.unsent = unsent;
                    self.see(table, &sight, is_own_doing, context);
                }
                self.save_if_changed(&before, context);
            }
        }
        // A token, and a move, must be stored before they are sent.
        context.effects.append(&mut on_socket);
    }

    /// Takes in the answer to [`HeldSeat::query`].
    pub fn hear(&mut self, answer: Answer, context: &mut Context) {
        let before = self.saved.clone();
        match answer {
            Answer::Error(reason) if !reason.is_final() => {}
            Answer::Error(_) if self.saved.is_removed => self.forget(context),
            // The socket has its own, later, news.
            _ if self.line.is_some() || self.saved.is_removed => {}
            Answer::Error(reason) => self.turned_away(reason, context),
            Answer::Table(sight) => {
                self.saved.former = None;
                let is_behind = self
                    .sight()
                    .is_some_and(|(known, _)| known.state.revision > sight.state.revision);
                if let Some(table) = Table::new(&sight, context.now)
                    .filter(|_| !is_behind && self.saved.unsent.is_empty())
                {
                    self.see(table, &sight, false, context);
                }
                self.save_if_changed(&before, context);
            }
        }
    }

    /// The player has it on screen.
    pub fn watch(&mut self, context: &mut Context) {
        self.watched_on_arrival.get_or_insert(self.saved.watched);
        if let Some(table) = self
            .table
            .as_ref()
            .filter(|table| table.side.is_some() && self.is_stored)
        {
            let before = self.saved.clone();
            self.saved.watched = watched(table);
            if self.may_stay() {
                self.save_if_changed(&before, context);
            }
        }
    }

    /// Keeps nothing but what tells the room.
    pub fn remove(&mut self, context: &mut Context) {
        context.hang_up(&mut self.line);
        if self.saved.closed.is_some() {
            return self.forget(context);
        }
        let ticket = Ticket::join(self.code(), self.saved.ticket.token().clone());
        let before = std::mem::replace(&mut self.saved, Seat::new(ticket, 0));
        (
            self.saved.is_removed,
            self.saved.pace,
            self.saved.former,
            self.table,
        ) = (true, before.pace, before.former.clone(), None);
        self.save_if_changed(&before, context);
    }

    pub fn forget(&mut self, context: &mut Context) {
        self.saved.note_phase(None);
        if std::mem::take(&mut self.is_stored) {
            context.effects.push(Effect::Forget(self.code()));
        }
    }

    pub fn save_if_changed(&mut self, before: &Seat, context: &mut Context) {
        if before.ticket.code() != self.code() {
            context.effects.push(Effect::Forget(before.ticket.code()));
        }
        if self.saved != *before || !self.is_stored {
            (self.saved.at, self.is_stored) = (context.now, true);
            context.effects.push(Effect::Save(self.saved.clone()));
        }
    }

    fn standing(&self) -> Option<Standing> {
        Standing::of(&self.saved, self.table.as_ref())
    }

    fn sight(&self) -> Option<(Sight, Millis)> {
        let (text, at) = self.saved.seen.as_ref()?;
        Some((decode(text)?, *at))
    }

    fn restored(&self, mut client: RoomClient) -> RoomClient {
        if let Some((sight, at)) = self.sight() {
            client.restore(sight, at, &self.saved.unsent);
        }
        client
    }

    fn turned_away(&mut self, reason: ErrorCode, context: &mut Context) {
        let was_seated = (self.table.as_ref()).is_some_and(|table| table.side.is_some());
        let is_gone = matches!(reason, ErrorCode::UnknownCode | ErrorCode::Withdrawn);
        // A freed or a moved token is kept even so, or a reload would ask for a seat under a new one.
        if is_gone && !was_seated {
            self.forget(context);
        } else if is_gone || matches!(reason, ErrorCode::SeatFreed | ErrorCode::SeatMoved) {
            let before = self.saved.clone();
            (self.saved.closed, self.saved.former) = (Some(reason), None);
            self.save_if_changed(&before, context);
        }
    }

    fn see(&mut self, table: Table, sight: &Sight, is_own_doing: bool, context: &mut Context) {
        let known = self.sight().map(|(known, _)| known.state);
        if known.is_none_or(|known| {
            (known.revision, known.you) != (sight.state.revision, sight.state.you)
        }) {
            self.saved.seen = Some((encode(sight), table.seen_at));
            (self.touched, self.is_dismissed) = (context.now, false);
        }
        self.saved.note_phase(table.side.and(Some(table.phase)));
        self.saved.pace = table.side.and(table.company.pace);
        self.saved.closed.take_if(|_| table.side.is_some());
        self.record(&table, context);
        if let Some(before) = self.table.as_ref().filter(|_| !is_own_doing) {
            context.effects.extend(news(before, &table));
        }
        self.table = Some(table);
    }

    /// Adds a game to the history once, however often the room tells of it.
    fn record(&mut self, table: &Table, context: &mut Context) {
        let Some(ended) = table
            .finished()
            .filter(|_| self.saved.recorded < table.number)
        else {
            return;
        };
        self.saved.recorded = table.number;
        if let Some(finished) = Finished::online(&ended, context.now) {
            let name = table.company.people[ended.side.other().index()]
                .name
                .as_str()
                .into();
            let friend = (table.kind == Kind::Invite).then(|| Friend {
                name,
                table: self.code().into(),
            });
            context.effects.push(Effect::Record(Finished {
                friend,
                ..finished.helped(table.company.assisted, false)
            }));
        }
    }
}

/// What the other player has done between two sights of a table.
fn news(before: &Table, after: &Table) -> Vec<Effect> {
    let Some(me) = after.side else {
        return Vec::new();
    };
    let friend = Who::online(after)[me.other().index()];
    let has_joined = before.phase == Phase::Waiting && after.phase == Phase::Playing;
    let is_unanswered = |table: &Table| table.company.take_back[me.index()];
    let told = match () {
        _ if has_joined => Some(News::Joined(friend)),
        _ if after.company.undone != before.company.undone => Some(News::TakenBack),
        _ if is_unanswered(before) && !is_unanswered(after) && after.phase == Phase::Playing => {
            Some(News::TakeBackDeclined(friend))
        }
        _ => None,
    };
    let chimes = has_joined || (after.can_move() && !before.can_move());
    (told
        .map(Effect::Announce)
        .into_iter()
        .chain(chimes.then_some(Effect::Chime)))
    .collect()
}
