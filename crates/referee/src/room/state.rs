//! All that lasts of a room, and the course of its games.

use protocol::{
    Ending, ErrorCode, Millis, Person, RoomCode, Token, WireSetup,
    inbox::InboxId,
    room::{Move, Pace, Score},
    sync::Subscription,
};
use rules::{Game, Outcome, Pit, Setup, Side};

use crate::{
    Limits,
    calls::{GameResult, Progress, TableId},
};

/// How many results may wait for a club that does not answer, before no further game is begun.
const MOST_UNREPORTED: usize = 16;

/// A room apart from its sockets. Pairs of values are indexed by [`Side::index`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomState {
    pub(super) id: String,
    /// Where its pushes lead. It is known once a player has sent their profile.
    pub(super) code: Option<RoomCode>,
    pub(super) revision: u32,
    pub(super) pace: Pace,
    pub(super) seats: [Option<Token>; 2],
    pub(super) occupants: [Occupant; 2],
    /// Who has removed the table.
    pub(super) left: [bool; 2],
    /// How many have sat down as North.
    pub(super) guests: u32,
    /// Kept out, or their clients would reconnect and take the seat again.
    pub(super) freed: Vec<Token>,
    /// Tokens whose seats have moved, so that their holders can be told.
    pub(super) replaced: Vec<Token>,
    pub(super) seat_requests: SeatRequests,
    pub(super) number: u32,
    pub(super) game: Game,
    pub(super) ending: Option<Ending>,
    pub(super) rematch: [bool; 2],
    pub(super) score: Score,
    pub(super) take_backs: TakeBacks,
    /// What each had when this turn began, once the clock has started.
    pub(super) clocks: Option<[Millis; 2]>,
    /// The same before each sowing since then, for taking one back.
    pub(super) earlier_clocks: Vec<[Millis; 2]>,
    /// When the side to move got the move or had its time renewed, or when the game ended.
    pub(super) turn_since: Millis,
    /// Whether the side to move has been warned of its last day.
    pub(super) is_reminded: bool,
    /// `None` for a player who is at the table.
    pub(super) gone_since: [Option<Millis>; 2],
    /// When a player last did anything, came or left.
    pub(super) visited: Millis,
    pub(super) club: Option<ClubTie>,
}

/// What a room has to do with the club that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ClubTie {
    pub table: TableId,
    /// The revision of the last booking that it has followed.
    pub booking: u32,
    pub is_tournament: bool,
    /// The club has ended the present game.
    pub is_stopped: bool,
    /// Until then the player is on their way to the new table, and needs no push.
    pub expected_until: [Millis; 2],
    /// How far the club has heard.
    pub reported: Progress,
    pub unreported: Vec<GameResult>,
}

/// What a room holds of a player, and forgets when they leave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Occupant {
    pub person: Person,
    /// The seat has moved to a device that has yet to name its player.
    pub is_person_inherited: bool,
    pub push: Option<Subscription>,
    pub is_push_gone: bool,
    pub inbox: Option<InboxId>,
    pub profile_stamp: u32,
    pub owed: Option<OwedAlert>,
    /// The device that handed this seat over may yet deliver what was done on it offline.
    pub giver: Option<Token>,
}

/// Something that needs a player's eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alert {
    /// A club has made a table for the player.
    Booked,
    Joined,
    YourTurn,
    /// In a day the friend may claim the win.
    LastDay,
    Ended,
    WantsAnother,
    /// The friend asks to take a move back, or someone asks for their seat.
    Asks,
    Left,
}

