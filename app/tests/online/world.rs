//! Tabs that run the real controller and the real saves against the real referee.

use std::collections::{BTreeMap, VecDeque};

use app::{
    online::{Channel, Effect, Event, News, Online, OnlineView, Screen, SocketEvent},
    save::{Saves, Share},
};
use protocol::{ErrorCode, Millis, Token, encode, room::Reply};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use referee::Output;

use crate::{
    network::{Network, Packet},
    server::{Server, Socket},
    storage::Storage,
};

pub struct Tab {
    pub browser: usize,
    pub address: String,
    pub news: Vec<News>,
    pub chimes: usize,
    pub warnings: usize,
    pub is_offline: bool,
    /// `None` while the app is not running.
    page: Option<RunningPage>,
}

struct RunningPage {
    load: u64,
    online: Online,
    saves: Saves,
    sockets: BTreeMap<Channel, Socket>,
    timer: Option<Millis>,
}

pub struct World {
    pub now: Millis,
    pub server: Server,
    pub network: Network,
    pub random: SmallRng,
    pub is_quota_spent: bool,
    /// The chance that a plain request, or else its answer, is lost.
    pub loss: f64,
    pub tabs: Vec<Tab>,
    pub storages: Vec<Storage>,
    queue: VecDeque<(usize, Event)>,
    loads: u64,
}

impl World {
    /// A tab each in this many browsers, on a network that takes no time.
    pub fn new(browsers: usize) -> World {
        World::seeded(1, browsers)
    }

    pub fn seeded(seed: u64, browsers: usize) -> World {
        let mut world = World {
            now: 1_800_000_000_000,
            server: Server::new(seed << 20),
            network: Network::default(),
            random: SmallRng::seed_from_u64(seed),
            is_quota_spent: false,
            loss: 0.0,
            tabs: Vec::new(),
            storages: (0..browsers).map(|_| Storage::default()).collect(),
            queue: VecDeque::new(),
            loads: 0,
        };
        (0..browsers).for_each(|browser| _ = world.new_tab(browser));
        world
    }

    pub fn new_tab(&mut self, browser: usize) -> usize {
        self.tabs.push(Tab {
            browser,
            address: "/".into(),
            news: Vec::new(),
            chimes: 0,
            warnings: 0,
            is_offline: false,
            page: None,
        });
        self.visit(self.tabs.len() - 1, "/");
        self.tabs.len() - 1
    }

    pub fn is_running(&self, tab: usize) -> bool {
        self.tabs[tab].page.is_some()
    }

    /// Until its next visit, the tab is as an app that is not running.
    pub fn close(&mut self, tab: usize) {
        self.drop_sockets(tab);
        self.tabs[tab].page = None;
        self.pass(0);
    }

    /// As [`World::close`], but the server is not told.
    pub fn die(&mut self, tab: usize) {
        self.network.kill_sockets_of(tab);
        self.close(tab);
    }

    pub fn reload(&mut self, tab: usize) {
        self.close(tab);
        self.visit(tab, &self.tabs[tab].address.clone());
    }

    pub fn visit(&mut self, tab: usize, address: &str) {
        self.tabs[tab].address = address.into();
        if !self.is_running(tab) {
            let mut random = SmallRng::seed_from_u64(self.random.random());
            self.loads += 1;
            self.tabs[tab].page = Some(RunningPage {
                load: self.loads,
                online: Online::new(move || random.random()),
                saves: self.storages[self.tabs[tab].browser].open(),
                sockets: BTreeMap::new(),
                timer: None,
            });
        }
        self.read_storage(tab);
        let screen = match address.strip_prefix("/join/") {
            Some(code) => Screen::Room(code.parse().ok()),
            None if address.starts_with("/club/") => Screen::Club {
                code: address[6..15].parse().ok(),
                is_projected: address.ends_with("projector"),
            },
            None if address == "/online" => Screen::Home,
            None => Screen::Elsewhere,
        };
        self.report(tab, Event::Shown(screen));
    }

    /// The saves as the tab's running page has them.
    pub fn saves(&mut self, tab: usize) -> &mut Saves {
        &mut self.tabs[tab].page.as_mut().unwrap().saves
    }

    /// Takes in what another device has packed. Returns whether there was room for it.
    pub fn receive(&mut self, tab: usize, parcel: &str) -> bool {
        let mut random = SmallRng::seed_from_u64(self.random.random());
        let outcome = (self.saves(tab)).receive(parcel.as_bytes(), Share::All, || {
            Token::new(random.random())
        });
        self.read_storage(tab);
        self.pass(0);
        outcome.is_ok()
    }

