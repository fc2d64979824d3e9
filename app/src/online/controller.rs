use std::cmp::Reverse;

use protocol::{
    Millis, Name, RoomCode,
    client::{self, Table, Ticket},
    inbox::InboxId,
    room::{Attention, Pace},
    sync::{self, Profile},
};

use super::{
    club::HeldClub,
    events::{Channel, Effect, Event, News, Screen},
    inbox::Inbox,
    projection::Projection,
    search::Search,
    seat::{ClientStep, HeldSeat},
    socket::Context,
    syncing::{self, Profiles, Syncing},
    view::{OnlineView, SeatView},
};
use crate::{
    order,
    route::Page,
    save::seats::{Removal, Seat},
};

/// How many tables listen on sockets of their own. That costs the server least, since a table's socket
/// also serves for playing there. The others share the inbox's.
const MOST_DIRECT: usize = 3;
/// How long the player stays at a timed table out of sight, before its game and after it.
const LINGER: Millis = 10 * 60 * 1000;

/// Every seat, every club and the queue. It sits at the table on screen, and keeps all the others current.
pub struct Online {
    pub(super) seats: Vec<HeldSeat>,
    pub(super) clubs: Vec<HeldClub>,
    /// The club's table that the player is to be taken to.
    pub(super) summons: Option<RoomCode>,
    pub(super) projection: Projection,
    search: Search,
    inbox: Inbox,
    syncing: Syncing,
    pub(super) profile: Profile,
    pub(super) profiles: Profiles,
    /// The push address whose renewal has been asked for.
    renewed: Option<String>,
    pub(super) is_hidden: bool,
    pub(super) screen: Screen,
    pub(super) context: Context,
}

impl Online {
    /// Tokens come from `entropy`, so it must be a secure source.
    pub fn new(entropy: impl FnMut() -> [u8; 16] + 'static) -> Online {
        Online {
            seats: Vec::new(),
            clubs: Vec::new(),
            summons: None,
            projection: Projection::default(),
            search: Search::default(),
            inbox: Inbox::default(),
            syncing: Syncing::default(),
            profile: Profile::default(),
            profiles: Profiles::default(),
            renewed: None,
            is_hidden: false,
            screen: Screen::Elsewhere,
            context: Context::new(Box::new(entropy)),
        }
    }

    pub fn view(&self) -> OnlineView {
        let in_its_club = |seat: SeatView| match self.club_of(seat.code) {
            Some(club) => seat.in_club(club.code(), club.club()),
            None => seat,
        };
        let mut seats: Vec<_> = (self.seats.iter())
            .map(|seat| in_its_club(seat.view(self.context.now)))
            .collect();
        order::sort_by_key(&mut seats, |seat| {
            let deadline = seat.near_deadline(self.context.now).unwrap_or(Millis::MAX);
            (deadline, Reverse((seat.awaits_me(), seat.since)), seat.code)
        });
        OnlineView {
            screen: self.screen,
            seats,
            clubs: self.clubs.iter().map(HeldClub::view).collect(),
            boards: self.projection.boards(),
            search: self.search.view(),
            profile: self.profile.clone(),
        }
    }

    /// What the service worker sends, with its new address, if the browser changes that while the app is closed.
    pub fn profile_requests(&self) -> Vec<sync::Request> {
        syncing::profile_requests(&self.seats, &self.profiles)
    }

    #[must_use]
    pub fn handle(&mut self, event: Event, now: Millis) -> Vec<Effect> {
        self.context.now = now;
        self.apply(event, now);
        self.requeue_if_stood_up();
        self.mind_profile();
        self.follow_clubs();
        self.share_out_sockets();
        self.follow_screen();
        (self.search).queue_while_seen(self.is_hidden, &mut self.context);
        (self.seats).retain(|seat| seat.is_stored || seat.socket.client.attention().is_some());
        (self.syncing).ask_if_due(&mut self.seats, &self.profiles, &mut self.context);
        let others = [
            self.search.wake_at(),
            self.inbox.wake_at(),
            self.syncing.wake_at,
            self.projection.wake_at(),
        ];
        let wake_at = (self
            .seats
            .iter()
            .map(|seat| seat.wake_at(now))
            .chain(self.clubs.iter().map(|club| club.wake_at(now)))
            .chain(others))
        .flatten()
        .min();
        self.context.effects.extend(wake_at.map(Effect::WakeAt));
        std::mem::take(&mut self.context.effects)
    }