/// An alert that is pushed at `due`, unless the player's page has shown `revision` by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OwedAlert {
    pub alert: Alert,
    pub revision: u32,
    pub due: Millis,
    /// How many pushes of it have failed.
    pub failures: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TakeBacks {
    pub asker: Option<Side>,
    /// The length of the game when each last asked. They may not ask again there.
    pub asked_at: [Option<u32>; 2],
    /// How many there have been at this table.
    pub count: u32,
    pub is_in_this_game: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct SeatRequests {
    /// The watcher who says that this seat is theirs.
    pub open: Option<(Token, Side)>,
    /// How many have asked, and how many of them were denied.
    pub count: u32,
    pub denials: u32,
    pub barred_until: Millis,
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
    pub(super) fn new(pace: Pace, setup: Setup, south: Token, id: u64, now: Millis) -> RoomState {
        RoomState {
            id: format!("{id:016x}"),
            code: None,
            revision: 0,
            pace,
            seats: [Some(south), None],
            occupants: Default::default(),
            left: [false; 2],
            guests: 0,
            freed: Vec::new(),
            replaced: Vec::new(),
            seat_requests: SeatRequests::default(),
            number: 1,
            game: Game::new(setup),
            ending: None,
            rematch: [false; 2],
            score: Score::default(),
            take_backs: TakeBacks::default(),
            clocks: None,
            earlier_clocks: Vec::new(),
            turn_since: now,
            is_reminded: false,
            gone_since: [Some(now); 2],
            visited: now,
            club: None,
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
        self.take_backs.asker = None;
        self.earlier_clocks.extend(self.clocks);
        self.charge(side, limits.increment, now);
        if self.game.is_over() {
            self.end(Ending::PlayedOut, now);
        } else if self.game.round_after(self.game.plies().len()).is_some() {
            (self.clocks.iter_mut().flatten()).for_each(|clock| *clock += limits.round_break);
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

    /// A game gives way to the next only when both ask, so neither can miss its result.
    pub(super) fn ask_rematch(
        &mut self,
        side: Side,
        game: u32,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        if game != self.number || self.ending.is_none() || self.left != [false; 2] {
            return Err(ErrorCode::Stale);
        }
        let is_last = |tie: &ClubTie| {
            tie.is_tournament || tie.is_stopped || tie.unreported.len() >= MOST_UNREPORTED
        };
        if self.club.as_ref().is_some_and(is_last) {
            return Err(ErrorCode::NotAllowed);
        }
        self.rematch[side.index()] = true;
        if self.rematch == [true; 2] {
            self.number += 1;
            self.game = Game::new(self.game.setup().rematch());
            (self.ending, self.rematch, self.clocks) = (None, [false; 2], None);
            self.take_backs = TakeBacks {
                count: self.take_backs.count,
                ..TakeBacks::default()
            };
            self.begin_turn(now);
        }
        Ok(())
    }

    pub(super) fn withdraw_rematch(&mut self, side: Side, game: u32) {
        self.rematch[side.index()] &= game != self.number;
    }

    pub(super) fn require_play(&self, game: u32) -> Result<(), ErrorCode> {
        if game == self.number && self.ending.is_none() && self.has_guest() {
            Ok(())
        } else {
            Err(ErrorCode::Stale)
        }
    }

    /// The side to move, while a game is under way.
    pub(super) fn mover(&self) -> Option<Side> {
        self.require_play(self.number).ok().and(self.game.turn())
    }

    pub(super) fn has_guest(&self) -> bool {
        self.seats[Side::North.index()].is_some()
    }

    pub(super) fn begin_turn(&mut self, now: Millis) {
        (self.turn_since, self.is_reminded) = (now, false);
    }

    pub(super) fn end(&mut self, ending: Ending, time: Millis) {
        if let Some(side) = self.game.turn() {
            self.charge(side, 0, time);
        }
        self.earlier_clocks.clear();
        self.take_backs.asker = None;
        self.ending = Some(ending);
        if let Some(tie) = self.club.as_mut().filter(|tie| !tie.is_stopped) {
            tie.unreported.push(GameResult {
                game: self.number,
                setup: WireSetup(self.game.setup()),
                moves: self.game.to_string(),
                ending,
            });
        }
        match ending.outcome(&self.game) {
            Some(Outcome::Win(side)) => self.score.wins[side.index()] += 1,
            Some(Outcome::Draw) => self.score.draws += 1,
            None => {}
        }
    }

    /// Stops the clock of the side that was to move, if it runs, and starts the next turn.
    fn charge(&mut self, side: Side, increment: Millis, now: Millis) {
        if let Some(clocks) = &mut self.clocks {
            let clock = &mut clocks[side.index()];
            *clock = clock.saturating_sub(now.saturating_sub(self.turn_since)) + increment;
        }
        self.begin_turn(now);
    }
}
