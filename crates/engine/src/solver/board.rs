//! The pits alone, packed for speed. The stores have no bearing on the rest of a game.

use rules::{CaptureRule, Position};

/// Six pits, a byte each, with pit 1 lowest.
pub type Row = u64;

/// One stone in each pit of a row.
pub const ONES: Row = 0x0101_0101_0101;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The mover's row.
    pub near: Row,
    pub far: Row,
}

/// The result of a sowing.
#[derive(Clone, Copy, Default)]
pub struct Sown {
    /// Still from the mover's side, and not swept.
    pub board: Board,
    /// The stones that went to the mover's store.
    pub gain: i32,
    /// Whether the last stone fell into the store.
    pub again: bool,
}

impl Board {
    pub fn of(position: &Position) -> Board {
        let counts = position.counts();
        let pack = |pits: &[u8]| pits.iter().rfold(0, |row, &pit| row << 8 | Row::from(pit));
        Board {
            near: pack(&counts[..6]),
            far: pack(&counts[7..13]),
        }
    }

    pub fn flipped(self) -> Board {
        Board {
            near: self.far,
            far: self.near,
        }
    }

    pub fn is_over(self) -> bool {
        self.near == 0 || self.far == 0
    }

    pub fn stones(self) -> i32 {
        stones_in(self.near + self.far)
    }

    /// The indices of the mover's non-empty pits, from the store backwards.
    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = usize> {
        let mut filled = (self.near + 0x7f * ONES) & (0x80 * ONES);
        std::iter::from_fn(move || {
            let bit = filled.checked_ilog2()?;
            filled ^= 1 << bit;
            Some(bit as usize / 8)
        })
    }

    /// Sows a non-empty pit.
    #[inline(always)]
    pub fn sow(self, pit: usize, rule: CaptureRule) -> Sown {
        match rule {
            CaptureRule::Avalanche => self.relay(pit),
            _ => self.sow_once(pit, rule),
        }
    }

    /// Kalah's move, without a branch.
    #[inline(always)]
    pub fn sow_once(self, pit: usize, rule: CaptureRule) -> Sown {
        let path = &PATHS[pit][pit_of(self.near, pit) & 127];
        let near = self.near.wrapping_add(path.near);
        let far = self.far + path.far;
        let last = (near >> path.last) & 0xff;
        let facing = (far >> path.facing) & 0xff;
        let captures = (last == 1) & ((facing != 0) | (rule == CaptureRule::Empty));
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

    /// Avalanche's move. The thirteen holes that are sown make one number, a byte each.
    #[inline(never)]
    pub fn relay(self, pit: usize) -> Sown {
        const RING: u128 = (u128::MAX / 255) >> 24;
        let (mut ring, mut hole) = (u128::from(self.near) | u128::from(self.far) << 56, pit);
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

    /// A 60-bit number that no other board has. There is none if a pit holds 32 stones or more.
    #[inline(always)]
    pub fn key(self) -> Option<u64> {
        // Five bits a pit. The near row leaves three bits of each byte free, and the far row's
        // other two bits a pit are folded into bits 48 to 59.
        let high = (self.far >> 3) & (0x03 * ONES);
        let high = (high | high >> 22) & 0x0f_0f0f;
        let high = (high | high >> 12) & 0x0fff;
        let key = self.near | (self.far & (0x07 * ONES)) << 5 | high << 48;
        ((self.near | self.far) & (0xe0 * ONES) == 0).then_some(key)
    }
}

impl Sown {
    /// The board as the next mover sees it.
    #[inline(always)]
    pub fn next(self) -> Board {
        std::hint::select_unpredictable(self.again, self.board, self.board.flipped())
    }
}

pub fn pit_of(row: Row, pit: usize) -> usize {
    (row >> (8 * pit)) as usize & 0xff
}

/// For each pit, the stones in it and in those before it.
pub fn running_sums(row: Row) -> Row {
    row.wrapping_mul(ONES)
}

pub fn stones_in(row: Row) -> i32 {
    pit_of(running_sums(row), 5) as i32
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::{prelude::*, test_runner::RngSeed};
    use rules::{Hole, Next, Pit};

    use super::*;

    /// Boards with many empty pits, and with piles that lap the board several times.
    fn positions() -> impl Strategy<Value = Position> {
        let pit = prop_oneof![4 => Just(0u8), 8 => 1..8u8, 3 => 8..28u8, 1 => 28..110u8];
        prop::array::uniform14(pit).prop_filter_map("too many stones", |counts| {
            Position::new(counts).ok().filter(|p| !p.is_over())
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5_000,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn sowing_equals_the_rules(position in positions(), rule in 0..3usize) {
            let rule = [CaptureRule::Standard, CaptureRule::Empty, CaptureRule::Avalanche][rule];
            let board = Board::of(&position);
            let legal = position.legal_pits().map(Pit::index);
            prop_assert_eq!(board.moves().collect::<HashSet<_>>(), legal.collect());
            for pit in position.legal_pits() {
                let expected = position.sow(pit, rule).unwrap();
                let sown = board.sow(pit.index(), rule);
                let mut gain = sown.gain;
                prop_assert_eq!(sown.board.is_over(), expected.next == Next::Over);
                if let Some(sweep) = expected.sweep {
                    prop_assert_eq!(stones_in(sown.board.near), i32::from(sweep.near));
                    prop_assert_eq!(stones_in(sown.board.far), i32::from(sweep.far));
                    gain += i32::from(sweep.near);
                } else {
                    prop_assert_eq!(sown.next(), Board::of(&expected.next_position()));
                    prop_assert_eq!(sown.again, expected.next == Next::Again);
                }
                let stored = expected.after[Hole::NearStore] - position[Hole::NearStore];
                prop_assert_eq!(gain, i32::from(stored));
            }
        }
    }

    /// The key is made of shifts and masks, so it is one-to-one if no two bits share a place.
    #[test]
    fn each_bit_of_each_pit_has_its_own_place_in_the_key() {
        let mut taken = 0;
        for (pit, bit) in (0..6).flat_map(|pit| (0..7).map(move |bit| (pit, bit))) {
            let near = 1 << (8 * pit + bit);
            for board in [Board { near, far: 0 }, Board { near: 0, far: near }] {
                assert_eq!(board.key().is_some(), bit < 5);
                let key = board.key().unwrap_or(0);
                assert_eq!(key & taken, 0);
                assert_eq!(key.count_ones(), u32::from(bit < 5));
                taken |= key;
            }
        }
        assert_eq!(taken, (1 << 60) - 1);
    }
}
