//! Two small neural networks that order the search's moves. They affect its speed, never its answers.
//!
//! One estimates a board's take. The other estimates how many nodes a proof about it will need.
//! Each adds up one row of weights per input, drops the negative sums, and subtracts the second
//! half of what is left from the first. `train.rs` finds the weights.

use std::hint::select_unpredictable;

use crate::search::rows::{Board, Sown, pit_of};

/// Estimates are fixed-point numbers with this unit.
pub const ONE: i32 = 256;
/// A weight is stored as an `i8` with this unit.
pub const STORED_ONE: i32 = 32;

pub const TAKE_WIDTH: usize = 32;
pub const COST_WIDTH: usize = 16;
/// One input for each count, modulo 32, of each pit.
pub const TAKE_INPUTS: usize = 12 * 32;
/// Those and three more numbers, once for each side that the prover can be on.
pub const COST_INPUTS: usize = 2 * 15 * 32;

/// The weights, if the file has as many as the networks.
pub fn read(file: &[u8]) -> Option<Vec<u8>> {
    (file.len() == TAKE_INPUTS * TAKE_WIDTH + COST_INPUTS * COST_WIDTH).then(|| file.to_vec())
}

/// The claim that one player, the prover, takes at least `need` of a board's stones.
#[derive(Clone, Copy)]
pub struct Claim {
    pub board: Board,
    pub stones: i32,
    pub prover_moves: bool,
    pub need: i32,
    /// By how much the prover is expected to pass `need` less a half.
    pub margin: i32,
}

impl Claim {
    /// `covered` is the reach of the endgame table, where proofs end.
    #[inline(always)]
    pub fn inputs(&self, covered: i32) -> [usize; 15] {
        let pits = pit_inputs(self.board);
        let numbers = [
            self.need.min(19),
            (self.margin + 3 * ONE) / (ONE / 2),
            (self.stones - covered).min(19),
        ];
        let side = usize::from(self.prover_moves) * COST_INPUTS / 2;
        std::array::from_fn(|index| match index {
            0..12 => side + pits[index],
            _ => side + 32 * index + numbers[index - 12].clamp(0, 31) as usize,
        })
    }

    /// The part of the cost that the network need not learn.
    pub fn base_cost(&self) -> i32 {
        (self.stones - 16) * (ONE / 3)
    }
}

#[inline(always)]
pub fn pit_inputs(board: Board) -> [usize; 12] {
    std::array::from_fn(|index| {
        let row = if index < 6 { board.near } else { board.far };
        32 * index + pit_of(row, index % 6) % 32
    })
}

/// The weights, four to a word, so that plain 64-bit additions serve as vector ones.
pub struct Guide {
    take: Box<[Words<{ TAKE_WIDTH / 4 }>; TAKE_INPUTS]>,
    cost: Box<[Words<{ COST_WIDTH / 4 }>; COST_INPUTS]>,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Words<const N: usize>([u64; N]);

/// A one in each 16-bit lane of a word.
const LANES: u64 = 0x0001_0001_0001_0001;

impl Guide {
    /// Unpacks the take network's rows and then the cost network's. Missing weights are zero.
    pub fn new(weights: &[u8]) -> Guide {
        let mut words = weights.chunks(4).map(|lanes| {
            let widen = |weight: u8| i64::from(weight.cast_signed()) * i64::from(ONE / STORED_ONE);
            let word = lanes.iter().rfold(0, |word, &w| (word << 16) + widen(w));
            word.cast_unsigned()
        });
        Guide {
            take: rows(&mut words),
            cost: rows(&mut words),
        }
    }

    /// The expected take of a board with this many stones.
    #[inline(always)]
    pub fn take(&self, board: Board, stones: i32) -> i32 {
        stones * (ONE / 2) + output(&self.take[..], pit_inputs(board))
    }

    /// The expected take of a move from a board with this many stones. It must not end the game.
    #[inline(always)]
    pub fn take_after(&self, sown: Sown, stones: i32) -> i32 {
        let next = self.take(sown.next(), stones - sown.gain);
        select_unpredictable(sown.again, sown.gain * ONE + next, stones * ONE - next)
    }

    /// The expected binary logarithm of the nodes that it takes to prove a true claim.
    #[inline(always)]
    pub fn cost(&self, claim: &Claim, covered: i32) -> i32 {
        claim.base_cost() + output(&self.cost[..], claim.inputs(covered))
    }
}

fn rows<const N: usize, const ROWS: usize>(
    words: &mut impl Iterator<Item = u64>,
) -> Box<[Words<N>; ROWS]> {
    let mut rows = Box::new([Words([0; N]); ROWS]);
    for (place, word) in rows.iter_mut().flat_map(|row| &mut row.0).zip(words) {
        *place = word;
    }
    rows
}

#[inline(always)]
fn output<const N: usize, const INPUTS: usize>(rows: &[Words<N>], inputs: [usize; INPUTS]) -> i32 {
    // Each lane starts at 2^15, so its top bit ends up set unless its sum is negative.
    let mut sums = [LANES << 15; N];
    for input in inputs {
        for (sum, word) in sums.iter_mut().zip(rows[input].0) {
            *sum = sum.wrapping_add(word);
        }
    }
    let rectified = sums.map(|sum| {
        let tops = sum & (LANES << 15);
        sum & (tops - (tops >> 15))
    });
    let total = (0..N / 2).fold(0u64, |total, word| {
        total.wrapping_add(rectified[word].wrapping_sub(rectified[N / 2 + word]))
    });
    i32::from((total.wrapping_mul(LANES) >> 48) as i16)
}
