//! One room on a clock that the test moves, with numbers for sockets.

use protocol::{
    Ending, ErrorCode, Millis, Person, WireSetup, decode, encode,
    room::{Arrival, Hello, Move, Reply, Request, Snapshot},
};
use referee::{
    Frame, Limits, Output, Peer,
    room::{Effect, Event, Room},
};
use rules::Setup;

use crate::token;

pub struct Bench {
    pub room: Room,
    pub now: Millis,
    pub is_admitted: bool,
    /// Of the last event.
    pub effects: Vec<Effect>,
}

pub fn sit(who: u8, tab: u32, create: Option<Setup>) -> Request {
    Request::Sit(Arrival {
        hello: Hello {
            token: token(who),
            tab,
            room: None,
            create: create.map(WireSetup),
            batch: 0,
        },
        person: Person::default(),
        pace: None,
        is_looking: true,
        is_listening: false,
    })
}

pub fn sow(game: u32, ply: u32, pit: u32) -> Request {
    Request::Sow {
        sent: Move { game, ply, pit },
        undone: 0,
    }
}

impl Bench {
    pub fn empty() -> Bench {
        Bench {
            room: Room::empty(Limits::default()),
            now: 0,
            is_admitted: true,
            effects: Vec::new(),
        }
    }

    pub fn invite(moves: &str) -> Bench {
        let mut bench = Bench::empty();
        bench.hello(1, Some(Setup::STANDARD)).unwrap();
        bench.hello(2, None).unwrap();
        bench.play(moves);
        bench
    }

    pub fn quick(moves: &str) -> Bench {
        let mut bench = Bench::empty();
        bench.event(Event::Pair([token(1), token(2)]));
        bench.hello(1, None).unwrap();
        bench.hello(2, None).unwrap();
        bench.play(moves);
        bench
    }

    pub fn event(&mut self, event: Event<'_>) {
        self.effects = self.room.handle(event, self.now, 0xabc0).effects;
    }

    pub fn send(&mut self, from: usize, request: &Request) -> Result<Snapshot, ErrorCode> {
        let (text, is_admitted) = (encode(request), self.is_admitted);
        self.event(Event::Frame {
            from,
            frame: Frame::Text(&text),
            is_admitted,
        });
        let reply = self.effects.iter().find_map(|effect| match effect {
            Effect::Socket(to, Output::Send(text)) if *to == from => decode(text),
            _ => None,
        });
        match reply {
            Some(Reply::Table(snapshot)) => Ok(*snapshot),
            Some(Reply::Error(refusal)) => Err(refusal.code),
            other => panic!("{other:?}"),
        }
    }

    /// On a new socket, from a new tab.
    pub fn hello(&mut self, who: u8, create: Option<Setup>) -> Result<Snapshot, ErrorCode> {
        let peer = self.room.peers.len();
        self.room.peers.push(Peer::new(self.now));
        self.event(Event::Opened);
        self.send(peer, &sit(who, peer as u32, create))
    }

    pub fn play(&mut self, moves: &str) {
        for pit in moves.chars().map(|digit| digit.to_digit(10).unwrap()) {
            let record = self.room.record.as_ref().unwrap();
            let (game, ply) = (record.number(), record.game().plies().len() as u32);
            let mover = record.game().turn().unwrap().index();
            self.send(mover, &sow(game, ply, pit)).unwrap();
        }
    }

    /// Time passes, and every open socket keeps up its pings.
    pub fn wait(&mut self, duration: Millis) {
        self.now += duration;
        (self.room.peers.iter_mut()).for_each(|peer| peer.hear(self.now));
    }

    pub fn check(&mut self, from: usize) -> Snapshot {
        self.send(from, &Request::Check {}).unwrap()
    }

    /// The claim is refused until exactly `wait` has passed.
    pub fn assert_claim_opens(&mut self, from: usize, wait: Millis) {
        let state = self.check(from);
        assert_eq!(state.ms_left.or(state.claim_in_ms), Some(wait));
        self.wait(wait - 1);
        assert_eq!(
            self.send(from, &Request::Claim { game: 1 }),
            Err(ErrorCode::TooEarly)
        );
        self.wait(1);
        let state = self.send(from, &Request::Claim { game: 1 }).unwrap();
        assert_eq!(state.ending, state.you.side().map(Ending::Claimed));
    }

    pub fn alarm_at(&mut self, time: Millis) -> &[Effect] {
        self.now = time;
        self.event(Event::Alarm);
        &self.effects
    }
}
