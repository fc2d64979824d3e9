//! Mangala, the Turkish game: the first stone stays behind, and an even pit of the opponent's is captured.

use crate::{Description, Hole, MoveError, Next, Pit, Position, Shape, hand::Hand};

pub(super) static DESCRIPTION: Description = Description {
    name: "mangala",
    title: "Mangala",
    stored: "mangala",
    batch: 1,
    shape: Shape::SIX,
    stones: 4,
    stone_choices: &[],
    house_rules: &[],
    rival_rules: 0,
    ends_by_repetition: false,
    play,
    is_over: Position::has_empty_row,
    // The player whose row is empty takes all that is left.
    heir: |_, pit| pit.store().flipped(),
    refill: None,
};

fn play(hand: &mut Hand<'_>, pit: Pit) -> Result<Next, MoveError> {
    let source = Hole::Near(pit);
    let mut stones = hand.lift(source);
    // A single stone just moves on.
    if stones > 1 {
        hand.drop_in(source);
        stones -= 1;
    }
    let last = hand.sow_after(source, stones);
    match last {
        Hole::Far(_) if hand.board[last].is_multiple_of(2) => hand.capture(last),
        Hole::Near(pit) if hand.board[last] == 1 => {
            let facing = Hole::Far(hand.board.shape().facing(pit));
            if hand.board[facing] > 0 {
                hand.capture(last);
                hand.capture(facing);
            }
        }
        _ => {}
    }
    Ok(hand.next_after(last))
}
