//! All that lasts of a room, and the rules by which it changes.

use protocol::{
    Ending, ErrorCode, Millis, Token,
    room::{Kind, Move, Role, Score, Snapshot, WireSetup},
    version,
};
use rules::{Game, Outcome, Pit, Setup, Side};

use crate::Limits;

/// How many guests whose seat was freed are remembered.
const MAX_FREED: usize = 8;

/// A room apart from its sockets. Pairs of values are indexed by [`Side::index`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomState {
    pub(super) id: String,
    pub(super) revision: u32,
    pub(super) kind: Kind,
    pub(super) seats: [Option<Token>; 2],
    /// How many have sat down as North.
    pub(super) guests: u32,
    /// Kept out, or their clients would reconnect and take the seat again.
    pub(super) freed: Vec<Token>,
    pub(super) number: u32,
    pub(super) game: Game,
    pub(super) ending: Option<Ending>,
    pub(super) rematch: [bool; 2],
    pub(super) score: Score,
    /// When the side to move got the move, or its time was renewed.
    pub(super) turn_since: Millis,
    /// `None` for a player who is connected.
    pub(super) gone_since: [Option<Millis>; 2],
    /// When a player last did anything, came or left.
    pub(super) visited: Millis,
}

impl RoomState {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The present game's number, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// A room with only South's seat taken.
    pub(super) fn new(kind: Kind, setup: Setup, south: Token, id: u64, now: Millis) -> RoomState {
        RoomState {
            id: format!("{id:016x}"),
            revision: 0,
            kind,
            seats: [Some(south), None],
            guests: 0,
            freed: Vec::new(),
            number: 1,
            game: Game::new(setup),
            ending: None,
            rematch: [false; 2],
            score: Score::default(),
            turn_since: now,
            gone_since: [Some(now); 2],
            visited: now,
        }
    }

    pub(super) fn snapshot(&self, you: Role, limits: &Limits, now: Millis) -> Snapshot {
        Snapshot {
            room: self.id.clone(),
            revision: self.revision,
            kind: self.kind,
            you,
            guest: if self.has_guest() { self.guests } else { 0 },
            game: self.number,
            setup: WireSetup(self.game.setup()),
            moves: self.game.to_string(),
            ending: self.ending,
            connected: self.gone_since.map(|since| since.is_none()),
            ms_left: self.deadline(limits).map(|time| time.saturating_sub(now)),
            rematch: self.rematch,
            score: self.score,
            heartbeat_ms: limits.heartbeat(),
        }
    }

    /// The oldest version of the protocol that can play or watch here.
    pub(super) fn needed_version(&self) -> u32 {
        version::needed_for(&self.game.setup())
    }

    pub(super) fn seat_of(&self, token: &Token) -> Option<Side> {
        let owns = |side: &Side| self.seats[side.index()].as_ref() == Some(token);
        Side::BOTH.into_iter().find(owns)
    }

    /// The token's own seat, else the free one, else a place to watch.
    pub(super) fn admit(&mut self, token: Token) -> Result<Role, ErrorCode> {
        if let Some(side) = self.seat_of(&token) {
            Ok(side.into())
        } else if self.freed.contains(&token) {
            Err(ErrorCode::SeatFreed)
        } else if self.has_guest() {
            Ok(Role::Watcher)
        } else {
            self.seats[Side::North.index()] = Some(token);
            self.guests += 1;
            Ok(Role::North)
        }
    }

    pub(super) fn play(&mut self, side: Side, sent: Move, now: Millis) -> Result<(), ErrorCode> {
        if sent.game == self.number && sent.is_in(&self.game, side) {
            return Ok(());
        }
        self.require_play(sent.game)?;
        if sent.ply as usize != self.game.plies().len() {
            return Err(ErrorCode::Stale);
        }
        if self.game.turn() != Some(side) {
            return Err(ErrorCode::NotYourTurn);
        }
        let pit = u8::try_from(sent.pit).ok().and_then(Pit::new);
        pit.and_then(|pit| self.game.play(pit).ok())
            .ok_or(ErrorCode::IllegalMove)?;
        self.turn_since = now;
        if self.game.is_over() {
            self.end(Ending::PlayedOut);
        }
        Ok(())
    }

