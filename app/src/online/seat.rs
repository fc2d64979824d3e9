//! One room in which this browser has a place.

use protocol::{
    ErrorCode, Millis, RoomCode,
    client::{self, Connection, EndedGame, Notice, Phase, RoomClient, RoomView, Ticket},
};

use super::{
    events::{Channel, Effect, News},
    view::{Live, SeatPhase, SeatView},
};
use crate::{
    play::{Finished, Who},
    save::Seat,
};

/// A client, and what has been asked of the driver for it.
pub struct Line<Client> {
    pub client: Client,
    pub channel: Channel,
    pub wake_at: Option<Millis>,
}

impl<Client> Line<Client> {
    /// Passes on the client's effects that concern its socket, and returns the others.
    pub fn relay(
        &mut self,
        asked: Vec<client::Effect>,
        effects: &mut Vec<Effect>,
    ) -> Vec<client::Effect> {
        let mut others = Vec::new();
        for effect in asked {
            match effect {
                client::Effect::Open(path) => effects.push(Effect::Connect(self.channel, path)),
                client::Effect::Send(text) => effects.push(Effect::Send(self.channel, text)),
                client::Effect::Close => {
                    // A client that goes on asks for its next time after this.
                    self.wake_at = None;
                    effects.push(Effect::Disconnect(self.channel));
                }
                client::Effect::WakeAt(time) => self.wake_at = Some(time),
                other => others.push(other),
            }
        }
        others
    }
}

pub struct HeldSeat {
    pub saved: Seat,
    pub line: Option<Line<RoomClient>>,
    pub is_dismissed: bool,
    /// Whether storage holds `saved`, as far as this tab knows.
    pub is_stored: bool,
}

impl HeldSeat {
    pub fn stored(saved: Seat) -> HeldSeat {
        HeldSeat {
            saved,
            line: None,
            is_dismissed: false,
            is_stored: true,
        }
    }

    pub fn fresh(ticket: Ticket) -> HeldSeat {
        HeldSeat {
            is_stored: false,
            ..HeldSeat::stored(Seat::new(ticket, 0))
        }
    }

    pub fn code(&self) -> RoomCode {
        self.saved.ticket.code()
    }

    pub fn phase(&self) -> SeatPhase {
        let Some(line) = &self.line else {
            return SeatPhase::Shelved;
        };
        let RoomView {
            connection, table, ..
        } = line.client.view();
        match (connection, table) {
            (Connection::Stopped(reason), _) => SeatPhase::TurnedAway(reason),
            (_, None) => SeatPhase::Entering(connection),
            (_, Some(table)) => match (table.side, table.phase, Live { table, connection }) {
                // A watcher who sees a free seat is about to take it.
                (None, Phase::Waiting, _) => SeatPhase::Entering(connection),
                (None, _, live) => SeatPhase::Watching(live),
                (_, Phase::Waiting, live) => SeatPhase::Inviting(live),
                (_, Phase::Playing, live) => SeatPhase::Playing(live),
                (_, Phase::Over(ending), live) => SeatPhase::Over(live, ending),
            },
        }
    }

    pub fn view(&self) -> SeatView {
        SeatView {
            saved: self.saved.clone(),
            phase: self.phase(),
            is_dismissed: self.is_dismissed,
        }
    }

    /// Whether there is anything to stay connected for out of sight: a game, or someone to ask for one.
    pub fn is_wanted(&self) -> bool {
        match self.phase() {
            SeatPhase::Inviting(_) | SeatPhase::Playing(_) => true,
            SeatPhase::Over(live, _) => live.table.connected == [true; 2],
            _ => false,
        }
    }

    pub fn disconnect(&mut self, effects: &mut Vec<Effect>) {
        effects.extend(
            self.line
                .take()
                .map(|line| Effect::Disconnect(line.channel)),
        );
    }

    /// Has its client take a step, if it has one, and keeps storage in step with the client.
    pub fn drive(
        &mut self,
        step: &dyn Fn(&mut RoomClient) -> Vec<client::Effect>,
        now: Millis,
        effects: &mut Vec<Effect>,
    ) {
        let Some(line) = &mut self.line else { return };
        let (before, mut on_socket) = (self.saved.clone(), Vec::new());
        let asked = step(&mut line.client);
        let others = line.relay(asked, &mut on_socket);
        let RoomView {
            table, connection, ..
        } = line.client.view();
        let (me, number) = table
            .as_ref()
            .map_or((None, 0), |table| (table.side, table.number));
        for effect in others {
            match effect {
                client::Effect::Save(ticket) => self.saved.ticket = ticket,
                client::Effect::Notice(Notice::Finished(ended)) => {
                    self.record(&ended, number, now, effects)
                }
                client::Effect::Notice(Notice::MoveRefused) => {
                    effects.push(Effect::Announce(News::MoveRefused))
                }
                client::Effect::Notice(Notice::Reaction(from, reaction)) => {
                    effects.push(Effect::Announce(News::Reaction(
                        Who::online(me)[from.index()],
                        reaction,
                    )));
                }
                _ => {}
            }
        }
        match (connection, table) {
            (Connection::Stopped(ErrorCode::UnknownCode | ErrorCode::SeatFreed), _) => {
                self.forget(effects)
            }
            // What it last saw may be out of date, and another tab may have the seat.
            (Connection::Stopped(_), _) => {}
            (_, table) => {
                if let Some(table) = table {
                    self.saved.note_phase(me.and(Some(table.phase)));
                }
                self.save_if_changed(&before, now, effects);
            }
        }
        // A token must be stored before it can take a seat.
        effects.append(&mut on_socket);
    }

    pub fn forget(&mut self, effects: &mut Vec<Effect>) {
        self.saved.note_phase(None);
        if std::mem::take(&mut self.is_stored) {
            effects.push(Effect::Forget(self.code()));
        }
    }

    fn save_if_changed(&mut self, before: &Seat, now: Millis, effects: &mut Vec<Effect>) {
        if before.ticket.code() != self.code() {
            effects.push(Effect::Forget(before.ticket.code()));
        }
        if self.saved != *before || !self.is_stored {
            (self.saved.at, self.is_stored) = (now, true);
            effects.push(Effect::Save(self.saved.clone()));
        }
    }

    /// Adds a game to the history once, however often the room tells of it.
    fn record(&mut self, ended: &EndedGame, number: u32, now: Millis, effects: &mut Vec<Effect>) {
        if self.saved.recorded < number {
            effects.extend(Finished::online(ended, now).map(Effect::Record));
            self.saved.recorded = number;
        }
    }
}
