//! The transposition table: proven bounds on the takes of boards that were searched.
//!
//! Threads share it without locks. An entry is one word that names its own board, so a race can
//! lose an entry or repeat it, but never falsify one.

use std::{
    hint::select_unpredictable,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use prefetch_index::prefetch_index;

use crate::search::rows::Board;

/// With this many buckets, the hashes that share one differ in their low [`TAG_BITS`] bits.
const MIN_BUCKETS: usize = 1 << 17;
const TAG_BITS: u32 = 44;
/// Below its tag, an entry holds the logarithm of its search's size (6 bits), the lower bound
/// (7 bits) and 127 minus the upper bound (7 bits). So an entry of zero claims nothing.
const DATA_BITS: u32 = 64 - TAG_BITS;

/// Where a board belongs in the table.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    bucket: usize,
    tag: u64,
}

pub struct Transpositions {
    /// The first entry of each keeps the larger search, and the second the latest.
    buckets: Vec<[AtomicU64; 2]>,
}

impl Transpositions {
    pub fn new(bytes: usize) -> Transpositions {
        let buckets = (bytes / 16).clamp(MIN_BUCKETS, u32::MAX as usize);
        Transpositions {
            buckets: bytemuck::zeroed_vec(buckets),
        }
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.buckets);
    }

    /// No two boards share a slot: multiplying by an odd number permutes the 60-bit keys, and
    /// bucket and tag together fix the product.
    #[inline(always)]
    pub fn slot(&self, board: Board) -> Option<Slot> {
        let hash = board.key()?.wrapping_mul(0x9e37_79b9_7f4a_7c15 << 4);
        Some(Slot {
            bucket: (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize,
            tag: hash << (DATA_BITS - 4),
        })
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        prefetch_index(&self.buckets, slot.bucket);
    }

    #[inline(always)]
    pub fn bucket(&self, slot: Slot) -> [u64; 2] {
        let [first, second] = &self.buckets[slot.bucket];
        [first.load(Relaxed), second.load(Relaxed)]
    }

    /// Adds bounds that a search of `nodes` nodes proved.
    #[inline(always)]
    pub fn put(&self, slot: Slot, lower: i32, upper: i32, nodes: u64) {
        let (bucket, held) = (&self.buckets[slot.bucket], self.bucket(slot));
        let (old, first) = (slot.find(held), held[0]);
        let size = |entry: u64| entry & (63 << 14);
        let entry = slot.tag
            | size(old).max(u64::from((nodes | 1).ilog2()) << 14)
            | (old & (127 << 7)).max((lower as u64) << 7)
            | (old & 127).max(127 - upper as u64);
        if slot.holds(first) {
            bucket[0].store(entry, Relaxed);
        } else if size(entry) >= size(first) {
            bucket[0].store(entry, Relaxed);
            bucket[1].store(first, Relaxed);
        } else {
            bucket[1].store(entry, Relaxed);
        }
    }
}

impl Slot {
    /// The slot of the empty board, which is never stored. It serves for boards without a key.
    pub const NONE: Slot = Slot { bucket: 0, tag: 0 };

    /// The least and the most that the board's take can be; 0 and 127 if it is unknown.
    #[inline(always)]
    pub fn bounds(self, bucket: [u64; 2]) -> (i32, i32) {
        let data = self.find(bucket) as i32;
        ((data >> 7) & 127, !data & 127)
    }

    #[inline(always)]
    fn holds(self, entry: u64) -> bool {
        (entry ^ self.tag) >> DATA_BITS == 0
    }

    /// The board's entry, or zero.
    #[inline(always)]
    fn find(self, bucket: [u64; 2]) -> u64 {
        let second = select_unpredictable(self.holds(bucket[1]), bucket[1], 0);
        select_unpredictable(self.holds(bucket[0]), bucket[0], second)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The table is filled many times over, so a false match would show up as wrong bounds.
    #[test]
    fn a_board_gets_its_own_bounds_or_none() {
        let table = Transpositions::new(0);
        let boards = (1..1_000_000u64).map(|index| {
            let bits = index.wrapping_mul(0x2545_f491_4f6c_dd1d);
            let board = Board {
                near: bits & 0x1f1f_1f1f_1f1f,
                far: bits.rotate_left(21) & 0x1f1f_1f1f_1f1f,
            };
            (board, (1 + index as i32 % 60, 120 - index as i32 % 59))
        });
        for (board, (lower, upper)) in boards.clone() {
            let slot = table.slot(board).unwrap();
            table.put(slot, lower, 127, board.near % 100);
            table.put(slot, 0, upper, 1);
            assert_eq!(slot.bounds(table.bucket(slot)), (lower, upper));
        }
        let mut kept = 0;
        for (board, bounds) in boards {
            let slot = table.slot(board).unwrap();
            let found = slot.bounds(table.bucket(slot));
            assert!(found == bounds || found == (0, 127));
            kept += usize::from(found == bounds);
        }
        assert!(kept > MIN_BUCKETS);
    }

    /// Hashes with the same tag lie a multiple of this apart, so a bucket must span less.
    #[test]
    fn a_bucket_never_holds_two_hashes_with_one_tag() {
        let tag_period = 1u128 << (TAG_BITS + 4);
        let bucket_span = (1 << 64) / MIN_BUCKETS as u128 + (1 << 32);
        assert!(bucket_span <= tag_period);
    }
}
