//! Avalanche: a last stone in a pit that held stones lifts that pit, and the sowing goes on.

use crate::{Hole, Next, Pit, Position, Step, hand::Hand};

/// The relay ends, since each lap leaves a stone in the store.
pub fn play(hand: &mut Hand<impl FnMut(Step)>, pit: Pit) -> Next {
    let mut last = hand.sow(Hole::Near(pit));
    while last != Hole::NearStore && hand.board[last] > 1 {
        last = hand.sow(last);
    }
    hand.next_after(last)
}

impl Position {
    /// Avalanche's random start for this seed: 48 stones, one to five in each pit.
    pub fn scattered(seed: u32) -> Position {
        let (mut board, mut state) = (Position::STANDARD, u64::from(seed));
        let mut any_pit = || {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            let pit = (state >> 33) as usize % 12;
            pit + pit / 6
        };
        // Enough moves of one stone to make every such board about as likely.
        for _ in 0..200 {
            let (from, to) = (any_pit(), any_pit());
            if board.0[from] > 1 && board.0[to] < 5 {
                board.0[from] -= 1;
                board.0[to] += 1;
            }
        }
        board
    }
}
