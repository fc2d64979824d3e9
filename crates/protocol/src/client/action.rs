//! What a player does at a table, and how the table looks until the room has answered.

use rules::{Pit, Side};

use super::table::{Phase, Table};
use crate::{
    Millis,
    room::{Move, Reaction, Request, SeatRequest},
};

/// Something that the player does. What the table does not allow is ignored. All but a reaction
/// show at once, even while the connection is down, and are sent when it is back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Pit),
    /// Resigns, if that still does what the player was told.
    Concede {
        calls_off: bool,
    },
    Claim,
    Rematch,
    WithdrawRematch,
    FreeSeat,
    AskTakeBack,
    /// Answers the friend's request or, with false, withdraws one's own.
    AnswerTakeBack(bool),
    AskSeat(Side),
    AnswerSeat(bool),
    /// Sent only while connected. The server passes on one a second.
    React(Reaction),
}

impl Table {
    pub(super) fn request_for(&self, action: Action) -> Request {
        let (game, undone) = (self.facts.game, self.facts.undone);
        let plies = self.game.plies().len() as u32;
        match action {
            Action::Move(pit) => Request::Sow {
                sent: Move {
                    game,
                    ply: plies,
                    pit: pit.number().into(),
                },
                undone,
            },
            Action::Concede { calls_off } => Request::Concede { game, calls_off },
            Action::Claim => Request::Claim { game },
            Action::Rematch => Request::Rematch { game },
            Action::WithdrawRematch => Request::WithdrawRematch { game },
            Action::FreeSeat => Request::FreeSeat {
                guest: self.facts.guest,
            },
            Action::AskTakeBack => Request::AskTakeBack {
                game,
                plies,
                undone,
            },
            Action::AnswerTakeBack(accepts) => Request::AnswerTakeBack {
                game,
                undone,
                accepts,
            },
            Action::AskSeat(side) => Request::AskSeat { side },
            Action::AnswerSeat(accepts) => Request::AnswerSeat {
                number: self.facts.seat_ask.as_ref().map_or(0, |ask| ask.number),
                accepts,
            },
            Action::React(reaction) => Request::React { reaction },
        }
    }

    /// Whether the player confirmed this request, and the game has moved on so that it cannot be done.
    pub(super) fn has_overtaken(&self, request: &Request) -> bool {
        match *request {
            Request::FreeSeat { guest } => guest == self.facts.guest,
            Request::Concede { game, .. } => {
                game == self.facts.game && self.phase == Phase::Playing
            }
            _ => false,
        }
    }

    /// Whether the server should accept this request. If so, the table now shows it as made.
    pub(super) fn anticipate(&mut self, request: &Request, now: Millis) -> bool {
        let Some(me) = self.side else {
            let asked = self.facts.seat_ask.as_ref().map(|ask| ask.side);
            return match *request {
                Request::AskSeat { side }
                    if std::mem::take(&mut self.facts.can_ask_seat)
                        || asked == Some(side.other()) =>
                {
                    self.facts.seat_ask = Some(SeatRequest { number: 0, side });
                    true
                }
                _ => false,
            };
        };
        let present = (self.facts.game, self.facts.undone);
        let facts = &mut self.facts;
        match *request {
            Request::Sow { sent, undone } => (sent.game, undone) == present && self.sow(sent),
            Request::Concede { game, calls_off } => {
                game == facts.game
                    && self.phase == Phase::Playing
                    && !self.game.is_over()
                    && calls_off != self.game.have_both_moved()
            }
            Request::Claim { game } => game == facts.game && self.can_claim(now),
            Request::Rematch { game } => {
                game == facts.game
                    && facts.ending.is_some()
                    && facts.left == [false; 2]
                    && !std::mem::replace(&mut facts.rematch[me.index()], true)
            }
            Request::WithdrawRematch { game } => {
                game == facts.game && std::mem::take(&mut facts.rematch[me.index()])
            }
            Request::FreeSeat { guest } => {
                guest == facts.guest && std::mem::take(&mut self.can_free_seat)
            }
            Request::AskTakeBack {
                game,
                plies,
                undone,
            } => {
                let is_asked = (game, undone) == present
                    && plies as usize == self.game.plies().len()
                    && std::mem::take(&mut facts.can_take_back);
                facts.take_back[me.index()] |= is_asked;
                is_asked
            }
            Request::AnswerTakeBack {
                game,
                undone,
                accepts,
            } => {
                let is_mine_to_answer = facts.take_back[me.other().index()] || !accepts;
                let is_answered = (game, undone) == present
                    && is_mine_to_answer
                    && std::mem::take(&mut facts.take_back) != [false; 2];
                self.is_going_back |= is_answered && accepts;
                is_answered
            }
            Request::AnswerSeat { number, .. } => {
                facts.seat_ask.take_if(|ask| ask.number == number).is_some()
            }
            Request::Sit(_)
            | Request::Look { .. }
            | Request::Shown { .. }
            | Request::Check {}
            | Request::React { .. }
            | Request::AskSeat { .. } => false,
        }
    }

    fn sow(&mut self, Move { ply, pit, .. }: Move) -> bool {
        let is_played = ply as usize == self.game.plies().len()
            && self.can_move()
            && Pit::new(pit as u8).is_some_and(|pit| self.game.play(pit).is_ok());
        if is_played {
            // A clock runs until the room has the move, and is shown so.
            self.countdown.take_if(|_| self.facts.clocks.is_none());
            self.facts.take_back = [false; 2];
        }
        is_played
    }
}
