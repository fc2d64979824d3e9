//! Oware, by the Abapa rules: stores are never sown, and the opponent's pits of two or three are captured.

use crate::{Description, Halt, Hole, MoveError, Next, Pit, Position, Shape, Step, hand::Hand};

pub(super) static DESCRIPTION: Description = Description {
    name: "oware",
    title: "Oware",
    stored: "oware",
    batch: 0,
    shape: Shape::SIX,
    stones: 4,
    stone_choices: &[],
    house_rules: &[],
    rival_rules: 0,
    ends_by_repetition: true,
    play,
    is_over: |board| halt(board).is_some(),
    heir: |_, pit| pit.store(),
    refill: None,
};

fn play(hand: &mut Hand<'_>, pit: Pit) -> Result<Next, MoveError> {
    if !may_sow(&hand.board, pit) {
        return Err(MoveError::MustFeed(pit));
    }
    let (shape, source) = (hand.board.shape(), Hole::Near(pit));
    let mut last = source;
    for _ in 0..hand.lift(source) {
        last = shape.pit_after(last);
        if last == source {
            hand.tell(Step::Skip(source));
            last = shape.pit_after(last);
        }
        hand.drop_in(last);
    }
    if let Hole::Far(pit) = last {
        capture_from(hand, pit);
    }
    let faced = hand.board.flipped();
    let repetition = || (hand.has_stood)(&faced).then_some(Halt::Repetition);
    let Some(halt) = halt(&faced).or_else(repetition) else {
        return Ok(Next::Pass);
    };
    hand.tell(Step::Halt(halt));
    Ok(Next::Over)
}

/// What ends the game on this board, with the near side to move.
fn halt(board: &Position) -> Option<Halt> {
    if board.has_majority() {
        return Some(Halt::Majority);
    }
    (!board.shape().pits().any(|pit| may_sow(board, pit))).then_some(Halt::NoMove)
}

/// An opponent with no stones must be given some.
fn may_sow(board: &Position, pit: Pit) -> bool {
    let stones = board[Hole::Near(pit)];
    stones > 0 && (board.far_row() > 0 || stones > board.shape().row() - pit.number())
}

fn capture_from(hand: &mut Hand<'_>, last: Pit) {
    let board = hand.board;
    let backwards = Pit::ALL[..=last.index()].iter().rev();
    let ripe =
        (backwards.map(|&pit| Hole::Far(pit))).take_while(|&pit| matches!(board[pit], 2 | 3));
    // A grand slam takes nothing.
    if ripe.clone().map(|pit| board[pit]).sum::<u8>() == board.far_row() {
        return ripe.for_each(|pit| hand.tell(Step::Spare(pit)));
    }
    for (place, pit) in ripe.enumerate() {
        if place > 0 {
            hand.tell(Step::Onward);
        }
        hand.capture(pit);
    }
}
