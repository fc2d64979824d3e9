//! Real clients and the real referee, joined by a network that can misbehave.

use std::{collections::BTreeMap, ops::Range, rc::Rc};

use protocol::{
    Millis, Person, RoomCode, Token,
    client::{
        Action, Connection, Effect, Event, LobbyClient, Notice, Phase, RoomClient, Table, Ticket,
    },
    room::{Attention, Pace},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use referee::Output;
use rules::Setup;

use crate::server::{Server, Socket};

pub enum Client {
    None,
    Lobby(Box<LobbyClient>),
    Room(Box<RoomClient>),
}

/// One tab, and its storage.
pub struct Device {
    pub client: Client,
    pub ticket: Option<Ticket>,
    pub person: Person,
    pub notices: Vec<Notice>,
    /// Until then, nothing gets in or out.
    pub offline_until: Millis,
    socket: Option<Socket>,
    timer: Option<Key>,
}

enum Happening {
    Connect(Socket, String),
    ToServer(Socket, Output),
    Opened(Socket),
    ToClient(Socket, Output),
    Tick(usize),
}

type Key = (Millis, u64);

pub struct World {
    pub now: Millis,
    pub server: Server,
    pub devices: Vec<Device>,
    pub random: Xoshiro256PlusPlus,
    /// Of the tables that are made from now on.
    pub pace: Pace,
    /// One way.
    pub latency: Millis,
    /// The chance of each of these for a message: dropped, repeated, late.
    pub mishap: f64,
    agenda: BTreeMap<Key, Happening>,
    scheduled: u64,
    /// Each socket's device, and whether it has died without a word.
    sockets: Vec<(usize, bool)>,
}

impl World {
    pub fn new(seed: u64, devices: usize) -> World {
        let device = |_| Device {
            client: Client::None,
            ticket: None,
            person: Person {
                name: Default::default(),
                face: Some(1.into()),
            },
            notices: Vec::new(),
            offline_until: 0,
            socket: None,
            timer: None,
        };
        World {
            now: 1_800_000_000_000,
            server: Server::new(seed << 20),
            devices: (0..devices).map(device).collect(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            pace: Pace::Relaxed,
            latency: 60,
            mishap: 0.0,
            agenda: BTreeMap::new(),
            scheduled: 0,
            sockets: Vec::new(),
        }
    }

    pub fn invite(&mut self, device: usize, setup: Setup) {
        let token = Token::new(self.random.random());
        let ticket = Ticket::create(setup, token, self.random.random());
        self.enter(device, ticket);
    }

    pub fn join(&mut self, device: usize, code: RoomCode) {
        let ticket = Ticket::join(code, Token::new(self.random.random()));
        self.enter(device, ticket);
    }

    pub fn enter(&mut self, device: usize, ticket: Ticket) {
        let client = RoomClient::new(ticket, Some(self.pace), self.random.random());
        self.start(device, Client::Room(Box::new(client)));
        self.attend(device, Attention::Looking);
    }

    pub fn attend(&mut self, device: usize, attention: Attention) {
        let person = self.devices[device].person.clone();
        self.drive(device, |client, now| {
            client.attend(Some(attention), &person, now)
        });
    }

    pub fn resign(&mut self, device: usize) {
        let calls_off = !self.table(device).unwrap().game.have_both_moved();
        self.act(device, Action::Concede { calls_off });
    }

    pub fn queue(&mut self, device: usize) {
        let (token, browser) = (Token::new(self.random.random()), crate::token(device as u8));
        let client = LobbyClient::new(token, browser, self.random.random());
        self.devices[device].ticket = None;
        self.start(device, Client::Lobby(Box::new(client)));
    }

    /// Starts again from what the device has saved.
    pub fn reload(&mut self, device: usize) {
        match (&self.devices[device].client, &self.devices[device].ticket) {
            (Client::None, _) => {}
            (_, Some(ticket)) => self.enter(device, ticket.clone()),
            (_, None) => self.queue(device),
        }
    }

    pub fn leave(&mut self, device: usize) {
        self.start(device, Client::None);
    }

    /// The device's socket stops carrying anything, and neither end is told.
    pub fn kill_socket(&mut self, device: usize) {
        if let Some(socket) = self.devices[device].socket {
            self.sockets[socket].1 = true;
        }
    }

    /// The device's socket closes, and both ends are told.
    pub fn break_socket(&mut self, device: usize) {
        if let Some(socket) = self.devices[device].socket {
            self.schedule(0, Happening::ToServer(socket, Output::Close));
            self.schedule(0, Happening::ToClient(socket, Output::Close));
        }
    }

    pub fn restart_server(&mut self) {
        self.server.restart();
        for socket in 0..self.sockets.len() {
            self.schedule(self.latency, Happening::ToClient(socket, Output::Close));
        }
    }

    /// Now and then, something goes wrong for this device. Returns whether its page was reloaded.
    pub fn misfortune(&mut self, device: usize) -> bool {
        let luck = self.random.random_range(0..600);
        match luck {
            0..6 => self.break_socket(device),
            6..12 => self.kill_socket(device),
            12..16 => self.restart_server(),
            16..20 => self.reload(device),
            20..26 => self.report(device, Event::Resumed),
            26 => {
                self.devices[device].offline_until =
                    self.now + self.random.random_range(0..150 * crate::SECOND)
            }
            _ => {}
        }
        (16..20).contains(&luck)
    }

    pub fn code(&self, device: usize) -> RoomCode {
        self.devices[device].ticket.as_ref().unwrap().code()
    }

    pub fn table(&self, device: usize) -> Option<Rc<Table>> {
        match &self.devices[device].client {
            Client::Room(client) => client.table().cloned(),
            _ => None,
        }
    }

    pub fn is_playing(&self, device: usize) -> bool {
        (self.table(device)).is_some_and(|table| table.phase == Phase::Playing)
    }

    pub fn connection(&self, device: usize) -> Option<Connection> {
        match &self.devices[device].client {
            Client::Room(client) => client.connection(),
            Client::Lobby(client) => Some(client.view().connection),
            Client::None => None,
        }
    }

    pub fn act(&mut self, device: usize, action: Action) {
        self.drive(device, |client, now| client.act(action, now));
    }

    fn drive(&mut self, device: usize, step: impl FnOnce(&mut RoomClient, Millis) -> Vec<Effect>) {
        if let Client::Room(client) = &mut self.devices[device].client {
            let effects = step(client, self.now);
            self.carry_out(device, effects);
        }
    }

    pub fn random_move(&mut self, table: &Table) -> rules::Pit {
        let pits: Vec<_> = table.game.position().legal_pits().collect();
        pits[self.random.random_range(0..pits.len())]
    }

    pub fn report(&mut self, device: usize, event: Event<'_>) {
        let effects = match &mut self.devices[device].client {
            Client::Room(client) => client.handle(event, self.now),
            Client::Lobby(client) => client.handle(event, self.now),
            Client::None => Vec::new(),
        };
        self.carry_out(device, effects);
    }

    pub fn pass(&mut self, duration: Millis) {
        let end = self.now + duration;
        loop {
            let next = (self.agenda.first_key_value()).map(|(&(time, _), _)| time);
            let Some(time) = next
                .into_iter()
                .chain(self.server.next_alarm())
                .min()
                .filter(|&time| time <= end)
            else {
                break;
            };
            self.now = time;
            self.server.run_alarms(time);
            if let Some(entry) = self.agenda.first_entry().filter(|_| next == Some(time)) {
                let happening = entry.remove();
                self.happen(happening);
            }
            for (socket, output) in std::mem::take(&mut self.server.outbox) {
                self.transmit(output, |output| Happening::ToClient(socket, output));
            }
        }
        self.now = end;
    }

    pub fn pass_some(&mut self, duration: Range<Millis>) {
        let duration = self.random.random_range(duration);
        self.pass(duration);
    }

    fn start(&mut self, device: usize, client: Client) {
        self.carry_out(device, vec![Effect::Close]);
        self.devices[device].client = client;
        self.report(device, Event::Tick);
    }

    fn happen(&mut self, happening: Happening) {
        match happening {
            Happening::Tick(device) => self.report(device, Event::Tick),
            Happening::Connect(socket, _)
            | Happening::Opened(socket)
            | Happening::ToServer(socket, _)
            | Happening::ToClient(socket, _)
                if !self.carries(socket) => {}
            Happening::Connect(socket, path) => {
                self.server.open(socket, &path, self.now);
                self.schedule(self.latency, Happening::Opened(socket));
            }
            Happening::ToServer(socket, Output::Send(text)) => {
                self.server.receive(socket, &text, self.now);
            }
            Happening::ToServer(socket, Output::Close) => self.server.close(socket, self.now),
            Happening::Opened(socket) => self.deliver(socket, Event::Opened),
            Happening::ToClient(socket, Output::Send(text)) => {
                self.deliver(socket, Event::Received(&text));
            }
            Happening::ToClient(socket, Output::Close) => self.deliver(socket, Event::Closed),
        }
    }

    fn carries(&mut self, socket: Socket) -> bool {
        let (device, is_dead) = &mut self.sockets[socket];
        *is_dead |= self.now < self.devices[*device].offline_until;
        !*is_dead
    }

    fn deliver(&mut self, socket: Socket, event: Event<'_>) {
        let device = self.sockets[socket].0;
        if self.devices[device].socket == Some(socket) {
            self.report(device, event);
        }
    }

    fn carry_out(&mut self, device: usize, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Save(ticket) => self.devices[device].ticket = Some(ticket),
                Effect::Open(path) => {
                    let (socket, state) = (self.sockets.len(), &mut self.devices[device]);
                    assert_eq!(state.socket.replace(socket), None, "two sockets at once");
                    let saved = state.ticket.as_ref().map(|ticket| ticket.code());
                    let expected = saved.map_or_else(protocol::lobby::path, protocol::room::path);
                    assert_eq!(path, expected, "connected before the ticket was saved");
                    self.sockets.push((device, false));
                    self.schedule(self.latency, Happening::Connect(socket, path));
                }
                Effect::Send(text) => {
                    let socket = self.devices[device].socket.expect("sent with no socket");
                    self.transmit(Output::Send(text), |text| Happening::ToServer(socket, text));
                }
                Effect::Close => {
                    if let Some(socket) = self.devices[device].socket.take() {
                        self.transmit(Output::Close, |close| Happening::ToServer(socket, close));
                    }
                }
                Effect::WakeAt(time) => {
                    let timer =
                        self.schedule(time.saturating_sub(self.now), Happening::Tick(device));
                    if let Some(earlier) = self.devices[device].timer.replace(timer) {
                        self.agenda.remove(&earlier);
                    }
                }
                Effect::Notice(Notice::Matched(ticket)) => return self.enter(device, ticket),
                Effect::Notice(notice) => self.devices[device].notices.push(notice),
            }
        }
    }

    fn transmit(&mut self, output: Output, wrap: impl Fn(Output) -> Happening) {
        let late = self.random.random_range(self.latency..self.latency + 6000);
        if self.random.random_bool(self.mishap) {
            self.schedule(late, wrap(output.clone()));
        }
        if !self.random.random_bool(self.mishap) {
            let is_late = self.random.random_bool(self.mishap);
            self.schedule(if is_late { late / 2 } else { self.latency }, wrap(output));
        }
    }

    fn schedule(&mut self, delay: Millis, happening: Happening) -> Key {
        self.scheduled += 1;
        let key = (self.now + delay, self.scheduled);
        self.agenda.insert(key, happening);
        key
    }
}