    pub fn erase_everything(&mut self, tab: usize) {
        self.saves(tab).erase_everything();
        self.report(tab, Event::RemoveAll);
        self.read_storage(tab);
        self.pass(0);
    }

    /// The network goes, and its sockets close, or it comes back.
    pub fn set_offline(&mut self, tab: usize, is_offline: bool) {
        self.break_sockets(tab);
        self.tabs[tab].is_offline = is_offline;
        self.report(tab, Event::Resumed);
    }

    /// The tab's sockets close, and both ends are told.
    pub fn break_sockets(&mut self, tab: usize) {
        for channel in self.drop_sockets(tab) {
            (self.queue).push_back((tab, Event::Socket(channel, SocketEvent::Closed)));
        }
    }

    pub fn restart_server(&mut self) {
        self.server.restart();
        (0..self.tabs.len()).for_each(|tab| self.break_sockets(tab));
    }

    pub fn pass(&mut self, duration: Millis) {
        let end = self.now + duration;
        loop {
            self.run();
            let timers = (self.tabs.iter()).filter_map(|tab| tab.page.as_ref()?.timer);
            let next = timers
                .chain(self.network.next_arrival())
                .chain(self.server.next_alarm())
                .min();
            let Some(time) = next.filter(|&time| time <= end) else {
                break;
            };
            self.now = self.now.max(time);
            self.server.run_alarms(self.now);
            for (number, tab) in self.tabs.iter_mut().enumerate() {
                let timer = tab
                    .page
                    .as_mut()
                    .and_then(|page| page.timer.take_if(|time| *time <= self.now));
                self.queue.extend(timer.map(|_| (number, Event::Tick)));
            }
        }
        self.now = end;
    }

    pub fn view(&self, tab: usize) -> OnlineView {
        (self.tabs[tab].page.as_ref()).map_or_else(OnlineView::default, |page| page.online.view())
    }

    pub fn socket_count(&self, tab: usize) -> usize {
        self.tabs[tab]
            .page
            .as_ref()
            .map_or(0, |page| page.sockets.len())
    }

    /// Reports an event, and all that follows from it at once.
    pub fn report(&mut self, tab: usize, event: Event) {
        self.queue.push_back((tab, event));
        self.pass(0);
    }

    pub fn search_event(&self, tab: usize) -> Event {
        Event::Search(Token::new([self.tabs[tab].browser as u8; 16]))
    }

    fn read_storage(&mut self, tab: usize) {
        let now = self.now;
        let loaded = Event::Loaded(
            self.saves(tab).seats(now),
            self.saves(tab).memberships(),
            self.saves(tab).profile(),
        );
        self.queue.push_back((tab, loaded));
    }

    fn run(&mut self) {
        for _ in 0..1_000_000 {
            for (socket, output) in std::mem::take(&mut self.server.outbox) {
                self.network.send(Packet::ToTab(socket, output), self.now);
            }
            if let Some((tab, event)) = self.queue.pop_front() {
                self.handle(tab, event);
            } else if let Some(packet) = self.network.arrive(self.now) {
                self.deliver(packet);
            } else {
                return;
            }
        }
        panic!("the pages and the server never came to rest");
    }

    fn handle(&mut self, tab: usize, event: Event) {
        let Some(page) = &mut self.tabs[tab].page else {
            return;
        };
        let (is_tick, changes) = (event == Event::Tick, page.saves.changes());
        for effect in page.online.handle(event, self.now) {
            assert!(
                !is_tick || !matches!(effect, Effect::WakeAt(time) if time <= self.now),
                "the timer spins"
            );
            self.carry_out(tab, effect);
        }
        let browser = self.tabs[tab].browser;
        for other in (0..self.tabs.len()).filter(|&other| other != tab) {
            if self.tabs[other].browser == browser
                && self.is_running(other)
                && self.saves(tab).changes() != changes
            {
                self.read_storage(other);
            }
        }
    }

