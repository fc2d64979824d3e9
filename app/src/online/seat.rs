//! One room in which this browser has a place.

use std::rc::Rc;

use protocol::{
    ErrorCode, Millis, Person, RoomCode,
    client::{self, Connection, Notice, Phase, RoomClient, Table, Ticket},
    room::{Attention, ClubGame, Pace, Snapshot},
    sync::{Answer, SeatQuery},
};

use super::{
    events::{Effect, News},
    news::{self, TimeWarnings},
    socket::{Context, Socket, rest_after},
    standing::{Standing, watched},
    view::SeatView,
};
use crate::{
    play::{Finished, Who},
    save::seats::{Removal, Seat, Watched},
};

pub struct HeldSeat {
    /// What storage is to hold. Its ticket, snapshot and requests follow the client's.
    pub saved: Seat,
    /// Its client has the table's state, with or without a socket.
    pub socket: Socket<RoomClient>,
    /// Whether storage holds the seat, as far as this tab knows.
    pub is_stored: bool,
    /// When it was last on screen.
    pub shown_at: Millis,
    /// Whether its news comes through the inbox, and not on a socket of its own.
    pub uses_inbox: bool,
    /// The latest revision that an inbox has told of.
    pub announced: u32,
    /// The room is not asked over HTTP before this, unless there is a new reason to.
    pub query_rests_until: Millis,
    /// The room has turned its socket away, and is not tried again unasked before this.
    pub rests_until: Option<Millis>,
    /// Whether it has changed while this page ran, and the player has not closed its reminder since.
    has_news: bool,
    is_dismissed: bool,
    /// While it is on screen: how much of it the player had watched before that.
    watched_on_arrival: Option<Watched>,
    warnings: TimeWarnings,
}

pub type ClientStep<'a> = &'a dyn Fn(&mut RoomClient) -> Vec<client::Effect>;

impl HeldSeat {
    pub fn stored(saved: Seat, context: &mut Context) -> HeldSeat {
        let client = RoomClient::new(saved.ticket.clone(), saved.pace, context.random());
        let mut seat = HeldSeat {
            socket: context.socket(client),
            saved,
            is_stored: true,
            shown_at: 0,
            uses_inbox: false,
            announced: 0,
            query_rests_until: 0,
            rests_until: None,
            has_news: false,
            is_dismissed: false,
            watched_on_arrival: None,
            warnings: TimeWarnings::default(),
        };
        seat.restore(context);
        // Storage may have been full when its game ended.
        let before = seat.saved.clone();
        seat.record(context);
        seat.save_if_changed(&before, context);
        seat
    }

    /// `pace` is for a ticket that makes a table.
    pub fn fresh(ticket: Ticket, pace: Option<Pace>, context: &mut Context) -> HeldSeat {
        let saved = Seat {
            pace,
            ..Seat::new(ticket, 0)
        };
        HeldSeat {
            is_stored: false,
            ..HeldSeat::stored(saved, context)
        }
    }

    pub fn code(&self) -> RoomCode {
        self.saved.ticket.code()
    }

    pub fn table(&self) -> Option<&Table> {
        self.socket.client.table().map(Rc::as_ref)
    }

    pub fn standing(&self, now: Millis) -> Option<Standing> {
        Standing::of(&self.saved, self.table(), now)
    }

    pub fn view(&self, now: Millis) -> SeatView {
        let since = |table: &Table| table.seen_at.saturating_sub(table.facts.idle_ms);
        let watched = self.watched_on_arrival.unwrap_or(self.saved.watched);
        let has_missed_a_turn = |table: &Table| {
            let is_theirs = |ply: &rules::Ply| table.side == Some(ply.side.other());
            table.game.plies().last().is_some_and(is_theirs)
                && (watched.game, watched.plies) < (table.facts.game, table.game.plies().len())
        };
        let is_present = (self.socket.client.attention())
            .is_some_and(|attention| attention != Attention::Listening);
        SeatView {
            code: self.code(),
            club: None,
            table: self.socket.client.table().cloned(),
            connection: match self.saved.removal {
                Some(_) => Some(Connection::Stopped(ErrorCode::Withdrawn)),
                None => self.socket.client.connection().filter(|_| is_present),
            },
            standing: self.standing(now),
            since: self.table().map_or(self.saved.at, since),
            has_missed_a_turn: self.table().is_some_and(has_missed_a_turn),
            has_news: self.has_news,
            is_dismissed: self.is_dismissed,
        }
    }

