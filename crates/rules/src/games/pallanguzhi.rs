//! Pallanguzhi, the game of Tamil homes: sowing goes on from the next pit, a pit of four is taken at
//! once, and a match has rounds.

use crate::{Description, Halt, Hole, MoveError, Next, Pit, Position, Shape, Step, hand::Hand};

/// The places of the house rules in the description.
pub const PASU_TO_SOWER: usize = 0;
pub const NO_PASU: usize = 1;
pub const FACING_CAPTURE: usize = 2;

/// A pit that is sown up to this many seeds is a pasu.
pub const PASU: u8 = 4;
/// A relay of more lifts counts as endless. It bounds the work that a made-up board can cause.
pub const MOST_LIFTS: u32 = 1_000;

pub(super) static DESCRIPTION: Description = Description {
    name: "pallanguzhi",
    title: "Pallanguzhi",
    stored: "pallanguzhi",
    batch: 2,
    shape: Shape::new(7, 126, true),
    stones: 6,
    stone_choices: &[5, 6],
    house_rules: &["sower", "nopasu", "facing"],
    rival_rules: 1 << PASU_TO_SOWER | 1 << NO_PASU,
    ends_by_repetition: true,
    play,
    is_over: |board| board.near_row() == 0,
    heir: |_, pit| pit.store(),
    refill: Some(refill),
};

fn play(hand: &mut Hand<'_>, pit: Pit) -> Result<Next, MoveError> {
    let halt = match relay(hand, Hole::Near(pit)) {
        None => Halt::Endless,
        Some(empty) => {
            capture_beyond(hand, empty);
            if hand.board.far_row() == 0 {
                return Ok(Next::Over);
            } else if !(hand.has_stood)(&hand.board.flipped()) {
                return Ok(Next::Pass);
            }
            Halt::Repetition
        }
    };
    hand.tell(Step::Halt(halt));
    Ok(Next::Over)
}

/// Lifts and sows until the next pit is empty, and returns that pit. An endless relay has none.
fn relay(hand: &mut Hand<'_>, mut pit: Hole) -> Option<Hole> {
    // A lift without a pasu can be undone in only one way, so a circle leads back to where it began.
    let mut origin = (hand.board, pit);
    for _ in 0..MOST_LIFTS {
        for _ in 0..hand.lift(pit) {
            pit = open_after(&hand.board, pit);
            hand.drop_in(pit);
            if hand.board[pit] == PASU && !hand.has_rule(NO_PASU) {
                let to_sower = hand.has_rule(PASU_TO_SOWER);
                hand.reap(
                    pit,
                    if to_sower {
                        Hole::NearStore
                    } else {
                        pit.store()
                    },
                );
            }
        }
        pit = open_after(&hand.board, pit);
        if hand.board[pit] == 0 {
            return Some(pit);
        } else if (hand.board, pit) == origin {
            return None;
        } else if hand.board.in_play() < origin.0.in_play() {
            origin = (hand.board, pit);
        }
    }
    None
}

fn capture_beyond(hand: &mut Hand<'_>, empty: Hole) {
    hand.tell(Step::Wipe(empty));
    let (shape, beyond) = (hand.board.shape(), open_after(&hand.board, empty));
    let facing = match beyond {
        Hole::Near(pit) => Hole::Far(shape.facing(pit)),
        Hole::Far(pit) => Hole::Near(shape.facing(pit)),
        store => store,
    };
    let facing = hand.has_rule(FACING_CAPTURE).then_some(facing);
    for pit in [beyond].into_iter().chain(facing) {
        if hand.board[pit] > 0 {
            hand.capture(pit);
        }
    }
}

/// The next pit that is in play. The board must have one.
fn open_after(board: &Position, mut pit: Hole) -> Hole {
    loop {
        pit = board.shape().pit_after(pit);
        if !board.is_closed(pit) {
            return pit;
        }
    }
}

/// Each player fills their pits from pit 1 on, as the first round's were filled. The rest close.
fn refill(swept: &Position) -> Option<Position> {
    let shape = swept.shape();
    let seeds = (swept.total() / (2 * shape.row())).max(1);
    let mut board = shape.empty();
    for (store, row) in [
        (Hole::NearStore, Hole::Near as fn(Pit) -> Hole),
        (Hole::FarStore, Hole::Far),
    ] {
        let filled = (swept[store] / seeds).min(shape.row());
        if filled == 0 {
            return None;
        }
        for pit in shape.pits() {
            match pit.number() <= filled {
                true => *board.count_mut(row(pit)) = seeds,
                false => board.close(row(pit)),
            }
        }
        *board.count_mut(store) = swept[store] - filled * seeds;
    }
    Some(board)
}