    fn apply(&mut self, event: Event, now: Millis) {
        match event {
            Event::Loaded(seats, clubs, profile) => {
                self.load(seats, profile);
                self.load_clubs(clubs);
            }
            Event::Profile(profile) => {
                if profile.person.name != self.profile.person.name {
                    self.syncing.wait_for_typing(now);
                }
                self.change_profile(profile);
            }
            Event::Rejoin(codes) => {
                for seat in (self.seats.iter_mut())
                    .filter(|seat| codes.contains(&seat.code()) && !seat.owes_its_room())
                {
                    seat.shown_at = now;
                    seat.attend(
                        Some(Attention::Distracted),
                        &self.profile.person,
                        &mut self.context,
                    );
                }
            }
            Event::ChoosingName(is_choosing) => self.syncing.holds_takeovers = is_choosing,
            Event::Shown(screen) => self.screen = screen,
            Event::Invite(setup, pace) => {
                let ticket = Ticket::create(setup, self.context.token(), self.context.random());
                self.leave();
                self.open(ticket, Some(pace));
            }
            Event::Remove(code) => self.remove(Removal::Table, |seat| seat.code() == code),
            Event::RemoveAll => {
                self.remove(Removal::Everything, |_| true);
                self.leave_all_clubs();
            }
            Event::Search(browser) => {
                self.leave();
                self.leave_room_page();
                self.search.cancel(&mut self.context);
                self.search.seeker = Some(browser);
            }
            Event::CancelSearch => self.search.cancel(&mut self.context),
            Event::Leave => self.leave(),
            Event::Act(code, action) => self.act(code, &|client| client.act(action, now)),
            Event::CreateClub(founding) => self.create_club(founding),
            Event::InClub(id, action) => self.act_in_club(id, action),
            Event::Retry(code) => {
                self.act(code, &|client| client.handle(client::Event::Retry, now))
            }
            Event::Dismiss(code) => {
                let seats = self.seats.iter_mut().filter(|seat| seat.code() == code);
                seats.for_each(|seat| seat.dismiss(&mut self.context));
            }
            Event::Synced(number, body) => {
                (self.syncing).hear(number, body.as_deref(), &mut self.seats, &mut self.context)
            }
            Event::Nudged(code) => {
                for seat in self.seats.iter_mut().filter(|seat| seat.code() == code) {
                    (seat.saved.checked, seat.query_rests_until) = (0, 0);
                }
                self.syncing.hurry();
                self.drive(
                    &|seat| seat.code() == code,
                    &|client| client.handle(client::Event::Resumed, now),
                    false,
                );
            }
            Event::Socket(channel, event) => self.report(Some(channel), event.for_client()),
            Event::Tick => self.report(None, client::Event::Tick),
            Event::Hidden(is_hidden) => {
                self.is_hidden = is_hidden;
                self.syncing.hurry();
            }
            Event::Resumed => {
                for seat in &mut self.seats {
                    seat.query_rests_until = 0;
                    seat.rests_until.iter_mut().for_each(|time| *time = now);
                }
                self.inbox.end_rest();
                self.syncing.hurry();
                self.report(None, client::Event::Resumed);
            }
        }
    }

    /// A seat that storage no longer has is let go, unless this tab sits at it.
    fn load(&mut self, stored: Vec<Seat>, profile: Profile) {
        let mut held = std::mem::take(&mut self.seats);
        for saved in stored {
            // Staying would make this tab a watcher of the table that another has removed.
            let is_left =
                |seat: &HeldSeat| seat.code() == saved.ticket.code() && seat.is_attended();
            if saved.removal.is_some()
                && self.screen == Screen::Room(Some(saved.ticket.code()))
                && held.iter().any(is_left)
            {
                self.leave_room_page();
            }
            let is_same = |seat: &HeldSeat| {
                seat.code() == saved.ticket.code()
                    && seat.saved.ticket.token() == saved.ticket.token()
            };
            self.seats.push(match held.iter().position(is_same) {
                Some(place) => {
                    let mut seat = held.remove(place);
                    seat.follow_storage(saved, &mut self.context);
                    seat
                }
                None => HeldSeat::stored(saved, &mut self.context),
            });
        }
        for mut seat in held {
            let is_replaced = self.seats.iter().any(|other| other.code() == seat.code());
            if !is_replaced && (seat.is_attended() || !seat.is_stored) {
                self.seats.push(seat);
            } else {
                seat.attend(None, &profile.person, &mut self.context);
            }
        }
        self.adopt_profile(profile);
    }

    fn adopt_profile(&mut self, profile: Profile) {
        if profile != self.profile {
            (self.profiles, self.profile) = (Profiles::new(&profile), profile);
            (self.seats.iter_mut()).for_each(|seat| seat.query_rests_until = 0);
        }
    }

