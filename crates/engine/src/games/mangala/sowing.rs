//! Mangala's move on packed rows, without a branch.

use std::hint::select_unpredictable;

use rules::{Ruleset, Variant};

use crate::search::{
    paths::{NOWHERE, Path, paths},
    rows::{Board, Sown, pit_of},
    solver::{Packing, Sow},
};

/// Past 14 stones too many takes would not fit an entry of the endgame table, since the leftovers
/// change sides.
pub static PACKING: Packing = Packing::of::<Mangala>(Some("guide-mangala.bin"), 14);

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

static PATHS: [[Path; 128]; 6] = paths(true);
