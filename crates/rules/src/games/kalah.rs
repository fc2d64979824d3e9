//! Kalah: a last stone in the store earns a free turn, and one in an empty pit captures.

use crate::{Description, Hole, MoveError, Next, Pit, Position, Shape, hand::Hand};

pub(super) static DESCRIPTION: Description = Description {
    name: "kalah",
    title: "Kalah",
    stored: "standard",
    batch: 0,
    shape: Shape::SIX,
    stones: 4,
    stone_choices: &[3, 4, 5, 6],
    house_rules: &["empty"],
    rival_rules: 0,
    ends_by_repetition: false,
    play,
    is_over: Position::has_empty_row,
    heir: |_, pit| pit.store(),
    refill: None,
};

/// What a last stone does in an empty pit of the mover's row. As a number, it is the set of Kalah's
/// house rules that are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureRule {
    /// It captures, unless the facing pit is empty too.
    Standard,
    /// It goes to the mover's store even then.
    Empty,
}

fn play(hand: &mut Hand<'_>, pit: Pit) -> Result<Next, MoveError> {
    let last = hand.sow(Hole::Near(pit));
    if let Hole::Near(pit) = last {
        let facing = Hole::Far(hand.board.shape().facing(pit));
        let takes_alone = hand.house_rules == CaptureRule::Empty as u8;
        if hand.board[last] == 1 && (hand.board[facing] > 0 || takes_alone) {
            hand.capture(last);
            hand.capture(facing);
        }
    }
    Ok(hand.next_after(last))
}
