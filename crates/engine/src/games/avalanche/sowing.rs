//! Avalanche's move on packed rows.

use rules::{Ruleset, Variant};

use crate::search::{
    rows::{Board, ONES, Row, Sown},
    solver::{Packing, Sow},
};

/// A relay's end hangs on single stones, so no guide could order the moves. It also makes each board
/// of the endgame table slow to fill in.
pub static PACKING: Packing = Packing::of::<Relay>(None, 14);

pub struct Relay;

impl Sow for Relay {
    const RULES: Ruleset = Variant::Avalanche.rules();

    /// The thirteen holes that are sown make one number, a byte each.
    #[inline(never)]
    fn sow(board: Board, pit: usize) -> Sown {
        const RING: u128 = (u128::MAX / 255) >> 24;
        let (mut ring, mut hole) = (u128::from(board.near) | u128::from(board.far) << 56, pit);
        loop {
            let stones = (ring >> (8 * hole)) as u8;
            let (laps, rest) = (u128::from(stones / 13), usize::from(stones % 13));
            let run = RING >> (8 * (13 - rest));
            let turned = (run << (8 * (hole + 1)) | run >> (8 * (12 - hole))) & RING;
            ring = ring - (u128::from(stones) << (8 * hole)) + laps * RING + turned;
            hole = (hole + rest) % 13;
            if hole == 6 || (ring >> (8 * hole)) as u8 == 1 {
                return Sown {
                    board: Board {
                        near: ring as Row & (0xff * ONES),
                        far: (ring >> 56) as Row,
                    },
                    gain: i32::from((ring >> 48) as u8),
                    again: hole == 6,
                };
            }
        }
    }
}
