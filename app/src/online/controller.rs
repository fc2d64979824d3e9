use protocol::{
    Millis, RoomCode, Token,
    client::{self, Connection, LobbyClient, LobbyView, Notice, RoomClient, Ticket},
};

use super::{
    events::{Channel, Effect, Event, News, Screen},
    seat::{HeldSeat, Line},
    view::{OnlineView, SeatPhase},
};
use crate::{route::Page, save::Seat};

const PAUSED: LobbyView = LobbyView {
    connection: Connection::Connecting,
    offers_computer: false,
};

/// Every seat and the queue. It connects to the room on screen, and stays connected to a game that
/// the player has only looked away from.
pub struct Online {
    seats: Vec<HeldSeat>,
    search: Option<Line<LobbyClient>>,
    /// The browser's token, for as long as the player wants a match. A hidden page has no `search`.
    seeker: Option<Token>,
    is_hidden: bool,
    screen: Screen,
    channels: u32,
    entropy: Box<dyn FnMut() -> [u8; 16]>,
    effects: Vec<Effect>,
}

impl Online {
    /// Tokens come from `entropy`, so it must be a secure source.
    pub fn new(entropy: impl FnMut() -> [u8; 16] + 'static) -> Online {
        Online {
            seats: Vec::new(),
            search: None,
            seeker: None,
            is_hidden: false,
            screen: Screen::Elsewhere,
            channels: 0,
            entropy: Box::new(entropy),
            effects: Vec::new(),
        }
    }

    pub fn view(&self) -> OnlineView {
        let mut seats: Vec<_> = self.seats.iter().map(HeldSeat::view).collect();
        seats.sort_unstable_by_key(|seat| std::cmp::Reverse(seat.saved.at));
        OnlineView {
            screen: self.screen,
            seats,
            search: self.seeker.as_ref().map(|_| {
                self.search
                    .as_ref()
                    .map_or(PAUSED, |line| line.client.view())
            }),
        }
    }

    #[must_use]
    pub fn handle(&mut self, event: Event, now: Millis) -> Vec<Effect> {
        match event {
            Event::Loaded(stored) => self.adopt(stored),
            Event::Shown(screen) => self.screen = screen,
            Event::Invite(setup) => {
                let ticket = Ticket::create(setup, self.token(), self.random());
                self.leave(|_| true);
                self.open(ticket);
            }
            Event::Withdraw(code) => self.give_up(code),
            Event::Search(browser) => {
                self.leave(|_| true);
                self.leave_room_page();
                self.cancel_search();
                self.seeker = Some(browser);
            }
            Event::Hidden(is_hidden) => self.is_hidden = is_hidden,
            Event::CancelSearch => self.cancel_search(),
            Event::Leave => self.leave(|_| true),
            Event::Act(code, action) => self.drive(
                &|seat| seat.code() == code,
                &|client| client.act(action, now),
                now,
            ),
            Event::Retry(code) => self.drive(
                &|seat| seat.code() == code,
                &|client| client.handle(client::Event::Retry, now),
                now,
            ),
            Event::Dismiss(code) => {
                let seats = self.seats.iter_mut().filter(|seat| seat.code() == code);
                seats.for_each(|seat| seat.is_dismissed = true);
            }
            Event::Socket(channel, event) => self.report(Some(channel), event.for_client(), now),
            Event::Tick => self.report(None, client::Event::Tick, now),
            Event::Resumed => self.report(None, client::Event::Resumed, now),
        }
        self.requeue_if_stood_up();
        self.follow_screen(now);
        self.queue_while_seen(now);
        self.seats
            .retain(|seat| seat.is_stored || seat.line.is_some());
        let rooms = self
            .seats
            .iter()
            .filter_map(|seat| seat.line.as_ref()?.wake_at);
        let wake_at = rooms
            .chain(self.search.as_ref().and_then(|line| line.wake_at))
            .min();
        self.effects.extend(wake_at.map(Effect::WakeAt));
        std::mem::take(&mut self.effects)
    }

    /// A connected seat stays as this tab has it, but for the games that another tab has recorded.
    fn adopt(&mut self, stored: Vec<Seat>) {
        for seat in &mut self.seats {
            seat.is_stored &= seat.line.is_some();
        }
        for saved in stored {
            match (self.seats.iter_mut()).find(|seat| seat.code() == saved.ticket.code()) {
                Some(seat) if seat.line.is_some() => {
                    seat.saved.recorded = seat.saved.recorded.max(saved.recorded)
                }
                Some(seat) => (seat.saved, seat.is_stored) = (saved, true),
                None => self.seats.push(HeldSeat::stored(saved)),
            }
        }
    }

    /// Passes an event to the client of one channel, or to all.
    fn report(&mut self, channel: Option<Channel>, event: client::Event<'_>, now: Millis) {
        let is_meant = |own: Channel| channel.is_none_or(|channel| channel == own);
        self.drive(
            &|seat| {
                seat.line
                    .as_ref()
                    .is_some_and(|line| is_meant(line.channel))
            },
            &|client| client.handle(event, now),
            now,
        );
        let Some(line) = self.search.as_mut().filter(|line| is_meant(line.channel)) else {
            return;
        };
        let asked = line.client.handle(event, now);
        for effect in line.relay(asked, &mut self.effects) {
            if let client::Effect::Notice(Notice::Matched(ticket)) = effect {
                self.open(ticket);
                self.effects.push(Effect::Announce(News::Matched));
            }
        }
    }

