//! Avalanche: a last stone in a pit that held stones lifts that pit, and the sowing goes on.

use crate::{Description, Hole, MoveError, Next, Pit, Position, Shape, hand::Hand};

pub(super) static DESCRIPTION: Description = Description {
    name: "avalanche",
    title: "Avalanche",
    stored: "avalanche",
    batch: 0,
    shape: Shape::SIX,
    stones: 4,
    stone_choices: &[],
    house_rules: &[],
    rival_rules: 0,
    ends_by_repetition: false,
    play,
    is_over: Position::has_empty_row,
    heir: |_, pit| pit.store(),
    refill: None,
};

/// The relay ends, since each lap leaves a stone in the store.
fn play(hand: &mut Hand<'_>, pit: Pit) -> Result<Next, MoveError> {
    let mut last = hand.sow(Hole::Near(pit));
    while last != Hole::NearStore && hand.board[last] > 1 {
        last = hand.sow(last);
    }
    Ok(hand.next_after(last))
}

/// The random start for this seed: 48 stones, one to five in each pit.
pub fn scattered(seed: u32) -> Position {
    let (mut board, mut state) = (Position::STANDARD, u64::from(seed));
    let mut any_pit = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        let place = (state >> 33) as usize % 12;
        [Hole::Near, Hole::Far][place / 6](Pit::ALL[place % 6])
    };
    // Enough moves of one stone to make every such board about as likely.
    for _ in 0..200 {
        let (from, to) = (any_pit(), any_pit());
        if board[from] > 1 && board[to] < 5 {
            *board.count_mut(from) -= 1;
            *board.count_mut(to) += 1;
        }
    }
    board
}

/// Whether this is an uneven board that [`scattered`] could give.
pub fn is_scattered(board: &Position) -> bool {
    let mut pits = board.near().iter().chain(board.far());
    pits.all(|count| (1..=5).contains(count))
        && (board.in_play(), board.total()) == (48, 48)
        && *board != Position::STANDARD
}
