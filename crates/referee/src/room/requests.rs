//! What a room does with each event and request.

use protocol::{
    ErrorCode, Millis, Person, Refusal, Token, encode, is_invite_setup,
    room::{Hello, Kind, Reaction, Reply, Request, Role},
    sync::{Answer, Profile, SeatQuery},
    table::{self, Pace},
    version,
};
use rules::{Setup, Side};

use super::{
    friends::Claimant,
    handling::Handling,
    sockets::{Effect, Event, Message, Outcome, Room, Visitor},
    state::RoomState,
};
use crate::{Frame, Output, peer::surplus_stranger};

/// A player's reactions that come closer together than this are dropped.
const REACTION_GAP: Millis = 1000;

/// What `sit` adds to `hello`.
struct Sitter {
    person: Person,
    pace: Option<Pace>,
    is_looking: bool,
}

impl Room {
    /// As [`Room::react_to`], for a host that sends no pushes.
    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis, random: u64) -> Vec<Effect> {
        self.react_to(event, now, random).effects
    }

    /// `random` names a new room, and picks who starts a quick match.
    #[must_use]
    pub fn react_to(&mut self, event: Event<'_>, now: Millis, random: u64) -> Outcome {
        let is_alarm = matches!(event, Event::Alarm);
        let mut handling = Handling::begin(self, now, random);
        handling.run(event);
        handling.conclude(is_alarm)
    }

    /// Answers for one seat of a request over HTTP. It is no visit: unless it changes something,
    /// nothing is stored. The profile's push address must have been checked.
    #[must_use]
    pub fn sync(&mut self, query: &SeatQuery, profile: &Profile, now: Millis) -> (Answer, Outcome) {
        let mut handling = Handling::begin(self, now, 0);
        handling.look_at_clocks();
        let role = handling.sync(query, profile);
        let outcome = handling.conclude(false);
        let sight = role.and_then(|role| {
            let record = self.record.as_ref().ok_or(ErrorCode::UnknownCode)?;
            Ok(Box::new(record.sight(
                role,
                Some(&query.token),
                &self.limits,
                now,
            )))
        });
        (sight.map_or_else(Answer::Error, Answer::Table), outcome)
    }
}

