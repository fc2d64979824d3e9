//! One club in which this browser has a place, or whose page it shows.

use std::rc::Rc;

use protocol::{
    ClubCode, ClubId, ErrorCode, Millis, Token,
    client::{self, ClubClient, Connection, Notice},
    club::{Admission, Focus, OwnTable, Request, Stance, Ticket, View},
    sync::Profile,
};

use super::{
    events::{Effect, News},
    socket::{Context, Socket, rest_after},
    view::ClubView,
};
use crate::{
    play::{Who, link},
    save::{Membership, clubs::list},
};

/// In a busy round the club changes every second. What concerns others only is stored no more often than this.
const SAVE_PAUSE: Millis = 5_000;

pub struct HeldClub {
    /// What storage is to hold. It follows the client.
    pub saved: Membership,
    pub socket: Socket<ClubClient>,
    /// Whether storage holds it, as far as this tab knows.
    pub is_stored: bool,
    /// Until then the player counts as here, having been at its page or one of its tables.
    pub here_until: Millis,
    /// Its tables that the player has just been given, until they have seats.
    pub new_tables: Vec<OwnTable>,
    /// Its tournament has just ended, and the screen has yet to follow.
    pub has_new_podium: bool,
    seeks_after: Option<u32>,
    /// Someone else has had this device, so the form offers no name.
    is_lent: bool,
    /// The stamp of the push address that this socket has been given.
    sent_stamp: Option<u32>,
    save_at: Option<Millis>,
    /// It has turned this tab away, and is not tried again unasked before this.
    rests_until: Option<Millis>,
}

pub type ClubStep<'a> = &'a dyn Fn(&mut ClubClient) -> Vec<client::Effect>;

impl HeldClub {
    pub fn new(saved: Membership, is_stored: bool, context: &mut Context) -> HeldClub {
        let client = ClubClient::new(saved.ticket.clone(), saved.view.clone(), context.random());
        HeldClub {
            socket: context.socket(client),
            saved,
            is_stored,
            here_until: 0,
            new_tables: Vec::new(),
            has_new_podium: false,
            seeks_after: None,
            is_lent: false,
            sent_stamp: None,
            save_at: None,
            rests_until: None,
        }
    }

    pub fn id(&self) -> ClubId {
        self.saved.id()
    }

    pub fn code(&self) -> ClubCode {
        self.saved.ticket.code
    }

    pub fn token(&self) -> &Token {
        &self.saved.ticket.token
    }

    pub fn club(&self) -> &View {
        &self.saved.view
    }

    pub fn view(&self) -> ClubView {
        let client = &self.socket.client;
        ClubView {
            code: self.code(),
            club: self.saved.view.clone(),
            connection: client.connection(),
            founding: self.saved.ticket.create.clone(),
            has_place: self.saved.has_place(),
            is_seeking: self.seeks_after.is_some(),
            is_busy: !client.pending().is_empty(),
            is_lent: self.is_lent,
        }
    }

    pub fn wake_at(&self, now: Millis) -> Option<Millis> {
        let leaving = Some(self.here_until).filter(|&time| time > now);
        [self.socket.wake_at, self.save_at, self.rests_until, leaving]
            .into_iter()
            .flatten()
            .min()
    }

    /// Whether the club can have anything to say to this token.
    pub fn is_live(&self) -> bool {
        self.saved.has_place()
            || self.saved.ticket.has_errand()
            || matches!(self.club().admission(), None | Some(Admission::Outside))
    }

    pub fn seek(&mut self, is_seeking: bool) {
        self.seeks_after = self
            .club()
            .own
            .as_ref()
            .map(|own| own.last_table)
            .filter(|_| is_seeking);
    }

    /// Begins again with another ticket, on a new socket.
    pub fn replace(&mut self, saved: Membership, context: &mut Context) {
        context
            .effects
            .push(Effect::Disconnect(self.socket.channel));
        *self = HeldClub {
            here_until: self.here_until,
            is_lent: self.is_lent,
            ..HeldClub::new(saved, self.is_stored, context)
        };
    }

    /// Takes a new token, and has the club told that the old one has left, or has lent the device.
    pub fn give_up_token(&mut self, is_lending: bool, context: &mut Context) {
        let old = self.saved.ticket.clone();
        let mut ticket = Ticket {
            token: context.token(),
            create: None,
            formers: Vec::new(),
            ..old
        };
        if self.saved.has_place() {
            let told = if is_lending {
                &mut ticket.lenders
            } else {
                &mut ticket.leavers
            };
            // The place may be with a device that has handed it over.
            (old.formers.into_iter().chain([old.token])).for_each(|token| list(told, token));
        }
        self.is_lent = is_lending;
        self.replace(Membership::new(ticket), context);
        self.store(context);
    }

