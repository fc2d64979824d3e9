//! Mangala's move on packed rows, without a branch.

use std::hint::select_unpredictable;

use rules::{Ruleset, Variant};

use crate::search::{
    rows::{Board, Row, Sown, pit_of},
    solver::{Packing, Sow},
};

/// Past 14 stones too many takes would not fit an entry of the endgame table, since the leftovers
/// change sides.
pub static PACKING: Packing = Packing::of::<Mangala>(Some("guide-mangala.bin"), 14);

/// The shift to a byte of a row that is always zero.
const NOWHERE: u8 = 56;

struct Mangala;

impl Sow for Mangala {
    const RULES: Ruleset = Variant::Mangala.rules();

    #[inline(always)]
    fn sow(board: Board, pit: usize) -> Sown {
        let path = &PATHS[pit][pit_of(board.near, pit) & 127];
        let (near, far) = (board.near.wrapping_add(path.near), board.far + path.far);
        let (last, across) = ((near >> path.last) & 0xff, (far >> path.across) & 0xff);
        let faces_stones = (last == 1) & (across != 0);
        let is_even = (path.last == NOWHERE) & (across % 2 == 0);
        let (last, across) = (
            u64::from(faces_stones),
            across * u64::from(faces_stones | is_even),
        );
        let board = Board {
            near: near - (last << path.last),
            far: far - (across << path.across),
        };
        Sown {
            // At the end each player gets the other's row.
            board: select_unpredictable(board.is_over(), board.flipped(), board),
            gain: i32::from(path.stored) + (last + across) as i32,
            again: path.again,
        }
    }
}

/// What sowing a given number of stones from a given pit does, before any capture.
#[derive(Clone, Copy)]
struct Path {
    /// To add to the near row, wrapping: it also lifts the stones.
    near: Row,
    far: Row,
    stored: u8,
    again: bool,
    /// The shift to the last stone's pit, if that is in the near row.
    last: u8,
    /// The shift to the far pit that could be captured: the last stone's, or the one facing it.
    across: u8,
}

static PATHS: [[Path; 128]; 6] = {
    let mut paths = [[path(0, 0); 128]; 6];
    let mut index = 0;
    while index < 6 * 128 {
        paths[index / 128][index % 128] = path(index / 128, index % 128);
        index += 1;
    }
    paths
};

const fn path(pit: usize, stones: usize) -> Path {
    let carried = if stones > 1 { stones - 1 } else { stones };
    let (mut near, mut far, mut stored) = (((carried as Row) << (8 * pit)).wrapping_neg(), 0, 0);
    let mut stone = 1;
    while stone <= carried {
        match (pit + stone) % 13 {
            hole @ 0..6 => near = near.wrapping_add(1 << (8 * hole)),
            6 => stored += 1,
            hole => far += 1 << (8 * (hole - 7)),
        }
        stone += 1;
    }
    let hole = ((pit + carried) % 13) as u8;
    let (last, across) = match hole {
        0..6 => (8 * hole, 8 * (5 - hole)),
        6 => (NOWHERE, NOWHERE),
        _ => (NOWHERE, 8 * (hole - 7)),
    };
    Path {
        near,
        far,
        stored,
        again: hole == 6,
        last,
        across,
    }
}