impl Handling<'_> {
    fn run(&mut self, event: Event<'_>) {
        if let Event::Frame { from, .. } = event {
            self.room.peers[from].hear(self.now);
        }
        self.look_at_clocks();
        match event {
            Event::Opened => {
                if let Some(peer) = surplus_stranger(&self.room.peers) {
                    self.dismiss(peer, ErrorCode::HelloFirst);
                }
            }
            Event::Frame { from, .. } if self.room.peers[from].is_closed => {}
            Event::Frame {
                from,
                frame,
                is_admitted,
            } => self.receive(from, frame, is_admitted),
            Event::Closed(peer) => self.room.peers[peer].close(),
            Event::Pair(tokens) if self.room.record.is_none() => self.pair(tokens),
            Event::Pair(_) | Event::Alarm => {}
        }
    }

    fn pair(&mut self, [mut south, mut north]: [Token; 2]) {
        if self.random % 2 == 1 {
            (south, north) = (north, south);
        }
        let mut record = RoomState::new(Kind::Quick, Setup::STANDARD, south, self.random, self.now);
        if record.admit(north, self.now) == Ok(Role::North) {
            self.room.record = Some(record);
        }
    }

    fn sync(&mut self, query: &SeatQuery, profile: &Profile) -> Result<Role, ErrorCode> {
        let record = self.room.record.as_mut().ok_or(ErrorCode::UnknownCode)?;
        let handed = query
            .former
            .as_ref()
            .and_then(|former| record.seat_of(former));
        if let Some(side) = handed.filter(|_| record.seat_of(&query.token).is_none()) {
            record.pass_seat(side, query.token.clone());
            self.dismiss_all(side.into(), ErrorCode::SeatMoved);
        }
        let record = self.room.record.as_mut().ok_or(ErrorCode::UnknownCode)?;
        let Some(side) = record.seat_of(&query.token) else {
            let is_asking =
                (record.friends.seat_ask.as_ref()).is_some_and(|ask| ask.token == query.token);
            return match () {
                _ if is_asking && !query.leaves => Ok(Role::Watcher),
                _ if record.friends.replaced.contains(&query.token) => Err(ErrorCode::SeatMoved),
                _ if record.freed.contains(&query.token) => Err(ErrorCode::SeatFreed),
                _ => Err(ErrorCode::UnknownCode),
            };
        };
        self.actor = Some(side);
        if query.leaves {
            record.leave(side, self.now);
            self.dismiss_all(side.into(), ErrorCode::UnknownCode);
            return Err(ErrorCode::UnknownCode);
        }
        record.introduce(side, profile.person.clone());
        record.subscribe(side, profile.push.clone());
        Ok(side.into())
    }

    fn receive(&mut self, from: usize, frame: Frame<'_>, is_admitted: bool) {
        let peer = &mut self.room.peers[from];
        let (read, role) = (
            peer.read(frame, &self.room.limits, self.now),
            peer.place.as_ref().map(|visitor| visitor.role),
        );
        let fatal = match (read, role) {
            (Err(code), _) if peer.survives(code) => return self.output(from, Output::error(code)),
            (Err(code), _) => Err(code),
            (Ok(Message::Room(Request::Hello(hello))), _) => {
                self.greet(from, hello, None, is_admitted)
            }
            (
                Ok(Message::Table(table::Request::Sit {
                    hello,
                    person,
                    pace,
                    is_looking,
                })),
                _,
            ) => self.greet(
                from,
                hello,
                Some(Sitter {
                    person,
                    pace,
                    is_looking,
                }),
                is_admitted,
            ),
            (Ok(_), None) => Err(ErrorCode::HelloFirst),
            (Ok(message), Some(role)) => return self.answer(from, role, &message),
        };
        if let Err(code) = fatal {
            self.dismiss(from, code);
        }
    }

    fn answer(&mut self, from: usize, role: Role, message: &Message) {
        if !matches!(
            message,
            Message::Room(Request::React { .. }) | Message::Table(table::Request::Look { .. })
        ) {
            self.owed_snapshot = Some(from);
        }
        let done = match message {
            Message::Room(request) => self.obey(from, role, request),
            Message::Table(request) => self.obey_at_table(from, role, request),
        };
        if let Err(code) = done {
            let mut refusal = Refusal::from(code);
            if let Message::Room(Request::Move(sent))
            | Message::Table(table::Request::Sow { sent, .. }) = message
            {
                refusal.refused = Some(*sent);
            }
            self.output(from, Output::Send(encode(&Reply::Error(refusal))));
        }
    }

    fn greet(
        &mut self,
        from: usize,
        hello: Hello,
        sitter: Option<Sitter>,
        is_admitted: bool,
    ) -> Result<(), ErrorCode> {
        let earlier = self.room.peers[from]
            .place
            .as_ref()
            .map(|visitor| visitor.role);
        self.owed_snapshot = Some(from);
        if earlier.is_some_and(|role| role != Role::Watcher) {
            return Ok(());
        }
        let is_seated = self.room.is_seated(&hello.token);
        if earlier.is_none() && !is_seated && !is_admitted {
            return Err(ErrorCode::RateLimited);
        }
        let id = self.room.record.as_ref().map(|record| &record.id);
        if hello.room.is_some() && hello.room.as_ref() != id {
            return Err(ErrorCode::UnknownCode);
        }
        if let Some(setup) = hello.create.filter(|_| !is_seated) {
            self.create(
                setup.0,
                hello.token.clone(),
                sitter.as_ref().and_then(|sitter| sitter.pace),
            )?;
        }
        let record = self.room.record.as_mut().ok_or(ErrorCode::UnknownCode)?;
        let spoken = sitter
            .as_ref()
            .map_or(version::VERSION, |_| self.room.peers[from].version);
        if spoken < record.needed_version() {
            return Err(ErrorCode::TooOld);
        }
        let role = match (record.admit(hello.token.clone(), self.now), &sitter) {
            (Err(ErrorCode::SeatFreed | ErrorCode::SeatMoved), Some(_)) => Role::Watcher,
            // Version 1 knows neither of these codes, and would try again for ever.
            (Err(ErrorCode::Withdrawn), None) => return Err(ErrorCode::UnknownCode),
            (Err(ErrorCode::SeatMoved), None) => Role::Watcher,
            (admitted, _) => admitted?,
        };
        if let (Some(side), Some(sitter)) = (role.side(), &sitter) {
            record.introduce(side, sitter.person.clone());
        }
        self.make_way(from, role, hello.tab)?;
        self.room.peers[from].place = Some(Visitor {
            role,
            tab: hello.tab,
            reacted: None,
            is_hidden: sitter.as_ref().is_some_and(|sitter| !sitter.is_looking),
            token: sitter.map(|_| hello.token),
            told: None,
        });
        Ok(())
    }

    fn create(&mut self, setup: Setup, host: Token, pace: Option<Pace>) -> Result<(), ErrorCode> {
        if self.room.record.is_some() {
            return Err(ErrorCode::CodeTaken);
        }
        let opener = pace.map_or(setup.opener, |_| Side::South);
        if !is_invite_setup(&Setup { opener, ..setup }) {
            return Err(ErrorCode::BadSetup);
        }
        let mut record = RoomState::new(Kind::Invite, setup, host, self.random, self.now);
        record.friends.pace = pace;
        self.room.record = Some(record);
        Ok(())
    }

    /// Closes the sockets that `newcomer` replaces. The newest socket always owns a seat.
    fn make_way(&mut self, newcomer: usize, role: Role, tab: u32) -> Result<(), ErrorCode> {
        let limits = self.room.limits;
        let mut others = self.room.peers_in(role);
        others.retain(|&peer| peer != newcomer);
        let mut watchers = 0;
        for peer in others {
            let state = &self.room.peers[peer];
            let is_same_tab = state
                .place
                .as_ref()
                .is_some_and(|visitor| visitor.tab == tab);
            if is_same_tab || (role == Role::Watcher && state.is_silent(&limits, self.now)) {
                self.close(peer);
            } else if role == Role::Watcher {
                watchers += 1;
            } else {
                self.dismiss(peer, ErrorCode::TakenOver);
            }
        }
        if role == Role::Watcher && watchers >= limits.watchers {
            return Err(ErrorCode::RoomFull);
        }
        Ok(())
    }

    fn obey(&mut self, from: usize, role: Role, request: &Request) -> Result<(), ErrorCode> {
        let (side, limits, now) = (
            role.side().ok_or(ErrorCode::NotAllowed),
            self.room.limits,
            self.now,
        );
        let record = self.room.record.as_mut().ok_or(ErrorCode::UnknownCode)?;
        match *request {
            Request::Hello(_) | Request::Check {} => {}
            Request::Move(sent) => record.play(side?, sent, &limits, now)?,
            Request::Resign { game } => record.resign(side?, game, now)?,
            Request::Claim { game } => record.claim(side?, game, &limits, now)?,
            Request::Rematch { game } => record.ask_rematch(side?, game, now)?,
            Request::FreeSeat { guest } => {
                record.free_seat(side?, guest)?;
                self.dismiss_all(Role::North, ErrorCode::SeatFreed);
            }
            Request::React { reaction } => self.react(from, side?, reaction),
        }
        Ok(())
    }

    fn obey_at_table(
        &mut self,
        from: usize,
        role: Role,
        request: &table::Request,
    ) -> Result<(), ErrorCode> {
        use table::Request as To;
        let (side, limits, now) = (
            role.side().ok_or(ErrorCode::NotAllowed),
            self.room.limits,
            self.now,
        );
        let record = self.room.record.as_mut().ok_or(ErrorCode::UnknownCode)?;
        let visitor = self.room.peers[from]
            .place
            .as_mut()
            .ok_or(ErrorCode::HelloFirst)?;
        match *request {
            To::Sit { .. } => {}
            To::Look { is_looking } => visitor.is_hidden = !is_looking,
            To::Sow { undone, .. } if undone != record.friends.undone => {
                return Err(ErrorCode::Stale);
            }
            To::Sow { sent, .. } => record.play(side?, sent, &limits, now)?,
            To::Concede { calls_off, .. } if calls_off == record.game.have_both_moved() => {
                return Err(ErrorCode::Stale);
            }
            To::Concede { game, .. } => record.resign(side?, game, now)?,
            To::Unask { game } => record.unask(side?, game),
            To::AskTakeBack {
                game,
                plies,
                undone,
            } => record.ask_take_back(side?, game, plies, undone)?,
            To::AnswerTakeBack {
                game,
                undone,
                accepts,
            } => record.answer_take_back(side?, (game, undone), accepts, now)?,
            To::AskSeat { side: wanted } => {
                let token = visitor.token.clone().filter(|_| role == Role::Watcher);
                record.ask_seat(
                    Claimant {
                        token: token.ok_or(ErrorCode::NotAllowed)?,
                        side: wanted,
                    },
                    now,
                )?;
            }
            To::AnswerSeat { number, accepts } => {
                if let Some(claimant) = record.answer_seat(side?, number, accepts, now)? {
                    self.seat(&claimant);
                }
            }
        }
        Ok(())
    }

    /// Tells the seat's old holder, and moves one socket of the new holder's into it.
    fn seat(&mut self, Claimant { token, side }: &Claimant) {
        self.dismiss_all((*side).into(), ErrorCode::SeatMoved);
        let visitors = (self.room.peers.iter_mut()).filter_map(|peer| peer.place.as_mut());
        if let Some(visitor) = visitors
            .filter(|visitor| visitor.token.as_ref() == Some(token))
            .last()
        {
            visitor.role = (*side).into();
        }
    }

    fn react(&mut self, peer: usize, from: Side, reaction: Reaction) {
        let Some(visitor) = &mut self.room.peers[peer].place else {
            return;
        };
        if visitor
            .reacted
            .is_none_or(|time| self.now >= time + REACTION_GAP)
        {
            visitor.reacted = Some(self.now);
            let text = encode(&Reply::Reaction { from, reaction });
            let send = |(peer, _)| Effect::Socket(peer, Output::Send(text.clone()));
            self.outputs.extend(self.room.visitors().map(send));
        }
    }
}
