use protocol::{
    Millis, RoomCode,
    client::{self, Sitter, Ticket},
    sync::Profile,
};

use super::{
    events::{Channel, Effect, Event, News, Screen},
    line::Context,
    search::Search,
    seat::{ClientStep, HeldSeat},
    syncing::Syncing,
    view::{OnlineView, SeatPhase},
};
use crate::{route::Page, save::Seat};

/// How many tables stay connected out of sight, and for how long after their last news.
const MOST_LINGERING: usize = 2;
const LINGER: Millis = 10 * 60 * 1000;

/// Every seat and the queue. It connects to the room on screen, stays connected to a few that the
/// player has just looked away from, and asks about the rest in one request.
pub struct Online {
    seats: Vec<HeldSeat>,
    search: Search,
    syncing: Syncing,
    /// `None` until storage has been read.
    profile: Option<Profile>,
    /// The room that was last told the profile for contradicting it. One that refuses it is not told again.
    corrected: Option<RoomCode>,
    is_hidden: bool,
    screen: Screen,
    context: Context,
}

impl Online {
    /// Tokens come from `entropy`, so it must be a secure source.
    pub fn new(entropy: impl FnMut() -> [u8; 16] + 'static) -> Online {
        Online {
            seats: Vec::new(),
            search: Search::default(),
            syncing: Syncing::default(),
            profile: None,
            corrected: None,
            is_hidden: false,
            screen: Screen::Elsewhere,
            context: Context::new(Box::new(entropy)),
        }
    }

    pub fn view(&self) -> OnlineView {
        let mut seats: Vec<_> = self.seats.iter().map(HeldSeat::view).collect();
        seats.sort_unstable_by_key(|seat| std::cmp::Reverse((seat.awaits_me(), seat.since())));
        OnlineView {
            screen: self.screen,
            seats,
            search: self.search.view(),
            profile: self.profile(),
        }
    }

    #[must_use]
    pub fn handle(&mut self, event: Event, now: Millis) -> Vec<Effect> {
        self.context.now = now;
        self.apply(event, now);
        self.requeue_if_stood_up();
        self.follow_screen();
        self.search
            .queue_while_seen(self.is_hidden, &mut self.context);
        self.seats
            .retain(|seat| seat.is_stored || seat.line.is_some());
        self.sync();
        let rooms = (self.seats.iter()).filter_map(|seat| seat.line.as_ref()?.wake_at);
        let wake_at = rooms
            .chain(self.search.wake_at())
            .chain(self.syncing.wake_at())
            .min();
        self.context.effects.extend(wake_at.map(Effect::WakeAt));
        std::mem::take(&mut self.context.effects)
    }

    fn apply(&mut self, event: Event, now: Millis) {
        match event {
            Event::Loaded(stored, profile) => self.load(stored, profile),
            Event::Profile(profile) => self.change_profile(profile),
            Event::Rejoin(codes) => codes.into_iter().for_each(|code| self.connect(code)),
            Event::Shown(screen) => {
                if std::mem::replace(&mut self.screen, screen) != screen && screen == Screen::Home {
                    self.syncing.unless_fresh(now);
                }
            }
            Event::Invite(setup, pace) => {
                let ticket = Ticket::for_table(setup, self.context.token(), self.context.random());
                self.leave();
                self.open(ticket).saved.pace = Some(pace);
            }
            Event::Remove(code) => self.remove(|seat| seat.code() == code),
            Event::RemoveAll => self.remove(|_| true),
            Event::Receive(seats) => seats.into_iter().for_each(|seat| self.receive(seat)),
            Event::Search(browser) => {
                self.leave();
                self.leave_room_page();
                self.search.cancel(&mut self.context);
                self.search.seeker = Some(browser);
            }
            Event::CancelSearch => self.search.cancel(&mut self.context),
            Event::Leave => self.leave(),
            Event::Act(code, action) => self.act(code, &|client| client.act(action, now)),
            Event::ActAtTable(code, action) => {
                self.act(code, &|client| client.act_at_table(action, now))
            }
            Event::Retry(code) => {
                self.act(code, &|client| client.handle(client::Event::Retry, now))
            }
            Event::Dismiss(code) => {
                let seats = self.seats.iter_mut().filter(|seat| seat.code() == code);
                seats.for_each(|seat| seat.is_dismissed = true);
            }
            Event::Synced(number, body) => {
                self.syncing
                    .hear(number, body.as_deref(), &mut self.seats, &mut self.context)
            }
            Event::Nudged => self.syncing.soon(now),
            Event::Socket(channel, event) => self.report(Some(channel), event.for_client()),
            Event::Tick => self.report(None, client::Event::Tick),
            Event::Hidden(is_hidden) => {
                self.is_hidden = is_hidden;
                self.syncing.stop_waiting_for_typing(now);
                self.tell_sockets_of_player();
            }
            Event::Resumed => {
                self.syncing.unless_fresh(now);
                self.report(None, client::Event::Resumed);
            }
        }
    }

