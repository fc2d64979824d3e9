//! Sowing on packed rows by one look-up, for games that sow into the mover's own store.

use super::rows::Row;

/// The shift to a byte of a row that is always zero.
pub const NOWHERE: u8 = 56;

/// What sowing a given number of stones from a given pit does, before any capture.
#[derive(Clone, Copy)]
pub struct Path {
    /// To add to the near row, wrapping: it also lifts the stones.
    pub near: Row,
    pub far: Row,
    pub stored: u8,
    pub again: bool,
    /// The shift to the last stone's pit, if that is in the near row.
    pub last: u8,
    /// The shift to the far pit that could be captured: the last stone's, or the one facing it.
    pub across: u8,
}

/// The paths by pit and count of stones. `leaves_one` says that the first of several stones goes
/// back into its own pit.
pub const fn paths(leaves_one: bool) -> [[Path; 128]; 6] {
    let mut paths = [[path(0, 0); 128]; 6];
    let mut index = 0;
    while index < 6 * 128 {
        let (pit, stones) = (index / 128, index % 128);
        paths[pit][stones] = path(pit, stones - (leaves_one && stones > 1) as usize);
        index += 1;
    }
    paths
}

const fn path(pit: usize, carried: usize) -> Path {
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
