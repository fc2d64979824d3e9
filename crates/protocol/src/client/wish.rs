//! What a player asks of a room, until a snapshot shows it done or no longer possible.

use rules::{Pit, Side};

use super::view::{Phase, Table};
use crate::{
    Millis, encode,
    room::{Move, Request, Snapshot},
    table,
};

/// Something that the player does at a table of version 2. What the view does not allow is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableAction {
    /// Resigns, if that still does what the player was told.
    Concede {
        calls_off: bool,
    },
    /// Withdraws the request for another game.
    Unask,
    AskTakeBack,
    /// Answers the friend's request or, with false, withdraws one's own.
    AnswerTakeBack(bool),
    AskSeat(Side),
    AnswerSeat(bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Wish {
    Room(Request),
    Table(table::Request),
}

impl Wish {
    pub fn of(action: TableAction, at: &Table) -> Wish {
        use table::Request as To;
        let (game, undone) = (at.number, at.company.undone);
        Wish::Table(match action {
            TableAction::Concede { calls_off } => To::Concede { game, calls_off },
            TableAction::Unask => To::Unask { game },
            TableAction::AskTakeBack => To::AskTakeBack {
                game,
                plies: at.game.plies().len() as u32,
                undone,
            },
            TableAction::AnswerTakeBack(accepts) => To::AnswerTakeBack {
                game,
                undone,
                accepts,
            },
            TableAction::AskSeat(side) => To::AskSeat { side },
            TableAction::AnswerSeat(accepts) => To::AnswerSeat {
                number: at.company.seat_ask.as_ref().map_or(0, |ask| ask.number),
                accepts,
            },
        })
    }

    pub fn text(&self) -> String {
        match self {
            Wish::Room(request) => encode(request),
            Wish::Table(request) => encode(request),
        }
    }

    pub fn as_move(&self) -> Option<Move> {
        match self {
            Wish::Room(Request::Move(sent)) | Wish::Table(table::Request::Sow { sent, .. }) => {
                Some(*sent)
            }
            _ => None,
        }
    }

    /// Whether it was confirmed by the player, and the game has moved on so that it cannot be done.
    pub fn is_overtaken(&self, at: &Table, snapshot: &Snapshot) -> bool {
        match *self {
            Wish::Room(Request::FreeSeat { guest }) => guest == snapshot.guest,
            Wish::Table(table::Request::Concede { game, .. }) => {
                game == at.number && at.phase == Phase::Playing
            }
            _ => false,
        }
    }

    /// Whether the server should accept it at this table. If so, the table shows it as made.
    pub fn anticipate(&self, at: &mut Table, snapshot: &Snapshot, now: Millis) -> bool {
        match (self, at.side) {
            (Wish::Table(table::Request::AskSeat { .. }), None) => {
                std::mem::take(&mut at.company.can_ask_seat)
            }
            (_, None) => false,
            (Wish::Room(request), Some(me)) => in_room(request, me, at, snapshot, now),
            (Wish::Table(request), Some(me)) => at_table(request, me, at, now),
        }
    }
}

fn sow(Move { game, ply, pit }: Move, at: &mut Table, now: Millis) -> bool {
    let is_next = game == at.number && ply as usize == at.game.plies().len();
    let stopped = at.side.and_then(|me| Some((me, at.clock(me, now)?)));
    let is_played = is_next
        && at.can_move()
        && Pit::new(pit as u8).is_some_and(|pit| at.game.play(pit).is_ok());
    if is_played {
        if let (Some(clocks), Some((me, left))) = (&mut at.company.clocks, stopped) {
            clocks[me.index()] = left;
        }
        (at.countdown, at.company.take_back) = (None, [false; 2]);
    }
    is_played
}

fn in_room(request: &Request, me: Side, at: &mut Table, snapshot: &Snapshot, now: Millis) -> bool {
    match *request {
        Request::Move(sent) => sow(sent, at, now),
        Request::Resign { game } => game == at.number && at.phase == Phase::Playing,
        Request::Claim { game } => game == at.number && at.can_claim(now),
        Request::Rematch { game } => {
            game == at.number
                && matches!(at.phase, Phase::Over(_))
                && at.company.left == [false; 2]
                && !std::mem::replace(&mut at.rematch[me.index()], true)
        }
        Request::FreeSeat { guest } => {
            guest == snapshot.guest && std::mem::take(&mut at.can_free_seat)
        }
        Request::Hello(_) | Request::Check {} | Request::React { .. } => false,
    }
}

fn at_table(request: &table::Request, me: Side, at: &mut Table, now: Millis) -> bool {
    use table::Request as To;
    let present = (at.number, at.company.undone);
    match *request {
        To::Sow { sent, undone } => undone == at.company.undone && sow(sent, at, now),
        To::Concede { game, calls_off } => {
            game == at.number
                && at.phase == Phase::Playing
                && calls_off != at.game.have_both_moved()
        }
        To::Unask { game } => game == at.number && std::mem::take(&mut at.rematch[me.index()]),
        To::AskTakeBack {
            game,
            plies,
            undone,
        } => {
            let is_asked = (game, undone) == present
                && plies as usize == at.game.plies().len()
                && std::mem::take(&mut at.company.can_take_back);
            at.company.take_back[me.index()] |= is_asked;
            is_asked
        }
        To::AnswerTakeBack {
            game,
            undone,
            accepts,
        } => {
            let is_mine_to_answer = at.company.take_back[me.other().index()] || !accepts;
            (game, undone) == present
                && is_mine_to_answer
                && std::mem::take(&mut at.company.take_back) != [false; 2]
        }
        To::AnswerSeat { number, .. } => {
            (at.company.seat_ask.take_if(|ask| ask.number == number)).is_some()
        }
        To::Sit { .. } | To::Look { .. } | To::AskSeat { .. } => false,
    }
}
