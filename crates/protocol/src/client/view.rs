//! What the screens draw. Pairs of values are indexed by [`Side::index`].

use rules::{Game, Side};

use super::Connection;
use crate::{
    Ending, Millis, RoomCode,
    room::{Kind, Score},
    table::{Company, Sight},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomView {
    /// A new invite's code can change until there is a `table`, so show it only then.
    pub code: RoomCode,
    pub connection: Connection,
    /// Absent until the server first answers. It stays, as last seen, while the connection is down.
    pub table: Option<Table>,
}

/// The room's present game and its players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// Names this game for ever, the same for both players: the room's id, a hyphen and `number`.
    pub id: String,
    /// Counted from 1. Each rematch adds one.
    pub number: u32,
    pub kind: Kind,
    /// One's own side, or `None` for a watcher.
    pub side: Option<Side>,
    pub phase: Phase,
    /// The game to show, with own moves that are still on their way.
    ///
    /// While `id` stays the same it only grows, by any number of sowings at once, unless
    /// [`Notice::MoveRefused`](super::Notice::MoveRefused) says otherwise or a move is taken back.
    pub game: Game,
    /// How many of the game's sowings the server has stored.
    pub confirmed: usize,
    /// Whether the server has heard from each player lately.
    pub connected: [bool; 2],
    pub countdown: Option<Countdown>,
    /// Who has asked for a rematch.
    pub rematch: [bool; 2],
    pub score: Score,
    /// Whether [`Action::FreeSeat`](super::Action::FreeSeat) is on offer.
    pub can_free_seat: bool,
    /// The opponent in a quick match never played: leave, and start a new
    /// [`LobbyClient`](super::LobbyClient).
    pub should_requeue: bool,
    /// Empty for a client of version 1.
    pub company: Company,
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

/// The time that the side to move has left. Between friends it runs only while that side is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    pub against: Side,
    /// On the driver's clock.
    pub ends_at: Millis,
    /// At the end the other side may claim the win. If not, the server then ends the game.
    pub opens_claim: bool,
}

/// A game of one's own that has ended, for the history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EndedGame {
    /// As [`Table::id`].
    pub id: String,
    pub kind: Kind,
    pub side: Side,
    pub game: Game,
    /// [`Ending::outcome`] gives the result.
    pub ending: Ending,
}

impl Table {
    /// The table as the server has it, unless the snapshot's moves cannot be played.
    pub fn new(
        Sight {
            state: snapshot,
            company,
        }: &Sight,
        now: Millis,
    ) -> Option<Table> {
        let game = Game::replay(snapshot.setup.0, &snapshot.moves).ok()?;
        let side = snapshot.you.side();
        let phase = match snapshot.ending {
            Some(ending) => Phase::Over(ending),
            None if snapshot.guest == 0 => Phase::Waiting,
            None => Phase::Playing,
        };
        let countdown = snapshot.ms_left.zip(game.turn());
        let is_first = |kind| snapshot.kind == kind && snapshot.game == 1;
        Some(Table {
            id: format!("{}-{}", snapshot.room, snapshot.game),
            number: snapshot.game,
            kind: snapshot.kind,
            side,
            phase,
            confirmed: game.plies().len(),
            connected: snapshot.connected,
            countdown: countdown.map(|(left, against)| Countdown {
                against,
                ends_at: now.saturating_add(left),
                opens_claim: game.have_both_moved() && company.clocks.is_none(),
            }),
            rematch: snapshot.rematch,
            score: snapshot.score,
            can_free_seat: is_first(Kind::Invite)
                && side == Some(Side::South)
                && phase == Phase::Playing
                && !game.has_moved(Side::North),
            should_requeue: is_first(Kind::Quick)
                && side.is_some_and(|me| phase == Phase::Over(Ending::CalledOff(me.other()))),
            game,
            company: company.clone(),
            seen_at: now,
        })
    }

    /// What a side has left on the clock, at a table that has one.
    pub fn clock(&self, side: Side, now: Millis) -> Option<Millis> {
        let stock = self.company.clocks?[side.index()];
        let running = self.countdown.filter(|countdown| countdown.against == side);
        Some(running.map_or(stock, |countdown| countdown.ends_at.saturating_sub(now)))
    }

    /// Whether it is one's own turn.
    pub fn can_move(&self) -> bool {
        self.phase == Phase::Playing && self.side.is_some() && self.game.turn() == self.side
    }

    /// Whether [`Action::Claim`](super::Action::Claim) is on offer.
    pub fn can_claim(&self, now: Millis) -> bool {
        self.countdown.is_some_and(|countdown| {
            countdown.opens_claim
                && self.side == Some(countdown.against.other())
                && now >= countdown.ends_at
        })
    }

    /// The game, if it is one's own and has ended.
    pub fn finished(&self) -> Option<EndedGame> {
        let Phase::Over(ending) = self.phase else {
            return None;
        };
        Some(EndedGame {
            id: self.id.clone(),
            kind: self.kind,
            side: self.side?,
            game: self.game.clone(),
            ending,
        })
    }
}
