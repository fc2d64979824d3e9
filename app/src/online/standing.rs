//! How a seat stands: the one status that the list, the dot and the badge all read.

use protocol::{
    ErrorCode, Millis,
    client::{Phase, Table},
    room::Request,
};

use crate::save::seats::{Seat, Watched};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Nothing is known of it yet.
    Unseen,
    Inviting,
    YourTurn,
    /// The friend has asked for another game or to take a move back, or someone for their seat.
    Asked,
    /// The game has ended, and the player has not seen that.
    NewResult,
    /// The friend has left after the game, and the player has not seen that.
    JustLeft,
    /// The friend's time is up.
    Claimable,
    TheirTurn,
    /// Something that the player did has yet to reach the room.
    Unsent {
        is_move: bool,
    },
    AskingRematch,
    AskingSeat,
    Over,
    FriendLeft,
    Closed(ErrorCode),
}

impl Standing {
    /// `None` for a seat that is not listed: a watcher's, a removed one, or one for a single visit whose result was seen.
    pub(super) fn of(saved: &Seat, table: Option<&Table>, now: Millis) -> Option<Standing> {
        let is_listed = saved.pace.is_some();
        let (table, me) = match (saved.closed, table) {
            _ if saved.removal.is_some() => return None,
            (Some(reason), _) => return is_listed.then_some(Standing::Closed(reason)),
            (None, None) => return is_listed.then_some(Standing::Unseen),
            (None, Some(table)) if table.side.is_none() => {
                return table.facts.seat_ask.as_ref().map(|_| Standing::AskingSeat);
            }
            (None, Some(table)) => (table, table.side?),
        };
        let (facts, friend, now_shown) = (&table.facts, me.other().index(), watched(table));
        let has_seen_end = (saved.watched.game, saved.watched.has_ended) == (now_shown.game, true);
        let is_asked = facts.rematch[friend] && !facts.rematch[me.index()]
            || facts.take_back[friend]
            || facts.seat_ask.is_some();
        Some(match table.phase {
            Phase::Over(_) if table.is_for_one_visit() => {
                return (is_listed && !has_seen_end).then_some(Standing::NewResult);
            }
            _ if is_asked => Standing::Asked,
            Phase::Over(_) if !has_seen_end => Standing::NewResult,
            _ if facts.left[friend] && !saved.watched.has_friend_left => Standing::JustLeft,
            _ if facts.left[friend] => Standing::FriendLeft,
            Phase::Playing
                if table.can_move()
                    && saved
                        .pending
                        .iter()
                        .all(|request| request.as_move().is_some()) =>
            {
                Standing::YourTurn
            }
            _ if !saved.pending.is_empty() => Standing::Unsent {
                is_move: saved
                    .pending
                    .iter()
                    .map(Request::as_move)
                    .all(|sent| sent.is_some()),
            },
            Phase::Waiting => Standing::Inviting,
            Phase::Playing if table.can_claim(now) => Standing::Claimable,
            Phase::Playing => Standing::TheirTurn,
            Phase::Over(_) if facts.rematch[me.index()] => Standing::AskingRematch,
            Phase::Over(_) => Standing::Over,
        })
    }

    /// Whether it needs the player's eye.
    pub fn awaits_me(self) -> bool {
        matches!(
            self,
            Standing::YourTurn
                | Standing::Asked
                | Standing::NewResult
                | Standing::JustLeft
                | Standing::Claimable
        )
    }
}

/// All of a table as it is now.
pub(super) fn watched(table: &Table) -> Watched {
    Watched {
        game: table.facts.game,
        plies: table.confirmed,
        has_ended: table.facts.ending.is_some(),
        has_friend_left: table.facts.left != [false; 2],
    }
}