    /// Starts its client, and keeps the club told of the player's focus, wishes and address.
    pub fn attend(&mut self, focus: Focus, profile: &Profile, context: &mut Context) {
        let now = context.now;
        if self
            .save_at
            .is_some_and(|time| now >= time || focus != Focus::Club)
        {
            self.store(context);
        }
        if !self.is_live() {
            return;
        }
        if self.rests_until.take_if(|time| now >= *time).is_some() {
            self.drive(&|client| client.handle(client::Event::Retry, now), context);
        }
        let last_table = self.club().own.as_ref().map(|own| own.last_table);
        self.seeks_after
            .take_if(|after| Some(*after) != last_table || focus == Focus::Away);
        let stance = Stance {
            focus,
            seeks_after: self.seeks_after,
        };
        self.drive(&|client| client.look(stance, now), context);
        self.drive(&|client| client.handle(client::Event::Tick, now), context);

        let client = &self.socket.client;
        let is_connected = client.connection() == Connection::Connected;
        self.sent_stamp.take_if(|_| !is_connected);
        let lacks_address = |own: &protocol::club::Own| {
            own.push_stamp != profile.stamp && self.sent_stamp != Some(profile.stamp)
        };
        let request = match &self.saved.joins {
            _ if !is_connected || !client.pending().is_empty() => return,
            Some(person) => Request::Join(person.clone()),
            None if self.club().own_id().is_some()
                && self.club().own.as_ref().is_some_and(lacks_address) =>
            {
                self.sent_stamp = Some(profile.stamp);
                Request::Reach {
                    push: profile.push.clone(),
                    stamp: profile.stamp,
                }
            }
            None => return,
        };
        self.drive(&|client| client.ask(request.clone(), now), context);
    }

    /// Has its client take a step, keeps storage in step with the client, and tells the player what is new.
    pub fn drive(&mut self, step: ClubStep<'_>, context: &mut Context) {
        let (before, was) = (self.saved.clone(), self.socket.client.connection());
        let (asked, mut on_socket) = (step(&mut self.socket.client), Vec::new());
        let told = self.socket.relay(asked, &mut on_socket);
        let client = &self.socket.client;
        (self.saved.ticket, self.saved.view) = (client.ticket().clone(), client.view().clone());
        let has_answer = !matches!(self.club().admission(), None | Some(Admission::Outside));
        match client.connection() {
            Connection::Stopped(ErrorCode::UnknownCode) => self.saved.joins = None,
            now @ Connection::Stopped(reason) if now != was => {
                self.rests_until = Some(rest_after(reason, context.now))
            }
            _ => _ = self.saved.joins.take_if(|_| has_answer),
        }
        told.into_iter()
            .for_each(|effect| self.heed(effect, context));
        let own = |saved: &Membership| {
            (
                saved.ticket.clone(),
                saved.joins.clone(),
                saved.view.own.clone(),
            )
        };
        if own(&before) != own(&self.saved) {
            self.announce(&before.view, context);
            if before.id() != self.id() && std::mem::take(&mut self.is_stored) {
                context.effects.push(Effect::ForgetMembership(before.id()));
            }
            self.store(context);
        } else if !Rc::ptr_eq(&before.view, &self.saved.view) {
            self.save_at.get_or_insert(context.now + SAVE_PAUSE);
        }
        // A token must be stored before it is sent.
        context.effects.append(&mut on_socket);
    }

    /// Stores it, or removes it from storage if the player has nothing to do with the club.
    pub fn store(&mut self, context: &mut Context) {
        let is_kept = self.saved.has_place() || self.saved.ticket.has_errand() || !self.is_live();
        self.save_at = None;
        match (is_kept, std::mem::replace(&mut self.is_stored, is_kept)) {
            (true, _) => context
                .effects
                .push(Effect::SaveMembership(self.saved.clone().into())),
            (false, true) => context.effects.push(Effect::ForgetMembership(self.id())),
            (false, false) => {}
        }
    }

    fn heed(&mut self, told: client::Effect, context: &mut Context) {
        let is_watched = self.socket.client.stance().focus == Focus::Club;
        match told {
            // Only a push address can be too large, and the club does without one.
            client::Effect::Notice(Notice::Refused(ErrorCode::TooLarge)) => {}
            client::Effect::Notice(Notice::Refused(reason)) => {
                self.saved
                    .joins
                    .take_if(|_| reason != ErrorCode::Unavailable);
                context
                    .effects
                    .extend(is_watched.then_some(Effect::Announce(News::ClubRefused(reason))));
            }
            client::Effect::Notice(Notice::Recalled(game)) if is_watched => {
                context
                    .effects
                    .extend(link::club_review_path(self.club(), &game).map(Effect::Go));
            }
            _ => {}
        }
    }

    fn announce(&mut self, before: &View, context: &mut Context) {
        let now = &self.saved.view;
        let is_new = |table: &&OwnTable| {
            before
                .own_tables()
                .iter()
                .all(|known| known.code != table.code)
        };
        self.new_tables
            .extend(now.own_tables().iter().filter(is_new));
        let is_running = |club: &View| Some(club.own.as_ref()?.is_tournament_running);
        self.has_new_podium |= [before, now].map(is_running) == [Some(true), Some(false)];
        let free_round = |club: &View| club.own.as_ref()?.free_round;
        let last_known = before.knocks().last().map_or(0, |knock| knock.number);
        let news = match now
            .knocks()
            .last()
            .filter(|knock| knock.number > last_known)
        {
            Some(knock) => Some(News::Knock(Who::friend(
                knock.person.name.in_text().as_deref(),
            ))),
            None if free_round(now).is_some() && free_round(now) != free_round(before) => {
                Some(News::FreeRound)
            }
            None => (before.admission() == Some(Admission::Waiting) && now.own_id().is_some())
                .then_some(News::LetIn),
        };
        context.effects.extend(
            news.into_iter()
                .flat_map(|news| [Effect::Announce(news), Effect::Chime]),
        );
    }
}