    fn drive(
        &mut self,
        is_meant: &dyn Fn(&HeldSeat) -> bool,
        step: &dyn Fn(&mut RoomClient) -> Vec<client::Effect>,
        now: Millis,
    ) {
        for seat in self.seats.iter_mut().filter(|seat| is_meant(seat)) {
            let code = seat.code();
            seat.drive(step, now, &mut self.effects);
            // Another room had a new invite's code, and the client has drawn another.
            if seat.code() != code && self.screen == Screen::Room(Some(code)) {
                self.screen = Screen::Room(Some(seat.code()));
                self.effects.push(Effect::Redirect(seat.code().join_path()));
            }
        }
    }

    /// Connects to the room on screen, unless that would leave a game under way, and lets go of the
    /// rooms that are not needed.
    fn follow_screen(&mut self, now: Millis) {
        let Screen::Room(shown) = self.screen else {
            return self.leave(|seat| !seat.is_wanted());
        };
        let is_other = |seat: &HeldSeat| Some(seat.code()) != shown;
        if (self.seats.iter())
            .any(|seat| is_other(seat) && matches!(seat.phase(), SeatPhase::Playing(_)))
        {
            return;
        }
        self.leave(is_other);
        if let Some(code) = shown {
            self.cancel_search();
            self.connect(code, now);
        }
    }

    fn connect(&mut self, code: RoomCode, now: Millis) {
        let known = self.seats.iter().position(|seat| seat.code() == code);
        let place = known.unwrap_or_else(|| {
            let ticket = Ticket::join(code, self.token());
            self.seats.push(HeldSeat::fresh(ticket));
            self.seats.len() - 1
        });
        if self.seats[place].line.is_none() {
            let client = RoomClient::new(self.seats[place].saved.ticket.clone(), self.random());
            let line = self.line(client);
            let channel = line.channel;
            self.seats[place].line = Some(line);
            self.report(Some(channel), client::Event::Tick, now);
        }
    }

    /// Goes to the room of a new ticket.
    fn open(&mut self, ticket: Ticket) {
        let code = ticket.code();
        self.seats.retain(|seat| seat.code() != code);
        self.seats.push(HeldSeat::fresh(ticket));
        self.screen = Screen::Room(Some(code));
        self.effects.push(Effect::Go(code.join_path()));
    }

    fn leave(&mut self, is_meant: impl Fn(&HeldSeat) -> bool) {
        for seat in self.seats.iter_mut().filter(|seat| is_meant(seat)) {
            seat.disconnect(&mut self.effects);
        }
    }

    fn give_up(&mut self, code: RoomCode) {
        for seat in self.seats.iter_mut().filter(|seat| seat.code() == code) {
            seat.disconnect(&mut self.effects);
            seat.forget(&mut self.effects);
        }
        self.leave_room_page();
    }

    fn leave_room_page(&mut self) {
        if matches!(self.screen, Screen::Room(_)) {
            self.screen = Screen::Home;
            self.effects
                .push(Effect::Redirect(Page::Online.path().into()));
        }
    }

    fn requeue_if_stood_up(&mut self) {
        let is_stood_up = |seat: &&HeldSeat| matches!(seat.phase(), SeatPhase::Over(live, _) if live.table.should_requeue);
        if let Some(code) = self.seats.iter().find(is_stood_up).map(HeldSeat::code) {
            self.give_up(code);
            self.effects.push(Effect::SearchAgain);
            self.effects.push(Effect::Announce(News::Requeued));
        }
    }

    /// A locked phone can still answer the roll call, and a stranger would be paired with nobody.
    fn queue_while_seen(&mut self, now: Millis) {
        match self.seeker.clone().filter(|_| !self.is_hidden) {
            Some(browser) if self.search.is_none() => {
                let client = LobbyClient::new(self.token(), browser, self.random());
                let line = self.line(client);
                let channel = line.channel;
                self.search = Some(line);
                self.report(Some(channel), client::Event::Tick, now);
            }
            Some(_) => {}
            None => self.leave_queue(),
        }
    }

    fn cancel_search(&mut self) {
        self.seeker = None;
        self.leave_queue();
    }

    fn leave_queue(&mut self) {
        let search = self.search.take();
        self.effects
            .extend(search.map(|line| Effect::Disconnect(line.channel)));
    }

    fn line<Client>(&mut self, client: Client) -> Line<Client> {
        self.channels += 1;
        Line {
            client,
            channel: Channel(self.channels),
            wake_at: None,
        }
    }

    fn token(&mut self) -> Token {
        Token::new((self.entropy)())
    }

    fn random(&mut self) -> u64 {
        u128::from_le_bytes((self.entropy)()) as u64
    }
}