    fn profile(&self) -> Profile {
        self.profile.clone().unwrap_or_default()
    }

    /// A connected seat stays as this tab has it, but for the games that another tab has recorded.
    fn load(&mut self, stored: Vec<Seat>, profile: Profile) {
        let (mut held, mut shelved): (Vec<_>, Vec<_>) =
            self.seats.drain(..).partition(|seat| seat.line.is_some());
        for saved in stored {
            let code = saved.ticket.code();
            if let Some(seat) = held.iter_mut().find(|seat| seat.code() == code) {
                seat.saved.recorded = seat.saved.recorded.max(saved.recorded);
                continue;
            }
            let unchanged = shelved.iter().position(|seat| seat.saved == saved);
            held.push(unchanged.map_or_else(
                || HeldSeat::stored(saved),
                |place| shelved.swap_remove(place),
            ));
        }
        self.seats = held;
        if self.seats.iter().any(HeldSeat::owes_its_room) {
            self.syncing.soon(self.context.now);
        }
        if self.profile.replace(profile).is_none() {
            self.syncing.soon(self.context.now);
            let unsent = self
                .seats
                .iter()
                .filter(|seat| !seat.saved.unsent.is_empty() && seat.saved.closed.is_none());
            for code in unsent.map(HeldSeat::code).collect::<Vec<_>>() {
                self.connect(code);
            }
        }
        self.tell_sockets_of_player();
    }

    fn change_profile(&mut self, profile: Profile) {
        if profile != self.profile() {
            self.context
                .effects
                .push(Effect::SaveProfile(profile.clone()));
            self.profile = Some(profile);
            self.syncing.tell_all(self.context.now);
            self.tell_sockets_of_player();
        }
    }

    fn tell_sockets_of_player(&mut self) {
        let (person, is_looking) = (self.profile().person, !self.is_hidden);
        self.drive(
            &|_| true,
            &|client| client.set_sitter(person.clone(), is_looking),
            true,
        );
    }

    fn sync(&mut self) {
        let profile = self.profile();
        let contradicts = |seat: &&HeldSeat| {
            self.screen == Screen::Room(Some(seat.code()))
                && seat.contradicts(profile.push.is_some())
        };
        if let Some(code) = self.seats.iter().find(contradicts).map(HeldSeat::code)
            && self.corrected.replace(code) != Some(code)
        {
            self.syncing.tell_all(self.context.now);
            self.syncing.soon(self.context.now);
        }
        (self.syncing).ask_if_due(&self.seats, &profile, self.is_hidden, &mut self.context);
    }

    /// Passes an event to the client of one channel, or to all.
    fn report(&mut self, channel: Option<Channel>, event: client::Event<'_>) {
        let now = self.context.now;
        let is_meant = |seat: &HeldSeat| {
            channel.is_none_or(|meant| seat.line.as_ref().is_some_and(|line| line.channel == meant))
        };
        self.drive(&is_meant, &|client| client.handle(event, now), false);
        if let Some(ticket) = self.search.report(channel, event, &mut self.context) {
            self.search.cancel(&mut self.context);
            self.open(ticket);
            self.context
                .effects
                .extend([Effect::Announce(News::Matched), Effect::Chime]);
        }
    }