    fn change_profile(&mut self, profile: Profile) {
        if profile != self.profile {
            (self.context.effects).push(Effect::SaveProfile(profile.clone()));
            self.adopt_profile(profile);
        }
    }

    /// Takes up the name that came with a seat, and has a push address renewed that a room found dead.
    fn mind_profile(&mut self) {
        let own = |seat: &HeldSeat| {
            let table = seat
                .table()
                .filter(|table| table.facts.is_person_inherited && seat.is_live())?;
            Some(table.facts.people[table.side?.index()].clone())
        };
        if self.profile.person.name == Name::default()
            && let Some(person) = self.seats.iter().find_map(own)
        {
            self.change_profile(Profile {
                person,
                ..self.profile.clone()
            });
        }
        let is_gone = |seat: &HeldSeat| {
            let facts = seat.table().map(|table| &table.facts);
            facts.is_some_and(|facts| {
                facts.is_push_gone && facts.profile_stamp == self.profiles.of(seat).stamp
            })
        };
        if let Some(push) = &self.profile.push
            && self.renewed.as_ref() != Some(&push.endpoint)
            && self.seats.iter().any(is_gone)
        {
            self.renewed = Some(push.endpoint.clone());
            self.context.effects.push(Effect::RenewPush);
        }
    }

    /// A few tables all get sockets of their own. Of more, only the games under way do, if those are few.
    fn share_out_sockets(&mut self) {
        // A room can tell an inbox nothing before the player has a seat there, and a quick match is soon over.
        let may_use_inbox = |seat: &HeldSeat| {
            let is_table = |table: &Table| table.side.is_some() && !table.is_with_stranger();
            seat.is_live()
                && seat
                    .table()
                    .map_or(seat.saved.ticket.is_confirmed(), is_table)
        };
        let tables = self.seats.iter().filter(|seat| may_use_inbox(seat));
        let are_many = tables.clone().count() > MOST_DIRECT;
        let are_many_under_way = tables.filter(|seat| !seat.is_over()).count() > MOST_DIRECT;
        for seat in &mut self.seats {
            let uses_inbox =
                may_use_inbox(seat) && are_many && (are_many_under_way || seat.is_over());
            if std::mem::replace(&mut seat.uses_inbox, uses_inbox) != uses_inbox {
                seat.query_rests_until = 0;
            }
        }
        if are_many && self.profile.inbox.is_none() {
            let inbox = Some(InboxId::new(self.context.random()));
            self.change_profile(Profile {
                inbox,
                ..self.profile.clone()
            });
        }
        let wanted = self.profile.inbox.as_ref().filter(|_| are_many);
        self.inbox.follow(wanted, &mut self.context);
    }

    /// Passes an event to the client of one channel, or to all.
    fn report(&mut self, channel: Option<Channel>, event: client::Event<'_>) {
        let now = self.context.now;
        let is_meant = |seat: &HeldSeat| {
            seat.socket.is_meant_by(channel) && seat.socket.client.attention().is_some()
        };
        self.drive(&is_meant, &|client| client.handle(event, now), false);
        self.report_to_clubs(channel, event);
        for (room, revision) in self.inbox.report(channel, event, &mut self.context) {
            let is_news = |seat: &&mut HeldSeat| {
                seat.saved.ticket.room() == Some(&room) && revision > seat.announced
            };
            if let Some(seat) = self.seats.iter_mut().find(is_news) {
                (seat.announced, seat.query_rests_until) = (revision, 0);
                self.syncing.hurry();
            }
        }
        if let Some(ticket) = self.search.report(channel, event, &mut self.context) {
            self.search.cancel(&mut self.context);
            self.open(ticket, None);
            (self.context.effects).extend([Effect::Announce(News::Matched), Effect::Chime]);
        }
    }

    fn act(&mut self, code: RoomCode, step: ClientStep<'_>) {
        self.drive(
            &|seat| seat.code() == code && seat.saved.removal.is_none(),
            step,
            true,
        );
    }

    fn drive(
        &mut self,
        is_meant: &dyn Fn(&HeldSeat) -> bool,
        step: ClientStep<'_>,
        is_own_doing: bool,
    ) {
        for seat in self.seats.iter_mut().filter(|seat| is_meant(seat)) {
            let code = seat.code();
            seat.drive(step, is_own_doing, &mut self.context);
            // Another room had a new invite's code, and the client has drawn another.
            if seat.code() != code && self.screen == Screen::Room(Some(code)) {
                self.screen = Screen::Room(Some(seat.code()));
                (self.context.effects).push(Effect::Redirect(seat.code().join_path()));
            }
        }
    }

