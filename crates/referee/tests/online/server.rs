//! What the Worker does around the referee, with numbers for sockets and a string for storage.

#[path = "server_clubs.rs"]
mod clubs;
#[path = "server_meter.rs"]
mod meter;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use protocol::{Ending, Millis, PING, PONG, RoomCode, Token, decode, encode, lobby::Reply, sync};
use referee::{
    Frame, Limits, Output, Peer,
    inbox::{self, Inbox},
    lobby::{self, Lobby},
    room::{self, Delivery, Orders, Push, Room, RoomState},
};
use rules::Game;

pub use self::meter::Meter;
use self::{
    clubs::{Call, ClubObject},
    meter::PUSH_TIME,
};

pub type Socket = usize;

pub struct RoomObject {
    pub room: Room,
    pub stored: Option<String>,
    /// When its timer was set, and when it ends.
    timer: Option<(Millis, Millis)>,
    is_reporting: bool,
}

struct InboxObject {
    inbox: Inbox,
    alarm: Option<Millis>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Object {
    Lobby,
    Room(String),
    Inbox(String),
    Club(String),
}

pub struct Server {
    pub rooms: BTreeMap<String, RoomObject>,
    /// Every game that has ended, by room and number.
    pub results: HashMap<(RoomCode, u32), (Game, Ending)>,
    /// The moves of every game, each time that it was stored.
    pub lines: HashSet<(RoomCode, u32, String)>,
    pub outbox: Vec<(Socket, Output)>,
    /// What the push service has taken.
    pub pushes: Vec<Push>,
    /// Its answers to the next pushes, which it does not take.
    pub push_refusals: VecDeque<Delivery>,
    /// The addresses that it no longer knows.
    pub dead_endpoints: HashSet<String>,
    pub meter: Meter,
    pub clubs: BTreeMap<String, ClubObject>,
    pub knock_pushes: Vec<referee::club::KnockPush>,
    /// How long a call between a club and a room takes each way, and how many in a hundred are lost each way.
    pub call_time: Millis,
    pub call_loss: u64,
    calls: VecDeque<(Millis, Call)>,
    lobby: Lobby,
    inboxes: BTreeMap<String, InboxObject>,
    /// Each object's sockets, in the order of its peers.
    sockets: BTreeMap<Object, Vec<Socket>>,
    random: u64,
}

impl Server {
    pub fn new(random: u64) -> Server {
        let (peers, limits) = (Vec::new(), Limits::default());
        Server {
            rooms: BTreeMap::new(),
            results: Default::default(),
            lines: HashSet::new(),
            outbox: Vec::new(),
            pushes: Vec::new(),
            push_refusals: VecDeque::new(),
            dead_endpoints: HashSet::new(),
            meter: Meter::default(),
            clubs: BTreeMap::new(),
            knock_pushes: Vec::new(),
            call_time: 0,
            call_loss: 0,
            calls: VecDeque::new(),
            lobby: Lobby { peers, limits },
            inboxes: BTreeMap::new(),
            sockets: BTreeMap::new(),
            random,
        }
    }

    pub fn record(&self, code: RoomCode) -> Option<&RoomState> {
        self.rooms.get(code.as_str())?.room.record.as_ref()
    }

    pub fn stored(&self, code: RoomCode) -> &str {
        self.rooms[code.as_str()].stored.as_deref().unwrap()
    }

