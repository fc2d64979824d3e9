//! Kalah's move on packed rows, without a branch.

use rules::{CaptureRule, Ruleset};

use crate::search::{
    rows::{Board, Row, Sown, pit_of},
    solver::{Config, Packing, Sow},
};

pub static STANDARD: Packing =
    Packing::of::<Kalah<false>>(Some("guide.bin"), Config::BROWSER.endgame_stones);
pub static EMPTY_CAPTURE: Packing = Packing::of::<Kalah<true>>(
    Some("guide-empty-capture.bin"),
    Config::BROWSER.endgame_stones,
);

/// The packing for Kalah's `rules`.
pub fn packing(rules: Ruleset) -> &'static Packing {
    if rules.is_usual() {
        &STANDARD
    } else {
        &EMPTY_CAPTURE
    }
}

struct Kalah<const EMPTY: bool>;

impl<const EMPTY: bool> Sow for Kalah<EMPTY> {
    const RULES: Ruleset = if EMPTY {
        CaptureRule::Empty
    } else {
        CaptureRule::Standard
    }
    .rules();

    #[inline(always)]
    fn sow(board: Board, pit: usize) -> Sown {
        let path = &PATHS[pit][pit_of(board.near, pit) & 127];
        let near = board.near.wrapping_add(path.near);
        let far = board.far + path.far;
        let last = (near >> path.last) & 0xff;
        let facing = (far >> path.facing) & 0xff;
        let captures = (last == 1) & ((facing != 0) | EMPTY);
        let (last, facing) = (u64::from(captures), facing * u64::from(captures));
        Sown {
            board: Board {
                near: near - (last << path.last),
                far: far - (facing << path.facing),
            },
            gain: i32::from(path.stored) + (last + facing) as i32,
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
    /// The shifts to the last stone's pit and to the one facing it. Unless the last stone falls
    /// into the near row, both lead to a byte that is always zero.
    last: u8,
    facing: u8,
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
    let (mut near, mut far, mut stored) = (((stones as Row) << (8 * pit)).wrapping_neg(), 0, 0);
    let mut stone = 1;
    while stone <= stones {
        match (pit + stone) % 13 {
            hole @ 0..6 => near = near.wrapping_add(1 << (8 * hole)),
            6 => stored += 1,
            hole => far += 1 << (8 * (hole - 7)),
        }
        stone += 1;
    }
    let hole = ((pit + stones) % 13) as u8;
    Path {
        near,
        far,
        stored,
        again: hole == 6,
        last: if hole < 6 { 8 * hole } else { 56 },
        facing: if hole < 6 { 8 * (5 - hole) } else { 56 },
    }
}