    /// Sits at the table on screen, unless time runs at another, and listens to the rest.
    fn follow_screen(&mut self) {
        let on_screen = match self.screen {
            Screen::Room(shown) => shown,
            Screen::Club { .. } | Screen::Home | Screen::Elsewhere => None,
        };
        let is_held_up =
            (self.seats.iter()).any(|seat| Some(seat.code()) != on_screen && seat.is_under_way());
        let shown = on_screen.filter(|_| !is_held_up);
        if let Some(code) = shown {
            self.prepare_to_sit(code);
        }
        let mut listeners = 0;
        for seat in &mut self.seats {
            let is_shown = Some(seat.code()) == shown;
            let may_go_on =
                |table: &Table| table.side.is_some() && table.is_timed() && table.has_rematch();
            let lingers = seat.is_attended()
                && seat.table().is_some_and(may_go_on)
                && self.context.now < seat.shown_at + LINGER;
            let attention = match () {
                _ if seat.owes_its_room() => None,
                _ if is_shown && !self.is_hidden => Some(Attention::Looking),
                _ if is_shown || lingers || seat.is_under_way() => Some(Attention::Distracted),
                // Those that cannot use the inbox come on top of those that need not.
                _ if seat.is_live() && !seat.uses_inbox && listeners < 3 * MOST_DIRECT => {
                    listeners += 1;
                    Some(Attention::Listening)
                }
                _ => None,
            };
            seat.attend(attention, &self.profile.person, &mut self.context);
            seat.show(is_shown, !self.is_hidden, &mut self.context);
            // A match would pull the player out of a game against the clock.
            if is_shown && seat.is_under_way() {
                self.search.cancel(&mut self.context);
            }
        }
    }

    /// Gives the player a face, and a ticket for this room, unless they have them.
    fn prepare_to_sit(&mut self, code: RoomCode) {
        if self.profile.person.face.is_none() {
            let mut profile = self.profile.clone();
            profile.person.face = Some((self.context.random() as u8).into());
            self.change_profile(profile);
        }
        if self.seats.iter().all(|seat| seat.code() != code) {
            let ticket = Ticket::join(code, self.context.token());
            (self.seats).push(HeldSeat::fresh(ticket, None, &mut self.context));
        }
    }

    /// Goes to the room of a new ticket.
    fn open(&mut self, ticket: Ticket, pace: Option<Pace>) {
        let code = ticket.code();
        self.screen = Screen::Room(Some(code));
        self.context.effects.push(Effect::Go(code.join_path()));
        let seat = HeldSeat::fresh(ticket, pace, &mut self.context);
        self.hold(seat);
    }

    /// Adds a seat, in place of any other for its code.
    pub(super) fn hold(&mut self, seat: HeldSeat) {
        for mut other in self
            .seats
            .extract_if(.., |other| other.code() == seat.code())
        {
            other.attend(None, &self.profile.person, &mut self.context);
        }
        self.seats.insert(0, seat);
    }

    pub(super) fn leave(&mut self) {
        let is_meant =
            |seat: &&mut HeldSeat| seat.is_attended() && seat.table().is_some_and(Table::is_timed);
        for seat in self.seats.iter_mut().filter(is_meant) {
            seat.attend(None, &self.profile.person, &mut self.context);
        }
    }

    pub(super) fn remove(&mut self, removal: Removal, is_meant: impl Fn(&HeldSeat) -> bool) {
        let is_shown =
            |seat: &HeldSeat| is_meant(seat) && self.screen == Screen::Room(Some(seat.code()));
        if self.seats.iter().any(is_shown) {
            self.leave_room_page();
        }
        for seat in self.seats.iter_mut().filter(|seat| is_meant(seat)) {
            seat.remove(removal, &mut self.context);
        }
        self.syncing.hurry();
    }

    fn leave_room_page(&mut self) {
        if matches!(self.screen, Screen::Room(_)) {
            self.screen = Screen::Home;
            (self.context.effects).push(Effect::Redirect(Page::Online.path().into()));
        }
    }

    fn requeue_if_stood_up(&mut self) {
        let is_stood_up = |seat: &&mut HeldSeat| {
            seat.is_attended() && seat.table().is_some_and(Table::is_stood_up)
        };
        if let Some(seat) = self.seats.iter_mut().find(is_stood_up) {
            seat.attend(None, &self.profile.person, &mut self.context);
            seat.forget(&mut self.context);
            self.leave_room_page();
            (self.context.effects).extend([Effect::SearchAgain, Effect::Announce(News::Requeued)]);
        }
    }
}
