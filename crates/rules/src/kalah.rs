//! Kalah: a last stone in the store earns a free turn, and one in an empty pit captures.

use crate::{Capture, CaptureRule, Hole, Next, Pit, Step, hand::Hand};

pub fn play(
    hand: &mut Hand<impl FnMut(Step)>,
    pit: Pit,
    rule: CaptureRule,
) -> (Option<Capture>, Next) {
    let last = hand.sow(Hole::Near(pit));
    let mut capture = None;
    if let Hole::Near(pit) = last {
        let facing = Hole::Far(pit.facing());
        if hand.board[last] == 1 && (hand.board[facing] > 0 || rule == CaptureRule::Empty) {
            let stones = hand.capture(last) + hand.capture(facing);
            capture = Some(Capture { pit, stones });
        }
    }
    (capture, hand.next_after(last))
}
