//! Toguz Kumalak: an even pit of the opponent's is captured, and a pit of three becomes a tuzdyk.
//!
//! A tuzdyk is a closed pit. It belongs to the player in whose row it does not lie.

use crate::{Description, Halt, Hole, MoveError, Next, Pit, Position, Shape, Step, hand::Hand};

pub(super) static DESCRIPTION: Description = Description {
    name: "toguz",
    title: "Toguz Kumalak",
    stored: "toguz",
    batch: 2,
    shape: Shape::new(9, 162, true),
    stones: 9,
    stone_choices: &[],
    house_rules: &[],
    rival_rules: 0,
    ends_by_repetition: false,
    play,
    is_over: |board| board.has_majority() || board.near_row() == 0,
    heir: |_, pit| pit.store(),
    refill: None,
};

fn play(hand: &mut Hand<'_>, pit: Pit) -> Result<Next, MoveError> {
    let (shape, mut last) = (hand.board.shape(), Hole::Near(pit));
    let stones = hand.lift(last);
    for stone in 0..stones {
        // The first stone goes back, but a single stone just moves on.
        if stone > 0 || stones == 1 {
            last = shape.pit_after(last);
        }
        hand.drop_in(last);
        if hand.board.is_closed(last) {
            hand.drain(last, last.store().flipped());
        }
    }
    if let (Hole::Far(pit), stones @ 1..) = (last, hand.board[last]) {
        if stones.is_multiple_of(2) {
            hand.capture(last);
        } else if stones == 3 && may_claim(&hand.board, pit) {
            hand.capture(last);
            hand.close(last);
        }
    }
    if hand.board.has_majority() {
        hand.tell(Step::Halt(Halt::Majority));
    } else if hand.board.far_row() > 0 {
        return Ok(Next::Pass);
    }
    Ok(Next::Over)
}

/// Whether the near side may make this pit of the far row its tuzdyk.
fn may_claim(board: &Position, pit: Pit) -> bool {
    let mut pits = board.shape().pits();
    is_claimable(board, pit) && !pits.any(|pit| board.is_closed(Hole::Far(pit)))
}

/// Whether this pit of the far row is neither the last, nor has the number of the opponent's tuzdyk.
fn is_claimable(board: &Position, pit: Pit) -> bool {
    pit.number() < board.shape().row() && !board.is_closed(Hole::Near(pit))
}

/// Whether play could have led to the board's tuzdyks.
pub fn has_lawful_tuzdyks(board: &Position) -> bool {
    let shape = board.shape();
    [*board, board.flipped()].iter().all(|board| {
        let mut claimed = shape.pits().filter(|&pit| board.is_closed(Hole::Far(pit)));
        claimed.next().is_none_or(|pit| is_claimable(board, pit)) && claimed.next().is_none()
    })
}
