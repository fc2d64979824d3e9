//! What the Worker does around the referee, with numbers for sockets and a string for storage.

use std::collections::{HashMap, HashSet};

use protocol::{Ending, Millis, PING, PONG, RoomCode, Token, decode, encode, lobby::Reply, sync};
use referee::{
    Frame, Limits, Output, Peer,
    lobby::{self, Lobby},
    room::{self, Outcome, Push, Room, RoomState},
};
use rules::Game;

pub type Socket = usize;

/// What Cloudflare would count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    pub upgrades: u64,
    /// Requests over plain HTTP.
    pub syncs: u64,
    /// Calls between objects, and alarms.
    pub calls: u64,
    /// Messages that wake an object, and sockets that close.
    pub messages: u64,
    pub pings: u64,
    pub rows: u64,
}

pub struct RoomObject {
    pub room: Room,
    sockets: Vec<Socket>,
    pub stored: Option<String>,
    alarm: Option<Millis>,
}

pub struct Server {
    pub rooms: HashMap<RoomCode, RoomObject>,
    /// Every game that has ended, by room and number.
    pub results: HashMap<(RoomCode, u32), (Game, Ending)>,
    /// The moves of every game, each time that it was stored.
    pub lines: HashSet<(RoomCode, u32, String)>,
    pub outbox: Vec<(Socket, Output)>,
    pub pushes: Vec<Push>,
    pub meter: Meter,
    lobby: Lobby,
    lobby_sockets: Vec<Socket>,
    /// `None` stands for the lobby.
    routes: HashMap<Socket, Option<RoomCode>>,
    random: u64,
}

impl Server {
    pub fn new(random: u64) -> Server {
        let (peers, limits) = (Vec::new(), Limits::default());
        Server {
            rooms: HashMap::new(),
            results: HashMap::new(),
            lines: HashSet::new(),
            outbox: Vec::new(),
            pushes: Vec::new(),
            meter: Meter::default(),
            lobby: Lobby { peers, limits },
            lobby_sockets: Vec::new(),
            routes: HashMap::new(),
            random,
        }
    }

    pub fn record(&self, code: RoomCode) -> Option<&RoomState> {
        self.rooms.get(&code)?.room.record.as_ref()
    }

    pub fn open(&mut self, socket: Socket, path: &str, now: Millis) {
        self.meter.upgrades += 1;
        let code = path.strip_prefix("/api/room/");
        let code = code.map(|rest| rest[..6].parse().unwrap());
        self.routes.insert(socket, code);
        if let Some(code) = code {
            let object = self.object(code);
            object.sockets.push(socket);
            let version = path.rsplit_once("?v=").unwrap().1.parse().unwrap();
            object.room.peers.push(Peer::speaking(version, now));
            self.in_room(code, room::Event::Opened, now);
        } else {
            self.lobby_sockets.push(socket);
            self.lobby.peers.push(Peer::new(now));
            self.in_lobby(lobby::Event::Opened, now);
        }
    }