    pub fn open(&mut self, socket: Socket, path: &str, now: Millis) {
        self.meter.upgrades += 1;
        let (route, version) = path.rsplit_once("?v=").unwrap();
        let (name, version) = (route.rsplit('/').next().unwrap(), version.parse().unwrap());
        let object = match route.split('/').nth(2) {
            Some("room") => Object::Room(name.into()),
            Some("inbox") => Object::Inbox(name.into()),
            Some("club") => Object::Club(name.into()),
            _ => Object::Lobby,
        };
        self.sockets.entry(object.clone()).or_default().push(socket);
        match object {
            Object::Room(code) => {
                self.room(&code)
                    .room
                    .peers
                    .push(Peer::speaking(version, now));
                self.in_room(&code, room::Event::Opened, now);
            }
            Object::Club(id) => {
                self.club(&id).club.peers.push(Peer::speaking(version, now));
                self.in_club(&id, referee::club::Event::Opened, now);
            }
            Object::Inbox(id) => {
                self.meter.worker_tries += 1;
                self.inbox(&id)
                    .inbox
                    .peers
                    .push(Peer::speaking(version, now));
                self.in_inbox(&id, inbox::Event::Opened, now);
            }
            Object::Lobby => {
                self.lobby.peers.push(Peer::speaking(version, now));
                self.in_lobby(lobby::Event::Opened, now);
            }
        }
    }

    pub fn receive(&mut self, socket: Socket, text: &str, now: Millis) {
        let Some((object, from)) = self.find(socket) else {
            return;
        };
        if text == PING {
            self.meter.pings += 1;
            match object {
                Object::Room(code) => self.room(&code).room.peers[from].hear(now),
                Object::Inbox(id) => self.inbox(&id).inbox.peers[from].hear(now),
                Object::Club(id) => self.club(&id).club.peers[from].hear(now),
                Object::Lobby => self.lobby.peers[from].hear(now),
            }
            return self.outbox.push((socket, Output::Send(PONG.to_owned())));
        }
        self.meter.messages += 1;
        let (frame, is_admitted) = (Frame::Text(text), true);
        match object {
            Object::Room(code) => {
                let needs_gate = self.room(&code).room.needs_gate(from, frame);
                self.meter.count_gate(needs_gate);
                let moves = |server: &mut Server| {
                    (server.room(&code).room.record.as_ref())
                        .map(|record| (record.number(), record.game().to_string()))
                };
                let before = moves(self).filter(|_| !text.contains("answer_take_back"));
                self.in_room(
                    &code,
                    room::Event::Frame {
                        from,
                        frame,
                        is_admitted,
                    },
                    now,
                );
                if let Some((before, after)) = before.zip(moves(self)) {
                    assert!(
                        after.1.starts_with(&before.1) || after.0 > before.0,
                        "a move was lost"
                    );
                }
            }
            Object::Club(id) => {
                let needs_gate = self.club(&id).club.needs_gate(from, frame);
                self.meter.count_gate(needs_gate);
                let site = "https://mancala.example";
                self.in_club(
                    &id,
                    referee::club::Event::Frame {
                        from,
                        frame,
                        is_admitted,
                        site,
                    },
                    now,
                );
            }
            Object::Inbox(id) => self.in_inbox(&id, inbox::Event::Frame { from, frame }, now),
            Object::Lobby => {
                self.meter.count_gate(self.lobby.needs_gate(from, frame));
                self.in_lobby(
                    lobby::Event::Frame {
                        from,
                        frame,
                        is_admitted,
                    },
                    now,
                );
            }
        }
    }

    pub fn close(&mut self, socket: Socket, now: Millis) {
        let Some((object, peer)) = self.find(socket) else {
            return;
        };
        self.meter.messages += 1;
        match &object {
            Object::Room(code) => {
                self.in_room(code, room::Event::Closed(peer), now);
                self.room(code).room.peers.remove(peer);
            }
            Object::Club(id) => {
                self.in_club(id, referee::club::Event::Closed(peer), now);
                self.club(id).club.peers.remove(peer);
            }
            Object::Inbox(id) => _ = self.inbox(id).inbox.peers.remove(peer),
            Object::Lobby => {
                self.in_lobby(lobby::Event::Closed(peer), now);
                self.lobby.peers.remove(peer);
            }
        }
        self.sockets.get_mut(&object).unwrap().remove(peer);
    }

    pub fn pair(&mut self, code: RoomCode, tokens: [Token; 2], now: Millis) {
        self.in_room(code.as_str(), room::Event::Pair(tokens), now);
    }

