//! What the screens draw of a room.

use rules::{Game, Side};

use crate::{
    Ending, Millis,
    room::{ClubGame, Pace, Snapshot},
};

/// The room's present game and its players, with whatever the player has done that is still on its way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// The server's word, with the player's requests shown as made.
    pub facts: Snapshot,
    /// One's own side, or `None` for a watcher.
    pub side: Option<Side>,
    pub phase: Phase,
    /// The game to show, with own moves that are still on their way.
    ///
    /// While [`Table::id`] stays the same it only grows, by any number of sowings at once, unless
    /// [`Notice::MoveRefused`](super::Notice::MoveRefused) says otherwise or a move is taken back.
    pub game: Game,
    /// How many of the game's sowings the server has stored.
    pub confirmed: usize,
    pub countdown: Option<Countdown>,
    /// Whether [`Action::FreeSeat`](super::Action::FreeSeat) is on offer.
    pub can_free_seat: bool,
    /// Whether the player has agreed to a take-back, so that this board is about to go.
    pub is_going_back: bool,
    /// When the server said all this, on the driver's clock.
    pub seen_at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The guest's seat is free.
    Waiting,
    /// It stays so after one's own last move, until the server confirms that.
    Playing,
    Over(Ending),
}

/// The time that the side to move has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    pub against: Side,
    /// On the driver's clock.
    pub ends_at: Millis,
    /// At the end the other side may claim the win. If not, the server then ends the game.
    pub opens_claim: bool,
}

impl Table {
    /// The table as the server has it, unless the snapshot's moves cannot be played.
    pub fn new(snapshot: &Snapshot, now: Millis) -> Option<Table> {
        let game = Game::replay(snapshot.setup.0, &snapshot.moves).ok()?;
        let side = snapshot.you.side();
        let phase = match snapshot.ending {
            Some(ending) => Phase::Over(ending),
            None if snapshot.guest == 0 => Phase::Waiting,
            None => Phase::Playing,
        };
        let countdown = (snapshot.ms_left.or(snapshot.claim_in_ms)).zip(game.turn());
        Some(Table {
            side,
            phase,
            confirmed: game.plies().len(),
            countdown: countdown.map(|(left, against)| Countdown {
                against,
                ends_at: now.saturating_add(left),
                opens_claim: game.have_both_moved() && snapshot.pace != Pace::Clock,
            }),
            can_free_seat: snapshot.pace != Pace::Quick
                && snapshot.club_game.is_none()
                && (snapshot.game, snapshot.undone) == (1, 0)
                && side == Some(Side::South)
                && phase == Phase::Playing
                && !game.has_moved(Side::North),
            is_going_back: false,
            game,
            facts: snapshot.clone(),
            seen_at: now,
        })
    }

    /// Names this game for ever, the same for both players.
    pub fn id(&self) -> String {
        format!("{}-{}", self.facts.room, self.facts.game)
    }

    pub fn is_with_stranger(&self) -> bool {
        self.facts.pace == Pace::Quick
    }

    /// Whether it leaves the list of tables once its result has been seen. A lesson would otherwise fill the list.
    pub fn is_for_one_visit(&self) -> bool {
        self.is_with_stranger()
            || !self.has_rematch()
            || (self.facts.club_game.is_some() && self.is_timed())
    }

    pub fn has_rematch(&self) -> bool {
        matches!(self.facts.club_game, None | Some(ClubGame::Friendly))
    }

    /// Whether a club's member has offered the player this game, who has yet to begin it.
    pub fn can_decline(&self) -> bool {
        self.is_unplayed_offer() && self.side == Some(Side::North) && self.can_move()
    }

    pub fn is_declined(&self) -> bool {
        self.is_unplayed_offer() && self.facts.ending == Some(Ending::CalledOff(Side::North))
    }

    /// In a club, the member who is offered a game is North, and starts it.
    fn is_unplayed_offer(&self) -> bool {
        self.facts.club_game == Some(ClubGame::Friendly)
            && (self.facts.game, self.facts.undone) == (1, 0)
            && self.game.plies().is_empty()
            && self.game.setup().opener == Side::North
    }

    /// Whether being away can lose its game within minutes.
    pub fn is_timed(&self) -> bool {
        self.facts.pace != Pace::Relaxed
    }

    /// Whether the opponent in a quick match never played, so that the player should queue again.
    pub fn is_stood_up(&self) -> bool {
        let is_their_doing = |me: Side| self.phase == Phase::Over(Ending::CalledOff(me.other()));
        self.is_with_stranger() && self.facts.game == 1 && self.side.is_some_and(is_their_doing)
    }

    /// What a side has left on the clock, at a table that has one.
    pub fn clock(&self, side: Side, now: Millis) -> Option<Millis> {
        let stock = self.facts.clocks?[side.index()];
        Some(self.time_left(side, now).unwrap_or(stock))
    }

    /// What a side has left, if its time is running.
    pub fn time_left(&self, side: Side, now: Millis) -> Option<Millis> {
        let running = self
            .countdown
            .filter(|countdown| countdown.against == side)?;
        Some(running.ends_at.saturating_sub(now))
    }

    /// Whether it is one's own turn.
    pub fn can_move(&self) -> bool {
        let is_own_turn = self.side.is_some() && self.game.turn() == self.side;
        self.phase == Phase::Playing && is_own_turn && !self.is_going_back
    }

    /// Whether [`Action::Claim`](super::Action::Claim) is on offer.
    pub fn can_claim(&self, now: Millis) -> bool {
        self.countdown.is_some_and(|countdown| {
            countdown.opens_claim
                && self.side == Some(countdown.against.other())
                && now >= countdown.ends_at
        })
    }
}
