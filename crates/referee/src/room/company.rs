//! What friends can do at a table besides moving, and what each may know of the other.

use protocol::{
    ErrorCode, Millis, Name, Person, Token,
    room::{Kind, Role},
    sync::Subscription,
    table::{Company, Pace, SeatAsk, Sight},
};
use rules::Side;

use super::{
    friends::{Claimant, Occupant},
    state::RoomState,
};
use crate::{Limits, limits::DAY};

/// How many former holders of a seat are remembered.
const MAX_REPLACED: usize = 8;

impl RoomState {
    /// `token` is a watcher's.
    pub(super) fn sight(
        &self,
        you: Role,
        token: Option<&Token>,
        limits: &Limits,
        now: Millis,
    ) -> Sight {
        let (friends, me) = (&self.friends, you.side());
        let shown = |occupant: &Occupant| Person {
            name: me.map_or_else(Name::default, |_| occupant.person.name.clone()),
            face: occupant.person.face,
        };
        let is_told = |ask: &&Claimant| me == Some(ask.side.other()) || token == Some(&ask.token);
        let is_barred = token.is_some_and(|token| self.freed.contains(token));
        let company = Company {
            pace: friends.pace,
            people: friends.occupants.each_ref().map(shown),
            notified: (friends.occupants.each_ref())
                .map(|occupant| me.is_some() && occupant.push.is_some()),
            left: friends.left,
            can_ask: self.can_ask(),
            idle_ms: now.saturating_sub(self.turn_since),
            clocks: (friends.pace == Some(Pace::Clock))
                .then(|| friends.clocks.unwrap_or([limits.clock; 2])),
            take_back: Side::BOTH.map(|side| friends.take_back == Some(side)),
            can_take_back: me.is_some_and(|me| self.can_take_back(me)),
            undone: friends.undone,
            assisted: friends.assisted,
            seat_ask: (friends.seat_ask.as_ref().filter(is_told)).map(|ask| SeatAsk {
                number: friends.seat_asks,
                side: ask.side,
            }),
            can_ask_seat: me.is_none() && !is_barred && self.can_ask_seat(now),
            is_barred,
            is_replaced: token.is_some_and(|token| friends.replaced.contains(token)),
        };
        Sight {
            state: self.snapshot(you, limits, now),
            company,
        }
    }

    /// A stranger is shown no name, so none is kept for one.
    pub(super) fn introduce(&mut self, side: Side, mut person: Person) {
        if self.kind == Kind::Quick {
            person.name = Name::default();
        }
        self.friends.occupants[side.index()].person = person;
    }

    pub(super) fn subscribe(&mut self, side: Side, push: Option<Subscription>) {
        self.friends.occupants[side.index()].push = push.filter(|_| self.kind == Kind::Invite);
    }

    /// For an address that its push service no longer knows.
    pub fn unsubscribe(&mut self, gone: &Subscription) {
        for occupant in &mut self.friends.occupants {
            occupant.push.take_if(|push| push.endpoint == gone.endpoint);
        }
    }

    /// A game under way is resigned, so that nobody is left waiting in it.
    pub(super) fn leave(&mut self, side: Side, now: Millis) {
        let _ = self.resign(side, self.number, now);
        self.friends.occupants[side.index()] = Occupant::default();
        self.friends.left[side.index()] = true;
        (self.rematch, self.friends.seat_ask) = ([false; 2], None);
    }

    pub(super) fn unask(&mut self, side: Side, game: u32) {
        self.rematch[side.index()] &= game != self.number;
    }

    pub(super) fn ask_take_back(
        &mut self,
        side: Side,
        game: u32,
        plies: u32,
        undone: u32,
    ) -> Result<(), ErrorCode> {
        let present = (
            self.number,
            self.game.plies().len() as u32,
            self.friends.undone,
        );
        if (game, plies, undone) != present || !self.can_take_back(side) {
            return Err(ErrorCode::Stale);
        }
        (self.friends.take_back, self.friends.asked_at[side.index()]) = (Some(side), Some(plies));
        Ok(())
    }

    /// Accepting takes back the asker's last sowing, and all of the friend's after it.
    pub(super) fn answer_take_back(
        &mut self,
        side: Side,
        (game, undone): (u32, u32),
        accepts: bool,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        let asker = (self.friends.take_back)
            .filter(|_| (game, undone) == (self.number, self.friends.undone));
        let asker = asker.ok_or(ErrorCode::Stale)?;
        if accepts && asker == side {
            return Err(ErrorCode::NotAllowed);
        }
        self.friends.take_back = None;
        let last = self.game.plies().iter().rposition(|ply| ply.side == asker);
        if let (true, Some(last), Some(mover)) = (accepts, last, self.game.turn()) {
            self.charge(mover, 0, now);
            self.game = self.game.prefix(last);
            (self.friends.asked_at, self.friends.assisted) = ([None; 2], true);
            self.friends.undone += 1;
        }
        Ok(())
    }

    pub(super) fn ask_seat(&mut self, claimant: Claimant, now: Millis) -> Result<(), ErrorCode> {
        if !self.can_ask_seat(now) || self.freed.contains(&claimant.token) {
            return Err(ErrorCode::NotAllowed);
        }
        self.friends.seat_ask = Some(claimant);
        self.friends.seat_asks += 1;
        Ok(())
    }

    /// Returns whoever has got the seat. A token costs nothing, so a denial bars everyone from asking,
    /// for a day and then twice as long each time.
    pub(super) fn answer_seat(
        &mut self,
        side: Side,
        number: u32,
        accepts: bool,
        now: Millis,
    ) -> Result<Option<Claimant>, ErrorCode> {
        let friends = &mut self.friends;
        let claimant = (friends.seat_ask)
            .take_if(|ask| ask.side == side.other() && number == friends.seat_asks);
        let claimant = claimant.ok_or(ErrorCode::Stale)?;
        if !accepts {
            friends.no_seat_asks_until = now + (DAY << friends.seat_denials.min(8));
            friends.seat_denials += 1;
            return Ok(None);
        }
        self.pass_seat(claimant.side, claimant.token.clone());
        Ok(Some(claimant))
    }

    pub(super) fn pass_seat(&mut self, side: Side, token: Token) {
        let friends = &mut self.friends;
        friends.occupants[side.index()].push = None;
        friends.seat_ask.take_if(|ask| ask.token == token);
        friends.replaced.retain(|former| *former != token);
        friends
            .replaced
            .extend(self.seats[side.index()].replace(token));
        if friends.replaced.len() > MAX_REPLACED {
            friends.replaced.remove(0);
        }
    }

    /// An app of version 1 has no face, and would never see the question.
    fn can_ask(&self) -> bool {
        let has_face = |occupant: &Occupant| occupant.person.face.is_some();
        self.kind == Kind::Invite && self.friends.occupants.iter().all(has_face)
    }

    fn can_take_back(&self, side: Side) -> bool {
        self.can_ask()
            && self.require_play(self.number).is_ok()
            && self.game.has_moved(side)
            && self.friends.take_back.is_none()
            && self.friends.asked_at[side.index()] != Some(self.game.plies().len() as u32)
    }

    fn can_ask_seat(&self, now: Millis) -> bool {
        self.can_ask() && self.friends.seat_ask.is_none() && now >= self.friends.no_seat_asks_until
    }
}