    /// Answers a request to [`sync::PATH`].
    pub fn sync(&mut self, body: &str, now: Millis) -> String {
        let request: sync::Request = decode(body).unwrap();
        assert!(body.len() <= sync::MAX_BODY_BYTES && request.seats.len() <= sync::MAX_SEATS);
        self.meter.syncs += 1;
        self.meter.worker_tries += 1;
        let answer = |seat: &sync::SeatQuery| {
            self.meter.calls += 1;
            let (answer, orders) =
                (self.room(seat.code.as_str()).room).sync(seat, &request.profile, now);
            self.carry_out(seat.code.as_str(), orders, now);
            answer
        };
        encode(&request.seats.iter().map(answer).collect::<Vec<_>>())
    }

    /// Loses every socket and timer, and all that was not stored.
    pub fn restart(&mut self) {
        self.sockets.clear();
        self.lobby.peers.clear();
        self.restart_clubs();
        (self.inboxes.values_mut()).for_each(|object| object.inbox.peers.clear());
        for object in self.rooms.values_mut() {
            (object.timer, object.is_reporting) = (None, false);
            object.room.peers.clear();
            object.room.record =
                (object.stored.as_deref()).map(|text| RoomState::parse(text).unwrap());
        }
    }

    /// No alarm goes off while the server is down.
    pub fn stay_down_until(&mut self, time: Millis) {
        for alarm in self
            .rooms
            .values_mut()
            .flat_map(|object| &mut object.room.alarm)
        {
            *alarm = time.max(*alarm);
        }
    }

    /// When the next alarm or timer goes off.
    pub fn next_alarm(&self) -> Option<Millis> {
        let rooms = (self.rooms.values())
            .flat_map(|object| [object.room.alarm, object.timer.map(|(_, end)| end)]);
        rooms
            .chain(self.inboxes.values().map(|object| object.alarm))
            .chain([self.next_club_event()])
            .flatten()
            .min()
    }

    /// Lets every alarm and timer until `end` go off at its time.
    pub fn run_alarms(&mut self, end: Millis) {
        while let Some(time) = self.next_alarm().filter(|&time| time <= end) {
            let is_due = |object: &RoomObject| {
                [object.room.alarm, object.timer.map(|(_, end)| end)].contains(&Some(time))
            };
            if let Some((code, object)) = self.rooms.iter().find(|(_, object)| is_due(object)) {
                let is_alarm = object.room.alarm == Some(time);
                self.meter.calls += u64::from(is_alarm);
                self.in_room(
                    &code.clone(),
                    if is_alarm {
                        room::Event::Alarm
                    } else {
                        room::Event::Timer
                    },
                    time,
                );
            } else if let Some((id, object)) = self
                .inboxes
                .iter_mut()
                .find(|(_, object)| object.alarm == Some(time))
            {
                let id = id.clone();
                object.alarm = None;
                self.meter.calls += 1;
                self.in_inbox(&id, inbox::Event::Alarm, time);
            } else {
                self.run_club_event(time);
            }
        }
    }

    fn find(&self, socket: Socket) -> Option<(Object, usize)> {
        let place = |(object, own): (&Object, &Vec<Socket>)| {
            own.iter()
                .position(|&other| other == socket)
                .map(|peer| (object.clone(), peer))
        };
        self.sockets.iter().find_map(place)
    }

    fn room(&mut self, code: &str) -> &mut RoomObject {
        self.rooms.entry(code.into()).or_insert_with(|| RoomObject {
            room: Room::empty(Limits::default()),
            stored: None,
            timer: None,
            is_reporting: false,
        })
    }

    fn inbox(&mut self, id: &str) -> &mut InboxObject {
        let inbox = || Inbox {
            record: Default::default(),
            peers: Vec::new(),
            limits: Limits::default(),
        };
        self.inboxes
            .entry(id.into())
            .or_insert_with(|| InboxObject {
                inbox: inbox(),
                alarm: None,
            })
    }

    fn in_room(&mut self, code: &str, event: room::Event<'_>, now: Millis) {
        self.random += 1;
        let random = self.random;
        let orders = self.room(code).room.handle(event, now, random);
        self.carry_out(code, orders, now);
    }