    pub(super) fn resign(&mut self, side: Side, game: u32) -> Result<(), ErrorCode> {
        self.require_play(game)?;
        self.end(if self.game.have_both_moved() {
            Ending::Resigned(side)
        } else {
            Ending::CalledOff(side)
        });
        Ok(())
    }

    pub(super) fn claim(
        &mut self,
        side: Side,
        game: u32,
        limits: &Limits,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        self.require_play(game)?;
        if self.overdue(limits, now) != Some(side.other()) || !self.game.have_both_moved() {
            return Err(ErrorCode::TooEarly);
        }
        self.end(Ending::Claimed(side));
        Ok(())
    }

    /// A game gives way to the next only when both ask, so neither can miss its result.
    pub(super) fn ask_rematch(
        &mut self,
        side: Side,
        game: u32,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        if game != self.number || self.ending.is_none() {
            return Err(ErrorCode::Stale);
        }
        self.rematch[side.index()] = true;
        if self.rematch == [true; 2] {
            self.number += 1;
            self.game = Game::new(self.game.setup().rematch());
            self.ending = None;
            self.rematch = [false; 2];
            self.turn_since = now;
        }
        Ok(())
    }

    /// The host's opening moves stand for the next guest.
    pub(super) fn free_seat(&mut self, side: Side, guest: u32) -> Result<(), ErrorCode> {
        if self.kind != Kind::Invite || side != Side::South {
            return Err(ErrorCode::NotAllowed);
        }
        self.require_play(1)?;
        if guest != self.guests || self.game.has_moved(Side::North) {
            return Err(ErrorCode::Stale);
        }
        self.freed.extend(self.seats[Side::North.index()].take());
        if self.freed.len() > MAX_FREED {
            self.freed.remove(0);
        }
        Ok(())
    }

    pub(super) fn set_present(&mut self, side: Side, is_present: bool, now: Millis) {
        let since = &mut self.gone_since[side.index()];
        *since = if is_present {
            None
        } else {
            since.or(Some(now))
        };
    }

    pub(super) fn is_anyone_present(&self) -> bool {
        self.gone_since.contains(&None)
    }

    /// Gives the side to move its whole time again.
    pub(super) fn renew_deadline(&mut self, now: Millis) {
        self.turn_since = now;
    }

    /// Calls a quick match off if a first move is overdue.
    pub(super) fn call_off_if_unplayed(&mut self, limits: &Limits, now: Millis) {
        if let Some(side) = self
            .overdue(limits, now)
            .filter(|_| !self.game.have_both_moved())
        {
            self.end(Ending::CalledOff(side));
        }
    }

    pub(super) fn expiry(&self, limits: &Limits) -> Millis {
        let is_played = self.number > 1 || self.ending.is_some() || !self.game.plies().is_empty();
        self.visited.saturating_add(if is_played {
            limits.played_life
        } else {
            limits.invite_life
        })
    }

    /// When the time of the side to move ends, if it is running.
    fn deadline(&self, limits: &Limits) -> Option<Millis> {
        self.require_play(self.number).ok()?;
        let gone_since = self.gone_since[self.game.turn()?.index()];
        let (start, allowed) = match (self.kind, self.game.have_both_moved()) {
            (Kind::Quick, false) => (self.turn_since, limits.first_move),
            (Kind::Quick, true) => (self.turn_since, limits.quick_move),
            (Kind::Invite, false) => return None,
            (Kind::Invite, true) => (gone_since?.max(self.turn_since), limits.absence),
        };
        Some(start.saturating_add(allowed))
    }

    /// The side to move, if its time is up.
    fn overdue(&self, limits: &Limits, now: Millis) -> Option<Side> {
        self.deadline(limits).filter(|&time| now >= time)?;
        self.game.turn()
    }

    fn require_play(&self, game: u32) -> Result<(), ErrorCode> {
        if game == self.number && self.ending.is_none() && self.has_guest() {
            Ok(())
        } else {
            Err(ErrorCode::Stale)
        }
    }

    fn has_guest(&self) -> bool {
        self.seats[Side::North.index()].is_some()
    }

    fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        match ending.outcome(&self.game) {
            Some(Outcome::Win(side)) => self.score.wins[side.index()] += 1,
            Some(Outcome::Draw) => self.score.draws += 1,
            None => {}
        }
    }
}
