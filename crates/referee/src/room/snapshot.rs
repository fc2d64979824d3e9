//! What each visitor may know of a room.

use protocol::{
    Millis, Name, Person, Token, WireSetup,
    room::{ClubGame, Pace, Role, SeatRequest, Snapshot},
};
use rules::Side;

use super::state::{Occupant, RoomState};
use crate::Limits;

impl RoomState {
    pub(super) fn snapshot(
        &self,
        you: Role,
        token: &Token,
        limits: &Limits,
        now: Millis,
    ) -> Snapshot {
        let me = you.side();
        let own = me.map(|me| &self.occupants[me.index()]);
        let shown = |occupant: &Occupant| Person {
            name: me.map_or_else(Name::default, |_| occupant.person.name.clone()),
            face: occupant.person.face,
        };
        let is_told = |(asker, side): &&(Token, Side)| me == Some(side.other()) || asker == token;
        let time_left = self.deadline(limits).map(|time| time.saturating_sub(now));
        Snapshot {
            room: self.id.clone(),
            revision: self.revision,
            pace: self.pace,
            you,
            guest: if self.has_guest() { self.guests } else { 0 },
            game: self.number,
            setup: WireSetup(self.game.setup()),
            moves: self.game.to_string(),
            ending: self.ending,
            connected: self.gone_since.map(|since| since.is_none()),
            ms_left: time_left.filter(|&left| left == 0 || !self.is_relaxed()),
            rematch: self.rematch,
            score: self.score,
            heartbeat_ms: limits.heartbeat(),
            people: self.occupants.each_ref().map(shown),
            notified: (self.occupants.each_ref())
                .map(|occupant| me.is_some() && occupant.push.is_some()),
            left: self.left,
            idle_ms: now.saturating_sub(self.turn_since),
            clocks: (self.pace == Pace::Clock).then(|| self.clocks.unwrap_or([limits.clock; 2])),
            take_back: Side::BOTH.map(|side| self.take_backs.asker == Some(side)),
            can_take_back: me.is_some_and(|me| self.can_take_back(me)),
            undone: self.take_backs.count,
            assisted: self.take_backs.is_in_this_game,
            seat_ask: (self.seat_requests.open.as_ref().filter(is_told)).map(|&(_, side)| {
                SeatRequest {
                    number: self.seat_requests.count,
                    side,
                }
            }),
            can_ask_seat: self.can_ask_seat(token, now),
            is_barred: self.freed.contains(token),
            is_replaced: self.replaced.contains(token),
            claim_in_ms: time_left.filter(|_| self.is_relaxed()),
            ended_at: self.ending.map(|_| self.turn_since),
            wants_shown: false,
            profile_stamp: own.map_or(0, |own| own.profile_stamp),
            is_push_gone: own.is_some_and(|own| own.is_push_gone),
            is_person_inherited: own.is_some_and(|own| own.is_person_inherited),
            club_game: self.club.as_ref().map(|tie| match () {
                _ if tie.is_stopped => ClubGame::Stopped,
                _ if tie.is_tournament => ClubGame::Tournament,
                _ => ClubGame::Friendly,
            }),
        }
    }
}
