//! All that lasts of a room, and the rules by which it changes.

use protocol::{
    Ending, ErrorCode, Millis, Token,
    room::{Kind, Move, Role, Score, Snapshot, WireSetup},
    table::Pace,
    version,
};
use rules::{Game, Outcome, Pit, Setup, Side};

use super::friends::{Friends, Occupant};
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
    pub(super) friends: Friends,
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
            friends: Friends::default(),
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
            // Days are nothing to count down.
            ms_left: (self.deadline(limits).map(|time| time.saturating_sub(now)))
                .filter(|&left| left == 0 || !self.is_relaxed()),
            rematch: self.rematch,
            score: self.score,
            heartbeat_ms: limits.heartbeat(),
        }
    }

    /// The oldest version of the protocol that can play or watch here.
    pub(super) fn needed_version(&self) -> u32 {
        let for_pace = match self.friends.pace {
            Some(Pace::Clock) => version::TABLES,
            Some(Pace::Relaxed) | None => version::VERSION,
        };
        version::needed_for(&self.game.setup()).max(for_pace)
    }

    pub(super) fn seat_of(&self, token: &Token) -> Option<Side> {
        let owns = |side: &Side| {
            self.seats[side.index()].as_ref() == Some(token) && !self.friends.left[side.index()]
        };
        Side::BOTH.into_iter().find(owns)
    }

    /// The token's own seat, else the free one, else a place to watch.
    pub(super) fn admit(&mut self, token: Token, now: Millis) -> Result<Role, ErrorCode> {
        if let Some(side) = self.seat_of(&token) {
            Ok(side.into())
        } else if self.friends.left[Side::South.index()] && !self.has_guest() {
            Err(ErrorCode::Withdrawn)
        } else if self.friends.replaced.contains(&token) {
            Err(ErrorCode::SeatMoved)
        } else if self.freed.contains(&token) {
            Err(ErrorCode::SeatFreed)
        } else if self.has_guest() {
            Ok(Role::Watcher)
        } else {
            self.seats[Side::North.index()] = Some(token);
            self.guests += 1;
            if self.friends.pace.is_some() {
                self.turn_since = now;
            }
            Ok(Role::North)
        }
    }

    pub(super) fn play(
        &mut self,
        side: Side,
        sent: Move,
        limits: &Limits,
        now: Millis,
    ) -> Result<(), ErrorCode> {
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
        self.friends.take_back = None;
        self.charge(side, limits.increment, now);
        if self.game.is_over() {
            self.end(Ending::PlayedOut, now);
        }
        Ok(())
    }

    pub(super) fn resign(&mut self, side: Side, game: u32, now: Millis) -> Result<(), ErrorCode> {
        self.require_play(game)?;
        let ending = if self.game.have_both_moved() {
            Ending::Resigned(side)
        } else {
            Ending::CalledOff(side)
        };
        self.end(ending, now);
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
        self.end(Ending::Claimed(side), now);
        Ok(())
    }

    /// A game gives way to the next only when both ask, so neither can miss its result.
    pub(super) fn ask_rematch(
        &mut self,
        side: Side,
        game: u32,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        if game != self.number || self.ending.is_none() || self.friends.left != [false; 2] {
            return Err(ErrorCode::Stale);
        }
        self.rematch[side.index()] = true;
        if self.rematch == [true; 2] {
            self.number += 1;
            self.game = Game::new(self.game.setup().rematch());
            self.ending = None;
            self.rematch = [false; 2];
            self.turn_since = now;
            self.friends.begin_game();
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
        self.friends.occupants[Side::North.index()] = Occupant::default();
        self.friends.seat_ask = None;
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
        // A stranger who has gone is not coming back for it.
        self.rematch[side.index()] &= is_present || self.kind == Kind::Invite;
    }

    pub(super) fn is_anyone_present(&self) -> bool {
        self.gone_since.contains(&None)
    }

    /// Gives the side to move its whole time again.
    pub(super) fn renew_deadline(&mut self, now: Millis) {
        if !self.is_relaxed() {
            self.turn_since = now;
        }
    }

    /// Calls a quick match off if a first move is overdue, and ends a game whose clock has run out.
    /// A clock starts once both have moved and both are there.
    pub(super) fn mind_deadlines(&mut self, limits: &Limits, now: Millis) {
        let has_clock = self.friends.pace == Some(Pace::Clock);
        let is_ready =
            self.game.have_both_moved() && self.ending.is_none() && self.gone_since == [None; 2];
        if has_clock && is_ready && self.friends.clocks.is_none() {
            (self.friends.clocks, self.turn_since) = (Some([limits.clock; 2]), now);
        }
        match self.overdue(limits, now) {
            Some(side) if has_clock => self.end(Ending::Claimed(side.other()), now),
            Some(side) if !self.game.have_both_moved() => self.end(Ending::CalledOff(side), now),
            _ => {}
        }
    }

    /// How long it outlives the last visit now, and the longest that it ever may.
    pub(super) fn lives(&self, limits: &Limits) -> [Millis; 2] {
        let is_played = self.number > 1 || self.ending.is_some() || !self.game.plies().is_empty();
        match self.friends.pace {
            None if is_played => [limits.played_life; 2],
            None => [limits.invite_life, limits.played_life],
            Some(_) if is_played || self.has_guest() => [limits.table_life; 2],
            Some(_) => [limits.unused_table_life, limits.table_life],
        }
    }

    /// How stale `visited` may be. A relaxed table stores no mere visit until then, and lives that much longer.
    pub(super) fn slack(&self, limits: &Limits) -> Millis {
        if self.is_relaxed() {
            self.lives(limits)[0] / 20
        } else {
            0
        }
    }

    pub(super) fn expiry(&self, limits: &Limits) -> Millis {
        (self.visited).saturating_add(self.lives(limits)[0] + self.slack(limits))
    }

    /// No deadline of such a table depends on who is there, so comings and goings are not stored.
    pub(super) fn is_relaxed(&self) -> bool {
        self.friends.pace == Some(Pace::Relaxed)
    }

    /// When the time of the side to move ends, if it is running.
    fn deadline(&self, limits: &Limits) -> Option<Millis> {
        self.require_play(self.number).ok()?;
        let mover = self.game.turn()?.index();
        let (start, allowed) = match (self.kind, self.friends.pace, self.game.have_both_moved()) {
            (Kind::Quick, _, false) => (self.turn_since, limits.first_move),
            (Kind::Quick, _, true) => (self.turn_since, limits.quick_move),
            (_, Some(Pace::Clock), _) => (self.turn_since, self.friends.clocks?[mover]),
            (_, _, false) => return None,
            (_, Some(Pace::Relaxed), true) => (self.turn_since, limits.relaxed_turn),
            (_, None, true) => (self.gone_since[mover]?.max(self.turn_since), limits.absence),
        };
        Some(start.saturating_add(allowed))
    }

    /// The side to move, if its time is up.
    fn overdue(&self, limits: &Limits, now: Millis) -> Option<Side> {
        self.deadline(limits).filter(|&time| now >= time)?;
        self.game.turn()
    }

    pub(super) fn require_play(&self, game: u32) -> Result<(), ErrorCode> {
        if game == self.number && self.ending.is_none() && self.has_guest() {
            Ok(())
        } else {
            Err(ErrorCode::Stale)
        }
    }

    pub(super) fn has_guest(&self) -> bool {
        self.seats[Side::North.index()].is_some()
    }

    /// Stops the clock of the side that was to move, if it runs, and starts the next turn.
    pub(super) fn charge(&mut self, side: Side, increment: Millis, now: Millis) {
        if let Some(clocks) = &mut self.friends.clocks {
            let clock = &mut clocks[side.index()];
            *clock = clock.saturating_sub(now.saturating_sub(self.turn_since)) + increment;
        }
        self.turn_since = now;
    }

    fn end(&mut self, ending: Ending, now: Millis) {
        if let Some(side) = self.game.turn().filter(|_| self.friends.pace.is_some()) {
            self.charge(side, 0, now);
        }
        self.friends.take_back = None;
        self.ending = Some(ending);
        match ending.outcome(&self.game) {
            Some(Outcome::Win(side)) => self.score.wins[side.index()] += 1,
            Some(Outcome::Draw) => self.score.draws += 1,
            None => {}
        }
    }
}
