//! Kalah's move on packed rows, without a branch.

use rules::{CaptureRule, Ruleset};

use crate::search::{
    paths::{Path, paths},
    rows::{Board, Sown, pit_of},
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
        let facing = (far >> path.across) & 0xff;
        let captures = (last == 1) & ((facing != 0) | EMPTY);
        let (last, facing) = (u64::from(captures), facing * u64::from(captures));
        Sown {
            board: Board {
                near: near - (last << path.last),
                far: far - (facing << path.across),
            },
            gain: i32::from(path.stored) + (last + facing) as i32,
            again: path.again,
        }
    }
}

static PATHS: [[Path; 128]; 6] = paths(false);
