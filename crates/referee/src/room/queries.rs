//! What a room does for a player who asks over HTTP, with no socket.

use protocol::{
    ErrorCode, Millis,
    room::Role,
    sync::{Answer, Profile, SeatQuery},
};
use rules::Side;

use super::{
    handling::Handling,
    sockets::{Orders, Room},
    state::RoomState,
};

impl Room {
    /// Answers for one seat. It is no visit: unless it changes something, nothing is stored. The
    /// profile's push address must have been checked.
    #[must_use]
    pub fn sync(&mut self, query: &SeatQuery, profile: &Profile, now: Millis) -> (Answer, Orders) {
        let mut handling = Handling::begin(self, now);
        handling.look_at_clocks();
        let role = handling.answer(query, profile);
        let orders = handling.conclude(false);
        let snapshot = role.and_then(|role| {
            let record = self.record.as_ref().ok_or(ErrorCode::UnknownCode)?;
            if is_too_old(query, record) {
                return Err(ErrorCode::TooOld);
            }
            Ok(Box::new(record.snapshot(
                role,
                &query.token,
                &self.limits,
                now,
            )))
        });
        (snapshot.map_or_else(Answer::Error, Answer::Table), orders)
    }
}

impl Handling<'_> {
    fn answer(&mut self, query: &SeatQuery, profile: &Profile) -> Result<Role, ErrorCode> {
        let (now, record) = (self.now, self.record()?);
        let mut formers = query.former.iter().chain(&query.earlier);
        // An app that is too old may give a seat up, but not take or use one. A stranger learns nothing.
        let mut tokens = formers.clone().chain([&query.token]);
        let has_seat = tokens.any(|token| record.seat_of(token).is_some());
        if has_seat && !query.leaves && is_too_old(query, record) {
            return Err(ErrorCode::TooOld);
        }
        if let Some((former, side)) =
            formers.find_map(|token| Some((token, record.seat_of(token)?)))
            && record.seat_of(&query.token).is_none()
        {
            record.pass_seat(side, query.token.clone());
            record.occupants[side.index()].giver = Some(former.clone());
            self.move_sockets(side, &query.token);
        }
        let record = self.record()?;
        match record.last_seat_of(&query.token) {
            Some(side) if !record.left[side.index()] => {
                if !query.leaves {
                    record.adopt_profile(side, profile);
                    record.code = record.code.or(profile.push.as_ref().map(|_| query.code));
                }
                self.obey_all(side.into(), query);
                if !query.leaves {
                    return Ok(side.into());
                }
                self.record()?.leave(side, now);
                self.dismiss_all(side.into(), ErrorCode::UnknownCode);
                result_for(side, query)
            }
            Some(side) => result_for(side, query),
            None => self.answer_outsider(query),
        }
    }

    /// For a token that has no seat: one that asks for one, or has lost its own.
    fn answer_outsider(&mut self, query: &SeatQuery) -> Result<Role, ErrorCode> {
        let record = self.record()?;
        let has_given =
            |side: &Side| record.occupants[side.index()].giver.as_ref() == Some(&query.token);
        if let Some(side) = Side::BOTH
            .into_iter()
            .find(has_given)
            .filter(|_| !query.requests.is_empty())
        {
            record.occupants[side.index()].giver = None;
            self.obey_all(side.into(), query);
        }
        let record = self.record()?;
        if query.leaves {
            record
                .seat_requests
                .open
                .take_if(|(asker, _)| *asker == query.token);
        }
        match () {
            _ if record.is_asking_for_seat(&query.token) => Ok(Role::Watcher),
            _ if record.replaced.contains(&query.token) => Err(ErrorCode::SeatMoved),
            _ if record.freed.contains(&query.token) => Err(ErrorCode::SeatFreed),
            _ => Err(ErrorCode::UnknownCode),
        }
    }

    /// The answer shows which of them were refused.
    fn obey_all(&mut self, role: Role, query: &SeatQuery) {
        for request in &query.requests {
            let _ = self.obey(role, &query.token, request);
        }
    }
}

/// Whether the app could not read a snapshot of this room's game.
fn is_too_old(query: &SeatQuery, record: &RoomState) -> bool {
    query.batch < record.game.setup().variant().description().batch
}

fn result_for(side: Side, query: &SeatQuery) -> Result<Role, ErrorCode> {
    (query.leaves && query.wants_result)
        .then_some(side.into())
        .ok_or(ErrorCode::UnknownCode)
}
