//! Two rows of six pits, packed for speed. Each game that uses them has its own sowing.

use rules::Position;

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
    /// Still from the mover's side. If a row is empty, the mover gets what is left in `near`.
    pub board: Board,
    /// The stones that went to the mover's store.
    pub gain: i32,
    /// Whether the last stone fell into the store.
    pub again: bool,
}

impl Board {
    pub fn of(position: &Position) -> Board {
        let pack = |pits: &[u8]| pits.iter().rfold(0, |row, &pit| row << 8 | Row::from(pit));
        Board {
            near: pack(position.near()),
            far: pack(position.far()),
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

#[cfg(test)]
mod tests {
    use super::*;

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