    fn carry_out(&mut self, name: &str, orders: Orders, now: Millis) {
        let (object, code) = (self.rooms.get_mut(name).unwrap(), name.parse().unwrap());
        let sockets = self.sockets.get(&Object::Room(name.into()));
        self.meter.awake += object.timer.map_or(0, |(start, _)| now - start);
        object.timer = orders.timer.map(|end| (now, end));
        let mut has_spoken = false;
        for effect in orders.effects {
            let is_write = !matches!(effect, room::Effect::Socket(..));
            assert!(!(is_write && has_spoken), "told before it was stored");
            has_spoken = !is_write;
            self.meter.rows += u64::from(is_write);
            match effect {
                room::Effect::Store(text) => {
                    // The Worker keeps the record in place of reading this text again.
                    assert_eq!(RoomState::parse(&text).ok(), object.room.record);
                    object.stored = Some(text);
                    let line =
                        |record: &RoomState| (code, record.number(), record.game().to_string());
                    self.lines.extend(object.room.record.as_ref().map(line));
                }
                room::Effect::Erase => object.stored = None,
                room::Effect::SetAlarm(time) => {
                    assert!(time > now && object.room.alarm == Some(time))
                }
                room::Effect::Socket(peer, what) => {
                    self.outbox.push((sockets.unwrap()[peer], what))
                }
            }
        }
        if let Some(record) = &object.room.record
            && let Some(ending) = record.ending()
        {
            let result = (record.game().clone(), ending);
            let earlier = self.results.insert((code, record.number()), result.clone());
            assert!(earlier.is_none_or(|earlier| earlier == result));
        }
        if let Some(report) = orders
            .report
            .filter(|_| !std::mem::replace(&mut object.is_reporting, true))
        {
            self.call(Call::Report(code, report), now);
        }
        for (id, change) in orders.inboxes {
            self.meter.calls += 1;
            self.in_inbox(id.as_str(), inbox::Event::Changed(change), now);
        }
        for push in orders.pushes {
            self.meter.awake += PUSH_TIME;
            let gone = (self.dead_endpoints.contains(&push.to.endpoint)).then_some(Delivery::Gone);
            match gone.or_else(|| self.push_refusals.pop_front()) {
                Some(delivery) => self.in_room(name, room::Event::Undelivered(push, delivery), now),
                None => self.pushes.push(push),
            }
        }
    }

    fn in_inbox(&mut self, id: &str, event: inbox::Event<'_>, now: Millis) {
        for effect in self.inbox(id).inbox.handle(event, now) {
            self.meter.rows += u64::from(!matches!(effect, inbox::Effect::Socket(..)));
            match effect {
                inbox::Effect::Store(text) => {
                    assert_eq!(decode(&text).as_ref(), Some(&self.inbox(id).inbox.record))
                }
                inbox::Effect::Erase => {}
                inbox::Effect::SetAlarm(time) => self.inbox(id).alarm = Some(time),
                inbox::Effect::Socket(peer, what) => self
                    .outbox
                    .push((self.sockets[&Object::Inbox(id.into())][peer], what)),
            }
        }
    }

    fn in_lobby(&mut self, event: lobby::Event<'_>, now: Millis) {
        for effect in self.lobby.handle(event, now) {
            match effect {
                lobby::Effect::Socket(peer, what) => {
                    self.outbox.push((self.sockets[&Object::Lobby][peer], what))
                }
                lobby::Effect::Pair(peers, tokens) => {
                    let is_free = |code: &RoomCode| !self.rooms.contains_key(code.as_str());
                    let code = (self.random..)
                        .map(RoomCode::generate)
                        .find(is_free)
                        .unwrap();
                    self.meter.calls += 1;
                    self.pair(code, tokens, now);
                    for socket in peers.map(|peer| self.sockets[&Object::Lobby][peer]) {
                        let matched = Output::Send(encode(&Reply::Matched { code }));
                        self.outbox
                            .extend([(socket, matched), (socket, Output::Close)]);
                    }
                }
            }
        }
    }
}
