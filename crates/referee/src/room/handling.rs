//! The frame around every event: the clocks before and after it, and then storing and telling.

use protocol::{
    ErrorCode, Millis, encode, quota,
    room::{Attention, Pace, Reply, Role},
};
use rules::Side;

use super::{
    sockets::{Effect, Orders, Room},
    state::RoomState,
};
use crate::Output;

/// The handling of one event.
pub(super) struct Handling<'a> {
    pub room: &'a mut Room,
    pub now: Millis,
    pub outputs: Vec<Effect>,
    /// The peer that gets a snapshot even if nothing changes.
    pub owed_snapshot: Option<usize>,
    pub before: Option<RoomState>,
    shown_before: [u32; 2],
}

impl<'a> Handling<'a> {
    pub fn begin(room: &'a mut Room, now: Millis) -> Handling<'a> {
        let mut handling = Handling {
            before: room.record.clone(),
            shown_before: Side::BOTH.map(|side| room.shown_to(side)),
            room,
            now,
            outputs: Vec::new(),
            owed_snapshot: None,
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

    pub fn record(&mut self) -> Result<&mut RoomState, ErrorCode> {
        self.room.record.as_mut().ok_or(ErrorCode::UnknownCode)
    }

    pub fn look_at_clocks(&mut self) {
        let (limits, now) = (self.room.limits, self.now);
        let present = Side::BOTH.map(|side| {
            (self.room.attention_of(side, now)).any(|attention| attention != Attention::Listening)
        });
        if let Some(record) = &mut self.room.record {
            for side in Side::BOTH {
                record.set_present(side, present[side.index()], now);
            }
            record.mind_deadlines(&limits, now);
        }
    }

    /// Stores any change, minds the room's alarm, and only then tells everyone.
    pub fn conclude(mut self, is_alarm: bool) -> Orders {
        self.look_at_clocks();
        let (limits, now, mut orders) = (self.room.limits, self.now, Orders::default());
        if let Some((before, record)) = self.before.as_mut().zip(self.room.record.as_ref()) {
            if record.is_relaxed() {
                before.gone_since = record.gone_since;
            }
            orders.has_begun = before.game.plies().is_empty() && !record.game.plies().is_empty();
            for side in Side::BOTH {
                (self.room).alert(
                    side,
                    before,
                    self.shown_before[side.index()],
                    now,
                    &mut orders,
                );
            }
        }
        let Some(record) = &mut self.room.record else {
            return Orders {
                effects: self.outputs,
                ..orders
            };
        };
        let is_visit_due = record.is_relaxed() && now >= record.visited + record.slack(&limits);
        let is_changed = self.before.as_ref() != Some(record)
            || (is_visit_due || (is_alarm && !record.is_relaxed())) && record.is_anyone_present();
        if is_changed {
            record.revision += 1;
            record.visited = now;
            orders.effects.push(Effect::Store(record.to_text()));
        }
        orders.report = record.report();
        let is_deserted = record.left == [true; 2]
            && record.score == Default::default()
            && orders.report.is_none();
        if is_deserted || (is_alarm && now >= record.expiry(&limits)) {
            return self.erase();
        }
        orders.effects.extend(self.rearm().map(Effect::SetAlarm));
        orders.effects.append(&mut self.outputs);
        self.tell(is_changed, &mut orders.effects);
        orders
    }

    /// Setting an alarm costs as much as storing a move, so one that would go off too early is left
    /// to do so. Returns the time to set it to, if it must be set.
    fn rearm(&mut self) -> Option<Millis> {
        let (record, limits) = (self.room.record.as_ref()?, &self.room.limits);
        let latest = self.now + record.lives(limits)[1] + record.slack(limits);
        let expiry = quota::alarm_time(record.expiry(limits).min(latest), self.now);
        let flag_fall = record
            .deadline(limits)
            .filter(|_| record.pace == Pace::Clock);
        let times = [
            flag_fall,
            record.reminder_time(limits),
            record.retry_time(),
            record.report_time(self.now),
        ];
        let time = times.into_iter().flatten().fold(expiry, Millis::min);
        (self.room.alarm.is_none_or(|armed| time < armed)).then(|| *self.room.alarm.insert(time))
    }

    fn tell(&mut self, is_changed: bool, effects: &mut Vec<Effect>) {
        let Room {
            record: Some(record),
            peers,
            limits,
            ..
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
            let has_news = std::mem::replace(&mut visitor.told, present) != present
                && record.is_relaxed()
                && !visitor.is_listening;
            if is_changed || has_news || self.owed_snapshot == Some(peer) {
                let mut snapshot = record.snapshot(visitor.role, &visitor.token, limits, self.now);
                let owed =
                    (visitor.role.side()).and_then(|side| record.occupants[side.index()].owed);
                snapshot.wants_shown = owed.is_some_and(|owed| visitor.shown < owed.revision);
                let text = encode(&Reply::Table(Box::new(snapshot)));
                effects.push(Effect::Socket(peer, Output::Send(text)));
            }
        }
    }

    pub fn dismiss_all(&mut self, role: Role, code: ErrorCode) {
        for peer in self.room.peers_in(role) {
            self.dismiss(peer, code);
        }
    }

    fn erase(mut self) -> Orders {
        (self.room.record, self.room.alarm) = (None, None);
        self.outputs = vec![Effect::Erase];
        for peer in 0..self.room.peers.len() {
            if !self.room.peers[peer].is_closed {
                self.dismiss(peer, ErrorCode::UnknownCode);
            }
        }
        Orders {
            effects: self.outputs,
            ..Orders::default()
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