    fn act(&mut self, code: RoomCode, step: ClientStep<'_>) {
        self.drive(&|seat| seat.code() == code, step, true);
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
                self.context
                    .effects
                    .push(Effect::Redirect(seat.code().join_path()));
            }
        }
    }

    /// Connects to the room on screen, unless time runs in another, and lets go of those not needed.
    fn follow_screen(&mut self) {
        let shown = match self.screen {
            Screen::Room(shown) => shown,
            Screen::Home | Screen::Elsewhere => None,
        };
        let is_held_up =
            (self.seats.iter()).any(|seat| Some(seat.code()) != shown && seat.is_timed());
        if let Some(code) = shown.filter(|_| !is_held_up) {
            self.connect(code);
        }
        self.seats
            .sort_by_key(|seat| std::cmp::Reverse(seat.touched));
        let mut lingering = 0;
        for seat in &mut self.seats {
            let is_shown = Some(seat.code()) == shown;
            seat.watched_on_arrival.take_if(|_| !is_shown);
            if is_shown {
                // A match would pull the player out of a game against the clock.
                if seat.is_timed() {
                    self.search.cancel(&mut self.context);
                }
                if !self.is_hidden {
                    seat.watch(&mut self.context);
                }
            } else if !seat.must_stay() {
                let lingers = seat.may_stay() && self.context.now < seat.touched + LINGER;
                lingering += usize::from(lingers);
                if !lingers || lingering > MOST_LINGERING {
                    self.context.hang_up(&mut seat.line);
                }
            }
        }
    }

    fn connect(&mut self, code: RoomCode) {
        let mut profile = self.profile();
        if profile.person.face.is_none() {
            profile.person.face = Some((self.context.random() as u8).into());
            self.context
                .effects
                .push(Effect::SaveProfile(profile.clone()));
            self.profile = Some(profile.clone());
        }
        let known = self.seats.iter().position(|seat| seat.code() == code);
        let place = known.unwrap_or_else(|| {
            self.seats
                .push(HeldSeat::fresh(Ticket::join(code, self.context.token())));
            self.seats.len() - 1
        });
        let sitter = Sitter {
            person: profile.person,
            pace: None,
            is_looking: !self.is_hidden,
        };
        self.seats[place].connect(sitter, &mut self.context);
    }

    /// Goes to the room of a new ticket.
    fn open(&mut self, ticket: Ticket) -> &mut HeldSeat {
        self.screen = Screen::Room(Some(ticket.code()));
        self.context
            .effects
            .push(Effect::Go(ticket.code().join_path()));
        self.hold(HeldSeat::fresh(ticket))
    }

    /// In place of any other seat in that room.
    fn hold(&mut self, seat: HeldSeat) -> &mut HeldSeat {
        if let Some(place) = (self.seats.iter()).position(|other| other.code() == seat.code()) {
            self.context.hang_up(&mut self.seats.remove(place).line);
        }
        self.seats.insert(0, seat);
        &mut self.seats[0]
    }

    /// The seat gets a new token, so that the device that gave it no longer has it.
    fn receive(&mut self, given: Seat) {
        let is_held =
            |seat: &HeldSeat| seat.code() == given.ticket.code() && seat.view().is_seated();
        if !self.seats.iter().any(is_held) {
            let mut seat = HeldSeat::stored(given.clone());
            seat.saved.former = Some(given.ticket.token().clone());
            seat.saved.ticket = given.ticket.clone().with_token(self.context.token());
            seat.save_if_changed(&given, &mut self.context);
            self.hold(seat);
            self.syncing.soon(self.context.now);
        }
    }

    fn leave(&mut self) {
        let is_meant = |seat: &&mut HeldSeat| seat.is_timed() || seat.is_with_stranger();
        for seat in self.seats.iter_mut().filter(is_meant) {
            self.context.hang_up(&mut seat.line);
        }
    }

    fn remove(&mut self, is_meant: impl Fn(&HeldSeat) -> bool) {
        let is_shown =
            |seat: &HeldSeat| is_meant(seat) && self.screen == Screen::Room(Some(seat.code()));
        if self.seats.iter().any(is_shown) {
            self.leave_room_page();
        }
        for seat in self.seats.iter_mut().filter(|seat| is_meant(seat)) {
            seat.remove(&mut self.context);
        }
        self.syncing.soon(self.context.now);
    }

    fn leave_room_page(&mut self) {
        if matches!(self.screen, Screen::Room(_)) {
            self.screen = Screen::Home;
            self.context
                .effects
                .push(Effect::Redirect(Page::Online.path().into()));
        }
    }

    fn requeue_if_stood_up(&mut self) {
        let is_stood_up = |seat: &&mut HeldSeat| matches!(seat.phase(), SeatPhase::Over(live, _) if live.table.should_requeue);
        if let Some(seat) = self.seats.iter_mut().find(is_stood_up) {
            self.context.hang_up(&mut seat.line);
            seat.forget(&mut self.context);
            self.leave_room_page();
            self.context
                .effects
                .extend([Effect::SearchAgain, Effect::Announce(News::Requeued)]);
        }
    }
}
