//! Oware, by the Abapa rules: stores are never sown, and the opponent's pits of two or three are captured.

use crate::{Capture, Halt, Hole, MoveError, Next, Pit, Position, Step, hand::Hand};

/// `has_stood` tells whether the opponent has faced a board before.
pub fn play(
    hand: &mut Hand<impl FnMut(Step)>,
    pit: Pit,
    has_stood: &dyn Fn(&Position) -> bool,
) -> Result<(Option<Capture>, Next), MoveError> {
    if !may_sow(&hand.board, pit) {
        return Err(MoveError::MustFeed(pit));
    }
    let (source, mut last) = (Hole::Near(pit), Hole::Near(pit));
    for _ in 0..hand.lift(source) {
        last = after(last);
        if last == source {
            (hand.tell)(Step::Skip(source));
            last = after(last);
        }
        hand.drop_in(last);
    }
    let capture = match last {
        Hole::Far(pit) => capture_from(hand, pit),
        _ => None,
    };
    let faced = hand.board.flipped();
    let Some(halt) = halt(&faced).or_else(|| has_stood(&faced).then_some(Halt::Repetition)) else {
        return Ok((capture, Next::Pass));
    };
    (hand.tell)(Step::Halt(halt));
    Ok((capture, Next::Over))
}

/// What ends the game on this board, with the near side to move.
pub fn halt(board: &Position) -> Option<Halt> {
    if board[Hole::NearStore].max(board[Hole::FarStore]) > board.total() / 2 {
        return Some(Halt::Majority);
    }
    (!Pit::ALL.into_iter().any(|pit| may_sow(board, pit))).then_some(Halt::NoMove)
}

/// An opponent with no stones must be given some.
fn may_sow(board: &Position, pit: Pit) -> bool {
    let stones = board[Hole::Near(pit)];
    stones > 0 && (board.far_row() > 0 || pit.number() + stones > 6)
}

fn after(pit: Hole) -> Hole {
    match Hole::at(pit.index() + 1) {
        store @ (Hole::NearStore | Hole::FarStore) => after(store),
        next => next,
    }
}

fn capture_from(hand: &mut Hand<impl FnMut(Step)>, last: Pit) -> Option<Capture> {
    let board = hand.board;
    let backwards = Pit::ALL[..=last.index()]
        .iter()
        .rev()
        .map(|&pit| Hole::Far(pit));
    let ripe = backwards.take_while(|&pit| matches!(board[pit], 2 | 3));
    let stones: u8 = ripe.clone().map(|pit| board[pit]).sum();
    // A grand slam takes nothing.
    if stones == board.far_row() {
        ripe.for_each(|pit| (hand.tell)(Step::Spare(pit)));
        return None;
    }
    for (place, pit) in ripe.enumerate() {
        if place > 0 {
            (hand.tell)(Step::Onward);
        }
        hand.capture(pit);
    }
    (stones > 0).then_some(Capture { pit: last, stones })
}