    fn deliver(&mut self, packet: Packet) {
        let now = self.now;
        match packet {
            Packet::Connect(socket, path) => {
                self.server.open(socket, &path, now);
                self.network.send(Packet::Opened(socket), now);
            }
            Packet::ToServer(socket, Output::Send(text)) => self.server.receive(socket, &text, now),
            Packet::ToServer(socket, Output::Close) => self.server.close(socket, now),
            Packet::Opened(socket) => self.tell_tab(socket, SocketEvent::Opened),
            Packet::ToTab(socket, Output::Send(text)) => {
                self.tell_tab(socket, SocketEvent::Received(text))
            }
            Packet::ToTab(socket, Output::Close) => self.tell_tab(socket, SocketEvent::Closed),
            Packet::Request(page, number, body) => {
                let is_heard = !(self.is_quota_spent || self.random.random_bool(self.loss));
                let answer = is_heard.then(|| self.server.sync(&body, now));
                let answer = answer.filter(|_| !self.random.random_bool(self.loss));
                self.network.send(Packet::Answer(page, number, answer), now);
            }
            Packet::Answer((tab, load), number, body) => {
                if (self.tabs[tab].page.as_ref()).is_some_and(|page| page.load == load) {
                    self.queue.push_back((tab, Event::Synced(number, body)));
                }
            }
        }
    }

    fn tell_tab(&mut self, socket: Socket, event: SocketEvent) {
        let tab = self.network.sockets[socket].0;
        let mut sockets = self.tabs[tab].page.iter().flat_map(|page| &page.sockets);
        if let Some((&channel, _)) = sockets.find(|(_, own)| **own == socket) {
            self.queue.push_back((tab, Event::Socket(channel, event)));
        }
    }

    fn drop_sockets(&mut self, tab: usize) -> Vec<Channel> {
        let sockets = (self.tabs[tab].page.as_mut())
            .map_or_else(BTreeMap::new, |page| std::mem::take(&mut page.sockets));
        for &socket in sockets.values() {
            (self.network).send(Packet::ToServer(socket, Output::Close), self.now);
        }
        sockets.into_keys().collect()
    }

    fn carry_out(&mut self, number: usize, effect: Effect) {
        let (tab, now) = (&mut self.tabs[number], self.now);
        let page = tab.page.as_mut().unwrap();
        match effect {
            Effect::Connect(channel, _) if tab.is_offline => {
                (self.queue).push_back((number, Event::Socket(channel, SocketEvent::Closed)));
            }
            Effect::Connect(channel, _) if self.is_quota_spent => {
                let refusal = encode(&Reply::Error(ErrorCode::QuotaSpent.into()));
                (self.queue).push_back((
                    number,
                    Event::Socket(channel, SocketEvent::Received(refusal)),
                ));
            }
            Effect::Connect(channel, path) => {
                let code = (path.strip_prefix("/api/room/")).map(|rest| rest[..6].parse().unwrap());
                assert!(
                    code.is_none_or(|code| page.saves.seat(code).is_some())
                        || tab.address.ends_with("projector"),
                    "connected before the seat was saved"
                );
                let socket = self.network.sockets.len();
                self.network.sockets.push((number, false));
                assert_eq!(page.sockets.insert(channel, socket), None);
                self.network.send(Packet::Connect(socket, path), now);
            }
            Effect::Send(channel, text) => {
                if let Some(&socket) = page.sockets.get(&channel) {
                    (self.network).send(Packet::ToServer(socket, Output::Send(text)), now);
                }
            }
            Effect::Disconnect(channel) => {
                if let Some(socket) = page.sockets.remove(&channel) {
                    self.network
                        .send(Packet::ToServer(socket, Output::Close), now);
                }
                let is_stale = |(to, event): &(usize, Event)| {
                    *to == number && matches!(event, Event::Socket(from, _) if *from == channel)
                };
                self.queue.retain(|queued| !is_stale(queued));
            }
            Effect::WakeAt(time) => page.timer = Some(time),
            Effect::Save(seat) => page.saves.save_seat(&seat),
            Effect::Forget(code) => page.saves.forget_seat(code),
            Effect::SaveMembership(membership) => page.saves.save_membership(&membership),
            Effect::ForgetMembership(id) => page.saves.forget_membership(id),
            Effect::SaveProfile(profile) => page.saves.save_profile(&profile),
            Effect::Sync(request, _) if tab.is_offline => {
                self.queue.push_back((number, Event::Synced(request, None)))
            }
            Effect::Sync(request, body) => {
                (self.network).send(Packet::Request((number, page.load), request, body), now)
            }
            Effect::Chime => tab.chimes += 1,
            Effect::Warn => tab.warnings += 1,
            Effect::RenewPush => {
                let mut profile = page.online.view().profile;
                profile
                    .push
                    .iter_mut()
                    .for_each(|push| push.endpoint += "+");
                self.queue.push_back((number, Event::Profile(profile)));
            }
            Effect::Record(finished) => page.saves.save_finished(&finished),
            Effect::Go(address) | Effect::Redirect(address) => tab.address = address,
            Effect::Announce(news) => tab.news.push(news),
            Effect::SearchAgain => self.queue.push_back((number, self.search_event(number))),
        }
    }
}