    pub fn receive(&mut self, socket: Socket, text: &str, now: Millis) {
        let Some((code, from)) = self.find(socket) else {
            return;
        };
        if text == PING {
            self.meter.pings += 1;
            match code {
                Some(code) => self.object(code).room.peers[from].hear(now),
                None => self.lobby.peers[from].hear(now),
            }
            return self.outbox.push((socket, Output::Send(PONG.to_owned())));
        }
        self.meter.messages += 1;
        let (frame, is_admitted) = (Frame::Text(text), true);
        if let Some(code) = code {
            self.meter.calls += u64::from(self.object(code).room.needs_gate(from, frame));
            self.in_room(
                code,
                room::Event::Frame {
                    from,
                    frame,
                    is_admitted,
                },
                now,
            );
        } else {
            self.meter.calls += u64::from(self.lobby.needs_gate(from, frame));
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

    pub fn close(&mut self, socket: Socket, now: Millis) {
        let Some((code, peer)) = self.find(socket) else {
            return;
        };
        self.meter.messages += 1;
        self.routes.remove(&socket);
        if let Some(code) = code {
            self.in_room(code, room::Event::Closed(peer), now);
            self.object(code).sockets.remove(peer);
            self.object(code).room.peers.remove(peer);
        } else {
            self.in_lobby(lobby::Event::Closed(peer), now);
            self.lobby_sockets.remove(peer);
            self.lobby.peers.remove(peer);
        }
    }

    pub fn pair(&mut self, code: RoomCode, tokens: [Token; 2], now: Millis) {
        self.in_room(code, room::Event::Pair(tokens), now);
    }

    /// Answers a request to [`sync::PATH`].
    pub fn sync(&mut self, body: &str, now: Millis) -> String {
        let request: sync::Request = decode(body).unwrap();
        self.meter.syncs += 1;
        let answer = |seat: &sync::SeatQuery| {
            self.meter.calls += 1;
            let (answer, outcome) = (self.object(seat.code).room).sync(seat, &request.profile, now);
            self.carry_out(seat.code, outcome);
            answer
        };
        encode(&request.seats.iter().map(answer).collect::<Vec<_>>())
    }

    /// Loses every socket, and all that was not stored.
    pub fn restart(&mut self) {
        self.routes.clear();
        self.lobby_sockets.clear();
        self.lobby.peers.clear();
        for object in self.rooms.values_mut() {
            object.sockets.clear();
            object.room.peers.clear();
            object.room.record =
                (object.stored.as_deref()).map(|text| RoomState::parse(text).unwrap());
        }
    }

    /// Lets every alarm until `end` go off at its time.
    pub fn run_alarms(&mut self, end: Millis) {
        for code in self.rooms.keys().copied().collect::<Vec<_>>() {
            while let Some(time) = self.object(code).alarm.take_if(|time| *time <= end) {
                self.meter.calls += 1;
                self.in_room(code, room::Event::Alarm, time);
            }
        }
    }

    fn find(&self, socket: Socket) -> Option<(Option<RoomCode>, usize)> {
        let code = *self.routes.get(&socket)?;
        let sockets = code.map_or(&self.lobby_sockets, |code| &self.rooms[&code].sockets);
        Some((code, sockets.iter().position(|&other| other == socket)?))
    }

    fn object(&mut self, code: RoomCode) -> &mut RoomObject {
        self.rooms.entry(code).or_insert_with(|| RoomObject {
            room: Room {
                record: None,
                peers: Vec::new(),
                limits: Limits::default(),
            },
            sockets: Vec::new(),
            stored: None,
            alarm: None,
        })
    }

    fn in_room(&mut self, code: RoomCode, event: room::Event<'_>, now: Millis) {
        self.random += 1;
        let may_take_back = matches!(event, room::Event::Frame { frame: Frame::Text(text), .. } if text.contains("answer_take_back"));
        let (random, before) = (self.random, self.record(code).cloned());
        let outcome = self.object(code).room.react_to(event, now, random);
        if let Some((before, after)) = before.zip(self.record(code)) {
            let is_kept = after.game().plies().starts_with(before.game().plies());
            assert!(
                is_kept || may_take_back || after.number() > before.number(),
                "a move was lost"
            );
        }
        self.carry_out(code, outcome);
    }

    fn carry_out(
        &mut self,
        code: RoomCode,
        Outcome {
            effects, pushes, ..
        }: Outcome,
    ) {
        self.pushes.extend(pushes);
        let object = self.rooms.get_mut(&code).unwrap();
        let mut has_spoken = false;
        for effect in effects {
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
                room::Effect::SetAlarm(time) => object.alarm = Some(time),
                room::Effect::Socket(peer, what) => self.outbox.push((object.sockets[peer], what)),
            }
        }
        if let Some(record) = &object.room.record
            && let Some(ending) = record.ending()
        {
            let result = (record.game().clone(), ending);
            let earlier = self.results.insert((code, record.number()), result.clone());
            assert!(earlier.is_none_or(|earlier| earlier == result));
        }
    }

    fn in_lobby(&mut self, event: lobby::Event<'_>, now: Millis) {
        for effect in self.lobby.handle(event, now) {
            match effect {
                lobby::Effect::Socket(peer, what) => {
                    self.outbox.push((self.lobby_sockets[peer], what));
                }
                lobby::Effect::Pair(peers, tokens) => {
                    let code = (self.random..)
                        .map(RoomCode::generate)
                        .find(|code| !self.rooms.contains_key(code))
                        .unwrap();
                    self.meter.calls += 1;
                    self.pair(code, tokens, now);
                    for socket in peers.map(|peer| self.lobby_sockets[peer]) {
                        let matched = Output::Send(encode(&Reply::Matched { code }));
                        self.outbox
                            .extend([(socket, matched), (socket, Output::Close)]);
                    }
                }
            }
        }
    }
}
