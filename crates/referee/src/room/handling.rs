//! The frame around every event: the clocks before and after it, and then storing and telling.

use protocol::{
    ErrorCode, Millis, encode,
    room::{Reply, Role},
    table,
};
use rules::Side;

use super::{
    sockets::{Effect, Outcome, Room},
    state::RoomState,
};
use crate::Output;

/// The handling of one event.
pub(super) struct Handling<'a> {
    pub room: &'a mut Room,
    pub now: Millis,
    pub random: u64,
    pub outputs: Vec<Effect>,
    /// The peer that gets a snapshot even if nothing changes.
    pub owed_snapshot: Option<usize>,
    /// The side that acts over HTTP, which needs no push to hear of it.
    pub actor: Option<Side>,
    before: Option<RoomState>,
}

impl<'a> Handling<'a> {
    pub fn begin(room: &'a mut Room, now: Millis, random: u64) -> Handling<'a> {
        let before = room.record.clone();
        let mut handling = Handling {
            room,
            now,
            random,
            outputs: Vec::new(),
            owed_snapshot: None,
            actor: None,
            before,
        };
        handling.notice_restart();
        handling
    }

    /// A restart takes every socket without a word, so the record still has a player connected.
    fn notice_restart(&mut self) {
        let has_player = (self.room.visitors()).any(|(_, visitor)| visitor.role != Role::Watcher);
        if let Some(record) = &mut self.room.record
            && record.is_anyone_present()
            && !has_player
        {
            record.renew_deadline(self.now);
        }
    }

    pub fn look_at_clocks(&mut self) {
        let (limits, now) = (self.room.limits, self.now);
        let present = Side::BOTH.map(|side| {
            self.room.visitors().any(|(peer, visitor)| {
                visitor.role == side.into() && !self.room.peers[peer].is_silent(&limits, now)
            })
        });
        if let Some(record) = &mut self.room.record {
            for side in Side::BOTH {
                record.set_present(side, present[side.index()], now);
            }
            record.mind_deadlines(&limits, now);
        }
    }

    /// Stores any change, minds the room's expiry, and only then tells everyone.
    pub fn conclude(mut self, is_alarm: bool) -> Outcome {
        self.look_at_clocks();
        let (limits, now) = (self.room.limits, self.now);
        let Some(record) = &mut self.room.record else {
            return Outcome {
                effects: self.outputs,
                ..Outcome::default()
            };
        };
        if let Some(before) = self.before.as_mut().filter(|_| record.is_relaxed()) {
            before.gone_since = record.gone_since;
        }
        let is_visit_due = record.is_relaxed() && now >= record.visited + record.slack(&limits);
        let is_changed = self.before.as_ref() != Some(record)
            || ((is_alarm || is_visit_due) && record.is_anyone_present());
        let mut effects = Vec::new();
        if is_changed {
            record.revision += 1;
            record.visited = now;
            effects.push(Effect::Store(record.to_text()));
        }
        if record.friends.left == [true; 2] || (is_alarm && now >= record.expiry(&limits)) {
            return self.erase();
        }
        // Setting an alarm costs as much as storing a move, so it is moved only when it goes off.
        if is_alarm || self.before.is_none() {
            let time = record
                .expiry(&limits)
                .min(now + record.lives(&limits)[1] + record.slack(&limits));
            effects.push(Effect::SetAlarm(time));
        }
        effects.append(&mut self.outputs);
        self.tell(is_changed, &mut effects);
        let changes = self.room.record.as_ref().zip(self.before.as_ref());
        let unaware = Side::BOTH
            .into_iter()
            .filter(|&side| !self.is_looking(side));
        let pushes = unaware
            .filter_map(|side| changes.and_then(|(after, before)| after.push_for(side, before)));
        Outcome {
            effects,
            pushes: pushes.collect(),
            has_begun: changes.is_some_and(|(after, before)| {
                before.game.plies().is_empty() && !after.game.plies().is_empty()
            }),
        }
    }

    fn tell(&mut self, is_changed: bool, effects: &mut Vec<Effect>) {
        let Room {
            record: Some(record),
            peers,
            limits,
        } = &mut *self.room
        else {
            return;
        };
        let present = Some(record.gone_since.map(|since| since.is_none()));
        // The peer that acted leads the list, and is the last to need the news.
        for (peer, state) in peers.iter_mut().enumerate().rev() {
            let Some(visitor) = &mut state.place else {
                continue;
            };
            let has_news =
                std::mem::replace(&mut visitor.told, present) != present && record.is_relaxed();
            if is_changed || has_news || self.owed_snapshot == Some(peer) {
                let text = match &visitor.token {
                    Some(token) => encode(&table::Reply::Table(record.sight(
                        visitor.role,
                        Some(token),
                        limits,
                        self.now,
                    ))),
                    None => encode(&Reply::State(record.snapshot(
                        visitor.role,
                        limits,
                        self.now,
                    ))),
                };
                effects.push(Effect::Socket(peer, Output::Send(text)));
            }
        }
    }

    fn is_looking(&self, side: Side) -> bool {
        let is_heard = |peer: usize| !self.room.peers[peer].is_silent(&self.room.limits, self.now);
        self.actor == Some(side)
            || (self.room.visitors()).any(|(peer, visitor)| {
                visitor.role == side.into() && !visitor.is_hidden && is_heard(peer)
            })
    }

    pub fn dismiss_all(&mut self, role: Role, code: ErrorCode) {
        for peer in self.room.peers_in(role) {
            self.dismiss(peer, code);
        }
    }

    fn erase(mut self) -> Outcome {
        self.room.record = None;
        self.outputs = vec![Effect::Erase];
        for peer in 0..self.room.peers.len() {
            if !self.room.peers[peer].is_closed {
                self.dismiss(peer, ErrorCode::UnknownCode);
            }
        }
        Outcome {
            effects: self.outputs,
            ..Outcome::default()
        }
    }

    pub fn dismiss(&mut self, peer: usize, code: ErrorCode) {
        self.output(peer, Output::error(code));
        self.close(peer);
    }

    pub fn close(&mut self, peer: usize) {
        self.room.peers[peer].close();
        self.output(peer, Output::Close);
    }

    pub fn output(&mut self, peer: usize, output: Output) {
        self.outputs.push(Effect::Socket(peer, output));
    }
}
