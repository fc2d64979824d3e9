//! A selective look ahead on the guide, which orders the moves of a costly node. It proves nothing.

use super::guide::{Guide, ONE};
use crate::search::rows::{Board, Sown, stones_in};

pub struct Foresight<'a, Sow> {
    pub guide: &'a Guide,
    pub sow: &'a Sow,
}

impl<Sow: Fn(Board, usize) -> Sown> Foresight<'_, Sow> {
    /// What a move from a board with this many stones takes, in the guide's unit, as seen `depth`
    /// sowings ahead and at least two. Outside `low` to `high` it is only a bound.
    pub fn take(&self, sown: Sown, stones: i32, depth: i32, low: i32, high: i32) -> i32 {
        if sown.board.is_over() {
            return self.glance(sown, stones);
        }
        let (gain, all, left) = (sown.gain * ONE, stones * ONE, stones - sown.gain);
        let (low, high) = match sown.again {
            true => (low - gain, high - gain),
            false => (all - high, all - low),
        };
        // Each reply's glance times eight, plus its pit.
        let (next, mut queue, mut replies) = (sown.next(), [i32::MIN; 6], [Sown::default(); 6]);
        for pit in next.moves() {
            replies[pit] = (self.sow)(next, pit);
            queue[pit] = self.glance(replies[pit], left) * 8 + pit as i32;
        }
        let mut best = i32::MIN;
        while best < high {
            let first = queue.into_iter().fold(i32::MIN, i32::max);
            let (glance, pit) = (first >> 3, first as usize % 8);
            // A glance that is well outside the window is believed.
            if depth <= 2 || glance < low.max(best) - ONE || glance >= high + 3 * ONE / 2 {
                best = best.max(glance);
                break;
            }
            queue[pit] = i32::MIN;
            best = best.max(self.take(replies[pit], left, depth - 1, low.max(best), high));
        }
        if sown.again { gain + best } else { all - best }
    }

    #[inline(always)]
    fn glance(&self, sown: Sown, stones: i32) -> i32 {
        match sown.board.is_over() {
            true => (sown.gain + stones_in(sown.board.near)) * ONE,
            false => self.guide.take_after(sown, stones),
        }
    }
}