    /// Why the room has turned its socket away, if it has.
    pub fn refusal(&self) -> Option<ErrorCode> {
        match self.socket.client.connection()? {
            Connection::Stopped(reason) => Some(reason),
            _ => None,
        }
    }

    /// Whether this tab sits at the table, and does more than listen.
    pub fn is_attended(&self) -> bool {
        matches!(
            self.socket.client.attention(),
            Some(Attention::Looking | Attention::Distracted)
        ) && self.refusal().is_none()
    }

    pub fn is_over(&self) -> bool {
        self.table()
            .is_some_and(|table| table.facts.ending.is_some())
    }

    /// Whether this tab is playing a game in which time runs.
    pub fn is_under_way(&self) -> bool {
        let is_timed_game = |table: &Table| {
            table.side.is_some() && table.is_timed() && table.phase == Phase::Playing
        };
        self.is_attended() && self.table().is_some_and(is_timed_game)
    }

    /// Whether anything can still happen in the room that the player should hear of.
    pub fn is_live(&self) -> bool {
        let can_change = |table: &Table| match table.side {
            None => table.facts.seat_ask.is_some(),
            Some(_) => {
                table.facts.left == [false; 2]
                    && !(table.is_for_one_visit() && table.facts.ending.is_some())
            }
        };
        let is_open = self.is_stored && self.saved.closed.is_none() && !self.owes_its_room();
        is_open
            && self.table().map_or(
                self.saved.pace.is_some() || !self.saved.ticket.is_confirmed(),
                can_change,
            )
    }

    /// Whether the room has yet to hear of a removal or a handover.
    pub fn owes_its_room(&self) -> bool {
        self.saved.removal.is_some() || !self.saved.formers.is_empty()
    }

