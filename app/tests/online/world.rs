//! Tabs that run the real controller against the real referee, on a network that can be cut.

use std::collections::{BTreeMap, VecDeque};

use app::{
    online::{
        Channel, Effect, Event, Live, News, Online, OnlineView, Screen, SeatPhase, SocketEvent,
        Standing,
    },
    play::Finished,
    save::Seat,
};
use protocol::{
    ErrorCode, Millis, RoomCode, Token,
    client::{Action, TableAction},
    encode,
    room::Reply,
    sync::{Profile, Subscription},
    table::Pace,
};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use referee::Output;
use rules::{Pit, Setup};

use crate::server::{Server, Socket};

/// What a browser's tabs share.
#[derive(Default)]
pub struct Storage {
    pub seats: BTreeMap<String, Seat>,
    pub profile: Profile,
    pub history: Vec<Finished>,
}

pub struct Tab {
    pub browser: usize,
    pub address: String,
    pub news: Vec<News>,
    pub chimes: usize,
    pub is_offline: bool,
    online: Online,
    sockets: BTreeMap<Channel, Socket>,
    timer: Option<Millis>,
}

pub struct World {
    pub now: Millis,
    pub server: Server,
    pub is_quota_spent: bool,
    pub tabs: Vec<Tab>,
    pub storages: Vec<Storage>,
    queue: VecDeque<(usize, Event)>,
    opened: usize,
    loads: u64,
}

impl World {
    /// A tab each in this many browsers.
    pub fn new(browsers: usize) -> World {
        let mut world = World {
            now: 1_800_000_000_000,
            server: Server::new(1),
            is_quota_spent: false,
            tabs: Vec::new(),
            storages: (0..browsers).map(|_| Storage::default()).collect(),
            queue: VecDeque::new(),
            opened: 0,
            loads: 0,
        };
        (0..browsers).for_each(|browser| _ = world.new_tab(browser));
        world
    }

    /// Tabs 0 and 1 at the start of a game, which tab 0 has invited to and opens.
    pub fn friends(browsers: usize) -> (World, RoomCode) {
        World::at_pace(browsers, Pace::Relaxed)
    }

    pub fn at_pace(browsers: usize, pace: Pace) -> (World, RoomCode) {
        let mut world = World::new(browsers);
        world.report(0, Event::Invite(Setup::STANDARD, pace));
        let code = world.code(0);
        world.visit(1, &code.join_path());
        (world, code)
    }

    pub fn new_tab(&mut self, browser: usize) -> usize {
        let online = self.page();
        self.tabs.push(Tab {
            browser,
            address: "/".into(),
            news: Vec::new(),
            chimes: 0,
            is_offline: false,
            online,
            sockets: BTreeMap::new(),
            timer: None,
        });
        self.visit(self.tabs.len() - 1, "/");
        self.tabs.len() - 1
    }

    /// Until its next visit, the tab is as an app that is not running.
    pub fn close(&mut self, tab: usize) {
        self.drop_sockets(tab);
        (self.tabs[tab].online, self.tabs[tab].timer) = (self.page(), None);
        self.run();
    }

    pub fn reload(&mut self, tab: usize) {
        self.close(tab);
        self.visit(tab, &self.tabs[tab].address.clone());
    }

    pub fn visit(&mut self, tab: usize, address: &str) {
        self.tabs[tab].address = address.into();
        let screen = match address.strip_prefix("/join/") {
            Some(code) => Screen::Room(code.parse().ok()),
            None if address == "/online" => Screen::Home,
            None => Screen::Elsewhere,
        };
        let Storage { seats, profile, .. } = &self.storages[self.tabs[tab].browser];
        let loaded = Event::Loaded(seats.values().cloned().collect(), profile.clone());
        self.queue.push_back((tab, loaded));
        self.report(tab, Event::Shown(screen));
    }

    pub fn invite(&mut self, tab: usize) -> RoomCode {
        self.report(tab, Event::Invite(Setup::STANDARD, Pace::Relaxed));
        self.code(tab)
    }

    pub fn search(&mut self, tab: usize) {
        self.report(tab, self.search_event(tab));
    }

    /// Each move is sown by whichever of the tabs is to move.
    pub fn play(&mut self, tabs: [usize; 2], moves: &str) {
        for pit in moves.chars().filter_map(Pit::from_digit) {
            let mover = tabs
                .into_iter()
                .find(|&tab| self.live(tab).table.can_move());
            self.act(mover.unwrap(), Action::Move(pit));
        }
    }

    pub fn act(&mut self, tab: usize, action: Action) {
        self.report(tab, Event::Act(self.code(tab), action));
    }

    pub fn act_at_table(&mut self, tab: usize, action: TableAction) {
        self.report(tab, Event::ActAtTable(self.code(tab), action));
    }

    /// Gives the player a name, and a push address that is that name.
    pub fn introduce(&mut self, tab: usize, name: &str) {
        let mut profile = self.view(tab).profile;
        profile.person.name = name.to_owned().into();
        let [p256dh, auth, language, site] = Default::default();
        profile.push = Some(Subscription {
            endpoint: name.into(),
            p256dh,
            auth,
            language,
            site,
        });
        self.report(tab, Event::Profile(profile));
        self.pass(1000);
    }

    /// How each listed table stands, in the list's order.
    pub fn standings(&self, tab: usize) -> Vec<Standing> {
        self.view(tab)
            .tables()
            .filter_map(|seat| seat.standing())
            .collect()
    }

    /// The network goes, and its sockets close, or it comes back.
    pub fn set_offline(&mut self, tab: usize, is_offline: bool) {
        self.tabs[tab].is_offline = is_offline;
        for channel in self.drop_sockets(tab) {
            self.queue
                .push_back((tab, Event::Socket(channel, SocketEvent::Closed)));
        }
        self.report(tab, Event::Resumed);
    }

