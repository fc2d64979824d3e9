//! What a room does with each event and request.

use protocol::{
    ErrorCode, Millis, Refusal, Token, encode,
    room::{Reaction, Reply, Request, Role},
    version,
};
use rules::Side;

use super::{
    handling::Handling,
    sockets::{Effect, Event, Orders, Room},
};
use crate::{Frame, Output, peer::surplus_stranger};

/// A player's reactions that come closer together than this are dropped.
const REACTION_GAP: Millis = 1000;

impl Room {
    /// `random` names a new room, and picks who starts a quick match.
    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis, random: u64) -> Orders {
        let is_alarm = matches!(event, Event::Alarm);
        self.alarm.take_if(|_| is_alarm);
        let mut handling = Handling::begin(self, now);
        handling.run(event, random);
        handling.conclude(is_alarm)
    }
}

impl Handling<'_> {
    fn run(&mut self, event: Event<'_>, random: u64) {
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
            } => {
                if let Err(code) = self.receive(from, frame, is_admitted, random) {
                    self.dismiss(from, code);
                }
            }
            Event::Closed(peer) => self.room.peers[peer].close(),
            Event::Undelivered(push, delivery) => {
                if let Some(record) = &mut self.room.record {
                    record.note_undelivered(&push, delivery, &self.room.limits, self.now);
                }
            }
            Event::Reported(progress) => {
                if let Some(record) = &mut self.room.record {
                    record.note_reported(progress);
                }
            }
            Event::Pair(tokens) if self.room.record.is_none() => self.pair(tokens, random),
            Event::Pair(_) | Event::Alarm | Event::Timer => {}
        }
    }

    /// An error closes the socket.
    fn receive(
        &mut self,
        from: usize,
        frame: Frame<'_>,
        is_admitted: bool,
        random: u64,
    ) -> Result<(), ErrorCode> {
        let revision = self
            .room
            .record
            .as_ref()
            .map_or(0, |record| record.revision);
        let peer = &mut self.room.peers[from];
        let request = match peer.read(frame, version::ROOM, &self.room.limits, self.now) {
            Ok(Request::Sit(arrival)) => return self.greet(from, arrival, is_admitted, random),
            Err(code) if peer.survives(code) => {
                self.output(from, Output::error(code));
                return Ok(());
            }
            read => read?,
        };
        let visitor = peer.place.as_mut().ok_or(ErrorCode::HelloFirst)?;
        match (request, visitor.role.side()) {
            (
                Request::Look {
                    is_looking,
                    is_listening,
                },
                _,
            ) => {
                visitor.is_hidden = !is_looking;
                if std::mem::replace(&mut visitor.is_listening, is_listening) && !is_listening {
                    self.owed_snapshot = Some(from);
                    self.make_way(from)?;
                }
            }
            (Request::Shown { revision: shown }, _) => {
                visitor.shown = shown.clamp(visitor.shown.min(revision), revision)
            }
            (Request::React { reaction }, Some(side)) => self.react(from, side, reaction),
            (request, side) => {
                let (role, token) = (visitor.role, visitor.token.clone());
                // Once the player sows on the seat's new device, the old one has no more say.
                if let Some(side) = side.filter(|_| request.as_move().is_some()) {
                    self.record()?.occupants[side.index()].giver = None;
                }
                self.owed_snapshot = Some(from);
                if let Err(code) = self.obey(role, &token, &request) {
                    let refusal = Refusal {
                        refused: request.as_move(),
                        ..code.into()
                    };
                    self.output(from, Output::Send(encode(&Reply::Error(refusal))));
                }
            }
        }
        Ok(())
    }

    /// Carries out a request that needs no socket.
    pub fn obey(&mut self, role: Role, token: &Token, request: &Request) -> Result<(), ErrorCode> {
        let (limits, now) = (self.room.limits, self.now);
        let record = self.record()?;
        let side = match (request, role.side()) {
            (Request::Check {}, _) => return Ok(()),
            (&Request::AskSeat { side }, _) => return record.ask_seat(token, side, now),
            (_, side) => side.ok_or(ErrorCode::NotAllowed)?,
        };
        match *request {
            Request::Sow { undone, .. } if undone != record.take_backs.count => {
                return Err(ErrorCode::Stale);
            }
            Request::Sow { sent, .. } => record.play(side, sent, &limits, now)?,
            Request::Concede { calls_off, .. } if calls_off == record.game.have_both_moved() => {
                return Err(ErrorCode::Stale);
            }
            Request::Concede { game, .. } => record.resign(side, game, now)?,
            Request::Claim { game } => record.claim(side, game, &limits, now)?,
            Request::Rematch { game } => record.ask_rematch(side, game, now)?,
            Request::WithdrawRematch { game } => record.withdraw_rematch(side, game),
            Request::FreeSeat { guest } => {
                record.free_seat(side, guest)?;
                self.dismiss_all(Role::North, ErrorCode::SeatFreed);
            }
            Request::AskTakeBack {
                game,
                plies,
                undone,
            } => record.ask_take_back(side, game, plies, undone)?,
            Request::AnswerTakeBack {
                game,
                undone,
                accepts,
            } => record.answer_take_back(side, (game, undone), accepts, now)?,
            Request::AnswerSeat { number, accepts } => {
                if let Some(holder) = record.answer_seat(side, number, accepts, now)? {
                    self.move_sockets(side.other(), &holder);
                }
            }
            Request::Sit(_)
            | Request::Look { .. }
            | Request::Shown { .. }
            | Request::Check {}
            | Request::React { .. }
            | Request::AskSeat { .. } => return Err(ErrorCode::NotAllowed),
        }
        Ok(())
    }

    /// Tells the seat's old holder, and moves the new holder's sockets into it.
    pub fn move_sockets(&mut self, side: Side, holder: &Token) {
        self.dismiss_all(side.into(), ErrorCode::SeatMoved);
        for peer in 0..self.room.peers.len() {
            if let Some(visitor) =
                (self.room.peers[peer].place.as_mut()).filter(|visitor| visitor.token == *holder)
            {
                visitor.role = side.into();
                if let Err(code) = self.make_way(peer) {
                    self.dismiss(peer, code);
                }
            }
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