    /// When something about it changes with the mere passing of time.
    pub fn wake_at(&self, now: Millis) -> Option<Millis> {
        let claim = (self.table().and_then(|table| table.countdown))
            .map(|countdown| countdown.ends_at)
            .filter(|&time| time > now);
        [
            self.socket.wake_at,
            self.warnings.wake_at,
            self.rests_until,
            claim,
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Opens, changes or closes its socket. One that was turned away is tried again after a rest.
    pub fn attend(&mut self, attention: Option<Attention>, person: &Person, context: &mut Context) {
        let (now, is_present) = (
            context.now,
            attention.is_some_and(|attention| attention != Attention::Listening),
        );
        let has_rested = self.rests_until.take_if(|time| now >= *time).is_some();
        if self.refusal().is_some() && (has_rested || !is_present) {
            self.drive(&|client| client.attend(None, person, now), false, context);
        }
        let attention = attention.filter(|_| is_present || self.rests_until.is_none());
        if attention.is_some() || self.socket.client.attention().is_some() {
            self.drive(
                &|client| client.attend(attention, person, now),
                false,
                context,
            );
        }
        let table = self
            .socket
            .client
            .table()
            .filter(|_| attention.is_some() && self.saved.closed.is_none());
        (self.warnings).mind(table.map(Rc::as_ref), now, &mut context.effects);
    }

    /// Has its client take a step, and keeps storage in step with the client. `is_own_doing` says
    /// that the player needs no news of what changes.
    pub fn drive(&mut self, step: ClientStep<'_>, is_own_doing: bool, context: &mut Context) {
        let (table_before, refusal_before, mut on_socket) = (
            self.socket.client.table().cloned(),
            self.refusal(),
            Vec::new(),
        );
        let asked = step(&mut self.socket.client);
        let others = self.socket.relay(asked, &mut on_socket);
        let table = self.socket.client.table().cloned();
        let is_same = match (&table_before, &table) {
            (Some(before), Some(after)) => Rc::ptr_eq(before, after),
            (before, after) => before.is_none() && after.is_none(),
        };
        let refusal = self.refusal().filter(|_| refusal_before.is_none());
        if !is_same || !others.is_empty() || refusal.is_some() {
            let before = self.saved.clone();
            self.announce(others, context);
            self.follow_client(table_before.as_deref(), is_own_doing, context);
            match refusal {
                Some(reason) => self.turned_away(reason, &before, context),
                None => self.save_if_changed(&before, context),
            }
        }
        // A token, and a move, must be stored before they are sent.
        context.effects.append(&mut on_socket);
    }

    /// Takes in the answer to a query that carried these requests.
    pub fn hear(&mut self, answer: Answer, sent: &SeatQuery, context: &mut Context) {
        let (before, now) = (self.saved.clone(), context.now);
        match answer {
            Answer::Error(reason) if !reason.is_final() => {}
            Answer::Error(_) if sent.leaves => self.forget(context),
            Answer::Error(reason) => {
                // The room has heard them, and tells a device without a seat no more.
                if reason == ErrorCode::SeatMoved && !sent.requests.is_empty() {
                    self.saved.pending.clear();
                    self.restore(context);
                }
                if reason == ErrorCode::TooOld {
                    self.query_rests_until = rest_after(reason, now);
                }
                self.turned_away(reason, &before, context);
            }
            Answer::Table(snapshot) => {
                (self.saved.checked, self.saved.formers) = (now, Vec::new());
                self.save_if_changed(&before, context);
                self.drive(
                    &|client| client.hear((*snapshot).clone(), &sent.requests, now),
                    sent.leaves,
                    context,
                );
                if sent.leaves {
                    self.forget(context);
                }
            }
        }
    }

    /// Takes in what another tab has stored. The tab at the table has the last word on what is pending.
    pub fn follow_storage(&mut self, stored: Seat, context: &mut Context) {
        if stored == self.saved {
            return;
        }
        let (own, is_attended) = (
            std::mem::replace(&mut self.saved, stored.clone()),
            self.is_attended(),
        );
        self.saved.recorded = own.recorded.max(stored.recorded);
        if is_attended {
            (self.saved.pending, self.saved.watched) = (own.pending, own.watched);
        }
        self.restore(context);
        if is_attended
            && self
                .saved
                .pending
                .iter()
                .any(|request| !stored.pending.contains(request))
        {
            self.save_if_changed(&stored, context);
        }
    }

    /// The player has it on screen, or with false no longer.
    pub fn show(&mut self, is_shown: bool, is_visible: bool, context: &mut Context) {
        self.watched_on_arrival.take_if(|_| !is_shown);
        if is_shown {
            self.shown_at = context.now;
        }
        if is_shown && is_visible && self.refusal() != Some(ErrorCode::TakenOver) {
            self.watched_on_arrival.get_or_insert(self.saved.watched);
            self.mark_watched(context);
        }
    }

    /// The player has closed its reminder. One that told of an ending has shown that.
    pub fn dismiss(&mut self, context: &mut Context) {
        (self.has_news, self.is_dismissed) = (false, true);
        if self.is_over() {
            self.mark_watched(context);
        }
    }

    /// Keeps it only until the room has heard.
    pub fn remove(&mut self, removal: Removal, context: &mut Context) {
        self.attend(None, &Person::default(), context);
        if self.saved.closed.is_some() {
            return self.forget(context);
        }
        (self.saved.removal, self.query_rests_until) = (Some(removal), 0);
        if removal == Removal::Everything {
            self.saved.seen = None;
        }
        self.is_stored = true;
        context
            .effects
            .push(Effect::Save(Box::new(self.saved.clone())));
    }

    pub fn forget(&mut self, context: &mut Context) {
        self.saved.pace = None;
        if std::mem::take(&mut self.is_stored) {
            context.effects.push(Effect::Forget(self.code()));
        }
    }

    fn mark_watched(&mut self, context: &mut Context) {
        let Some(table) = self
            .table()
            .filter(|table| table.side.is_some() && self.is_stored)
        else {
            return;
        };
        let (watched, is_done_with) = (
            watched(table),
            table.is_for_one_visit() && table.facts.ending.is_some(),
        );
        if watched != self.saved.watched {
            let before = self.saved.clone();
            self.saved.watched = watched;
            self.saved.pace.take_if(|_| is_done_with);
            self.save_if_changed(&before, context);
        }
    }

    /// Gives the client what `saved` has. Whoever stored that has told the player of it.
    fn restore(&mut self, context: &mut Context) {
        if let Some(seen) = self.saved.seen.clone() {
            let asked = (self.socket.client).restore(seen, self.saved.pending.clone(), context.now);
            self.socket.relay(asked, &mut context.effects);
            self.saved.pending = self.socket.client.pending().to_vec();
        }
    }

    fn announce(&self, told: Vec<client::Effect>, context: &mut Context) {
        let Some(table) = self.table().filter(|_| self.saved.removal.is_none()) else {
            return;
        };
        let news = |effect| match effect {
            client::Effect::Notice(Notice::MoveRefused) => {
                Some(News::MoveRefused(news::opponent(table)))
            }
            client::Effect::Notice(Notice::Overtaken) => Some(News::Overtaken),
            client::Effect::Notice(Notice::Reaction(from, reaction)) if self.is_attended() => {
                Some(News::Reaction(Who::online(table)[from.index()], reaction))
            }
            _ => None,
        };
        (context.effects).extend(told.into_iter().filter_map(news).map(Effect::Announce));
    }

    /// Copies the client's state into `saved`, and tells the player what is new in it.
    fn follow_client(&mut self, before: Option<&Table>, is_own_doing: bool, context: &mut Context) {
        let (client, saved) = (&self.socket.client, &mut self.saved);
        saved.ticket = client.ticket().clone();
        let Some((table, latest)) = client.table().zip(client.latest()) else {
            return;
        };
        if saved.pending != client.pending() {
            (saved.pending, self.query_rests_until) = (client.pending().to_vec(), 0);
        }
        let version = |(snapshot, _): &(Snapshot, _)| (snapshot.revision, snapshot.you);
        if saved.seen.as_ref().map(version) != Some(version(latest)) {
            saved.seen = Some(latest.clone());
            (self.has_news, self.is_dismissed) = (before.is_some(), false);
        }
        let is_asking = |table: &Table| table.side.is_none() && table.facts.seat_ask.is_some();
        let has_seen_end =
            (saved.watched.game, saved.watched.has_ended) == (table.facts.game, true);
        // Only a slow game that had begun is worth telling of, once its club has stopped it.
        let is_called_away = table.facts.club_game == Some(ClubGame::Stopped)
            && (table.is_timed() || !table.game.have_both_moved());
        let is_done_with = is_called_away || (table.is_for_one_visit() && has_seen_end);
        if table.side.is_some() || is_asking(table) {
            (saved.pace, saved.closed) = ((!is_done_with).then_some(table.facts.pace), None);
        } else if table.facts.is_replaced || table.facts.is_barred {
            saved.closed.get_or_insert(if table.facts.is_barred {
                ErrorCode::SeatFreed
            } else {
                ErrorCode::SeatMoved
            });
        } else if before.is_some_and(is_asking) {
            saved.closed = Some(ErrorCode::NotAllowed);
        }
        if let Some(before) = before.filter(|_| !is_own_doing && saved.removal.is_none()) {
            context.effects.extend(news::between(before, table));
        }
        self.record(context);
    }

    /// Adds a game to the history once, however often the room tells of it.
    fn record(&mut self, context: &mut Context) {
        let is_new_result = |table: &&Rc<Table>| {
            table.side.is_some()
                && table.facts.ending.is_some()
                && self.saved.recorded < table.facts.game
        };
        if let Some(table) = self.socket.client.table().filter(is_new_result) {
            self.saved.recorded = table.facts.game;
            let finished = Finished::online(table, self.saved.ticket.code(), context.now);
            let is_wanted = self.saved.removal != Some(Removal::Everything);
            (context.effects).extend(finished.filter(|_| is_wanted).map(Effect::Record));
        }
    }

    fn turned_away(&mut self, reason: ErrorCode, before: &Seat, context: &mut Context) {
        let is_gone = matches!(reason, ErrorCode::UnknownCode | ErrorCode::Withdrawn);
        let side = self.table().map(|table| table.side);
        // A freed or a moved token is kept even so, or a reload would ask for a seat under a new one.
        if is_gone && side.flatten().is_none() && self.saved.pace.is_none() {
            return self.forget(context);
        }
        if is_gone || matches!(reason, ErrorCode::SeatFreed | ErrorCode::SeatMoved) {
            let was_refused_a_seat = is_gone && side == Some(None);
            self.saved.closed = Some(if was_refused_a_seat {
                ErrorCode::NotAllowed
            } else {
                reason
            });
            (self.saved.formers, self.query_rests_until) = (Vec::new(), 0);
            // A room still hears what was done on a device before its seat moved.
            if reason != ErrorCode::SeatMoved {
                let told = self.socket.client.give_up_pending(context.now);
                self.announce(told, context);
                self.saved.pending.clear();
            }
        } else if reason != ErrorCode::TakenOver {
            self.rests_until = Some(rest_after(reason, context.now));
        }
        self.save_if_changed(before, context);
    }

    fn save_if_changed(&mut self, before: &Seat, context: &mut Context) {
        if before.ticket.code() != self.code() {
            context.effects.push(Effect::Forget(before.ticket.code()));
        }
        if self.saved != *before || !self.is_stored {
            self.store(context);
        }
    }

    pub fn store(&mut self, context: &mut Context) {
        (self.saved.at, self.is_stored) = (context.now, true);
        context
            .effects
            .push(Effect::Save(Box::new(self.saved.clone())));
    }
}