    pub fn pass(&mut self, duration: Millis) {
        let end = self.now + duration;
        let timers = |world: &World| {
            (world.tabs.iter().zip(0..))
                .filter_map(|(tab, number)| Some((tab.timer?, number)))
                .min()
        };
        while let Some((time, tab)) = timers(self).filter(|&(time, _)| time <= end) {
            (self.now, self.tabs[tab].timer) = (time.max(self.now + 1), None);
            self.report(tab, Event::Tick);
        }
        self.now = self.now.max(end);
        self.server.run_alarms(self.now);
        self.run();
    }

    pub fn view(&self, tab: usize) -> OnlineView {
        self.tabs[tab].online.view()
    }

    /// The code in the tab's address.
    pub fn code(&self, tab: usize) -> RoomCode {
        RoomCode::find(&self.tabs[tab].address).unwrap()
    }

    pub fn phase(&self, tab: usize) -> SeatPhase {
        self.view(tab).phase(self.code(tab)).clone()
    }

    pub fn live(&self, tab: usize) -> Live {
        match self.phase(tab) {
            SeatPhase::Inviting(live)
            | SeatPhase::Playing(live)
            | SeatPhase::Over(live, _)
            | SeatPhase::Watching(live) => live,
            other => panic!("tab {tab} sees no table: {other:?}"),
        }
    }

    pub fn socket_count(&self, tab: usize) -> usize {
        self.tabs[tab].sockets.len()
    }

    /// Reports an event, and all that follows from it at once.
    pub fn report(&mut self, tab: usize, event: Event) {
        self.queue.push_back((tab, event));
        self.run();
    }

    fn run(&mut self) {
        loop {
            self.deliver_replies();
            let Some((tab, event)) = self.queue.pop_front() else {
                return;
            };
            for effect in self.tabs[tab].online.handle(event, self.now) {
                self.carry_out(tab, effect);
            }
        }
    }

    fn page(&mut self) -> Online {
        let mut random = SmallRng::seed_from_u64(self.loads);
        self.loads += 1;
        Online::new(move || random.random())
    }

    fn search_event(&self, tab: usize) -> Event {
        Event::Search(Token::new([self.tabs[tab].browser as u8; 16]))
    }

    fn drop_sockets(&mut self, tab: usize) -> Vec<Channel> {
        let sockets = std::mem::take(&mut self.tabs[tab].sockets);
        sockets
            .values()
            .for_each(|&socket| self.server.close(socket, self.now));
        sockets.into_keys().collect()
    }

    fn deliver_replies(&mut self) {
        for (socket, output) in std::mem::take(&mut self.server.outbox) {
            let event = match output {
                Output::Send(text) => SocketEvent::Received(text),
                Output::Close => SocketEvent::Closed,
            };
            for (number, tab) in self.tabs.iter().enumerate() {
                let channels = tab.sockets.iter().filter(|(_, own)| **own == socket);
                self.queue.extend(
                    channels.map(|(&channel, _)| (number, Event::Socket(channel, event.clone()))),
                );
            }
        }
    }

    fn carry_out(&mut self, number: usize, effect: Effect) {
        let tab = &mut self.tabs[number];
        let storage = &mut self.storages[tab.browser];
        match effect {
            Effect::Connect(channel, _) if tab.is_offline => self
                .queue
                .push_back((number, Event::Socket(channel, SocketEvent::Closed))),
            Effect::Connect(channel, _) if self.is_quota_spent => {
                let refusal = encode(&Reply::Error(ErrorCode::QuotaSpent.into()));
                let event = Event::Socket(channel, SocketEvent::Received(refusal));
                self.queue.push_back((number, event));
            }
            Effect::Connect(channel, path) => {
                let is_saved = |code: &String| path.contains(code);
                assert!(
                    path.contains("lobby") || storage.seats.keys().any(is_saved),
                    "connected before the seat was saved"
                );
                self.opened += 1;
                assert_eq!(tab.sockets.insert(channel, self.opened), None);
                self.server.open(self.opened, &path, self.now);
                self.queue
                    .push_back((number, Event::Socket(channel, SocketEvent::Opened)));
            }
            Effect::Send(channel, text) => {
                if let Some(&socket) = tab.sockets.get(&channel) {
                    self.server.receive(socket, &text, self.now);
                }
            }
            Effect::Disconnect(channel) => {
                if let Some(socket) = tab.sockets.remove(&channel) {
                    self.server.close(socket, self.now);
                }
                let is_stale = |(to, event): &(usize, Event)| {
                    *to == number && matches!(event, Event::Socket(from, _) if *from == channel)
                };
                self.queue.retain(|queued| !is_stale(queued));
            }
            Effect::WakeAt(time) => tab.timer = Some(time),
            Effect::Save(seat) => drop(storage.seats.insert(seat.ticket.code().into(), seat)),
            Effect::Forget(code) => drop(storage.seats.remove(code.as_str())),
            Effect::SaveProfile(profile) => storage.profile = profile,
            Effect::Sync(request, body) => {
                let answer = (!tab.is_offline).then(|| self.server.sync(&body, self.now));
                self.queue
                    .push_back((number, Event::Synced(request, answer)));
            }
            Effect::Chime => tab.chimes += 1,
            Effect::Record(finished) => storage.history.push(finished),
            Effect::Go(address) | Effect::Redirect(address) => tab.address = address,
            Effect::Announce(news) => tab.news.push(news),
            Effect::SearchAgain => self.queue.push_back((number, self.search_event(number))),
        }
    }
}
