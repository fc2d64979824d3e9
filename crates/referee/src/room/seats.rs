//! Who holds each seat, and how a seat is taken, passed on and given up.

use protocol::{
    ErrorCode, Millis, Name, Person, Token,
    room::{Pace, Role},
    sync::Profile,
};
use rules::Side;

use super::state::{Occupant, RoomState};
use crate::limits::DAY;

/// How many guests whose seat was freed, and how many former holders of a seat, are remembered.
const MAX_REMEMBERED: usize = 8;

impl RoomState {
    /// The seat that a token holds, or held when its player removed the table.
    pub(super) fn last_seat_of(&self, token: &Token) -> Option<Side> {
        (Side::BOTH.into_iter()).find(|side| self.seats[side.index()].as_ref() == Some(token))
    }

    pub(super) fn seat_of(&self, token: &Token) -> Option<Side> {
        self.last_seat_of(token)
            .filter(|side| !self.left[side.index()])
    }

    pub(super) fn is_asking_for_seat(&self, token: &Token) -> bool {
        (self.seat_requests.open.as_ref()).is_some_and(|(asker, _)| asker == token)
    }

    /// The token's own seat, else the free one if it `wants_seat` and may have it, else a place to watch.
    pub(super) fn admit(
        &mut self,
        token: Token,
        wants_seat: bool,
        now: Millis,
    ) -> Result<Role, ErrorCode> {
        let is_kept_out = self.replaced.contains(&token) || self.freed.contains(&token);
        if let Some(side) = self.seat_of(&token) {
            Ok(side.into())
        } else if self.left == [true; 2] {
            Err(ErrorCode::UnknownCode)
        } else if self.left[Side::South.index()] && !self.has_guest() {
            Err(ErrorCode::Withdrawn)
        } else if self.has_guest() || is_kept_out || !wants_seat {
            Ok(Role::Watcher)
        } else {
            self.seats[Side::North.index()] = Some(token);
            self.guests += 1;
            self.begin_turn(now);
            Ok(Role::North)
        }
    }

    /// A stranger is shown no name, so none is kept for one. A device without a name does not erase
    /// the one that came with its seat. A club's table has the club's names.
    pub(super) fn introduce(&mut self, side: Side, mut person: Person) {
        if self.club.is_some() {
            return;
        }
        if self.pace == Pace::Quick {
            person.name = Name::default();
        }
        let occupant = &mut self.occupants[side.index()];
        occupant.is_person_inherited &= person.name == Name::default();
        if !occupant.is_person_inherited {
            occupant.person = person;
        }
    }

    /// The profile's push address must have been checked.
    pub(super) fn adopt_profile(&mut self, side: Side, profile: &Profile) {
        self.introduce(side, profile.person.clone());
        let occupant = &mut self.occupants[side.index()];
        let address = occupant.push.take();
        // The same stamp brings the same address, which is as dead as it was.
        occupant.is_push_gone &= profile.stamp != 0 && profile.stamp == occupant.profile_stamp;
        occupant.push = profile.push.clone().filter(|_| !occupant.is_push_gone);
        if let Some(owed) = occupant
            .owed
            .as_mut()
            .filter(|_| occupant.push.is_some() && occupant.push != address)
        {
            owed.due = 0;
        }
        (occupant.inbox, occupant.profile_stamp) = (profile.inbox.clone(), profile.stamp);
    }

    /// A game under way is resigned, so that nobody is left waiting in it.
    pub(super) fn leave(&mut self, side: Side, now: Millis) {
        let _ = self.resign(side, self.number, now);
        self.occupants[side.index()] = Occupant::default();
        self.left[side.index()] = true;
        (self.rematch, self.seat_requests.open) = ([false; 2], None);
    }

    /// The host's opening moves stand for the next guest.
    pub(super) fn free_seat(&mut self, side: Side, guest: u32) -> Result<(), ErrorCode> {
        if self.pace == Pace::Quick || self.club.is_some() || side != Side::South {
            return Err(ErrorCode::NotAllowed);
        }
        self.require_play(1)?;
        if guest != self.guests || self.game.has_moved(Side::North) {
            return Err(ErrorCode::Stale);
        }
        self.occupants[Side::North.index()] = Occupant::default();
        self.seat_requests.open = None;
        remember(&mut self.freed, self.seats[Side::North.index()].take());
        Ok(())
    }

    pub(super) fn can_ask_seat(&self, token: &Token, now: Millis) -> bool {
        self.pace != Pace::Quick
            && self.club.is_none()
            && self.has_guest()
            && self.left == [false; 2]
            && self.seat_of(token).is_none()
            && !self.freed.contains(token)
            && self.seat_requests.open.is_none()
            && now >= self.seat_requests.barred_until
    }

    /// Whoever has asked may change their mind, since a request for the wrong seat goes to the lost device.
    pub(super) fn ask_seat(
        &mut self,
        token: &Token,
        side: Side,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        let is_changed = self.seat_requests.open == Some((token.clone(), side.other()));
        if !is_changed && !self.can_ask_seat(token, now) {
            return Err(ErrorCode::NotAllowed);
        }
        self.seat_requests.open = Some((token.clone(), side));
        self.seat_requests.count += 1;
        Ok(())
    }

    /// Returns the token that has got the other seat. A token costs nothing, so a denial bars everyone
    /// from asking, for a day and then twice as long each time.
    pub(super) fn answer_seat(
        &mut self,
        side: Side,
        number: u32,
        accepts: bool,
        now: Millis,
    ) -> Result<Option<Token>, ErrorCode> {
        let requests = &mut self.seat_requests;
        let open = (requests.open)
            .take_if(|(_, wanted)| *wanted == side.other() && number == requests.count);
        let (token, wanted) = open.ok_or(ErrorCode::Stale)?;
        if !accepts {
            requests.barred_until = now + (DAY << requests.denials.min(8));
            requests.denials += 1;
            return Ok(None);
        }
        self.pass_seat(wanted, token.clone());
        Ok(Some(token))
    }

    /// The name, the face and what is untold stay with the seat. The old device's addresses do not.
    pub(super) fn pass_seat(&mut self, side: Side, token: Token) {
        let Occupant { person, owed, .. } = std::mem::take(&mut self.occupants[side.index()]);
        self.occupants[side.index()] = Occupant {
            is_person_inherited: person.name != Name::default() && self.club.is_none(),
            person,
            owed,
            ..Occupant::default()
        };
        self.seat_requests
            .open
            .take_if(|(asker, _)| *asker == token);
        self.replaced.retain(|former| *former != token);
        remember(&mut self.replaced, self.seats[side.index()].replace(token));
    }
}

fn remember(tokens: &mut Vec<Token>, token: Option<Token>) {
    tokens.extend(token);
    if tokens.len() > MAX_REMEMBERED {
        tokens.remove(0);
    }
}
