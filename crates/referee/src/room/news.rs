//! What is worth a push to a player who is not looking.

use protocol::{Name, sync::Subscription};
use rules::Side;

use super::state::RoomState;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tidings {
    Joined,
    YourTurn,
    Ended,
    WantsAnother,
    /// The friend asks to take a move back, or someone asks for their seat.
    Asks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Push {
    pub to: Subscription,
    pub tidings: Tidings,
    pub friend: Name,
}

impl RoomState {
    /// What `side` should hear of the change from `before`.
    pub(super) fn push_for(&self, side: Side, before: &RoomState) -> Option<Push> {
        let other = side.other();
        let is_to_move = |room: &RoomState| {
            room.require_play(room.number).is_ok() && room.game.turn() == Some(side)
        };
        let is_asked = |room: &RoomState| {
            room.friends.take_back == Some(other)
                || (room.friends.seat_ask.as_ref()).is_some_and(|ask| ask.side == other)
        };
        let tidings = if self.guests > before.guests && side == Side::South {
            Tidings::Joined
        } else if self.ending.is_some() && before.ending.is_none() {
            Tidings::Ended
        } else if self.rematch[other.index()] && !before.rematch[other.index()] {
            Tidings::WantsAnother
        } else if is_to_move(self) && !is_to_move(before) {
            Tidings::YourTurn
        } else if is_asked(self) && !is_asked(before) {
            Tidings::Asks
        } else {
            return None;
        };
        Some(Push {
            to: self.friends.occupants[side.index()].push.clone()?,
            tidings,
            friend: self.friends.occupants[other.index()].person.name.clone(),
        })
    }
}
