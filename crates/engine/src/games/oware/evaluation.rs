//! A small neural network that estimates by how much the mover will gain on the opponent from here.
//!
//! It adds up a row of weights for each pit's count, drops the negative sums, and subtracts the
//! second half of what is left from the first. `train.rs` finds the weights.

use crate::search::{files::DataFile, rows::Board, solver::guide::pit_inputs};

/// Scores are fixed-point numbers with this unit.
pub const ONE: i32 = 64;
pub const WIDTH: usize = 64;
pub const INPUTS: usize = 12 * 32;

pub static FILE: DataFile<Evaluation> = DataFile {
    name: "oware.bin",
    read: |file| (file.len() == INPUTS * WIDTH).then(|| Evaluation::new(file)),
};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Weights([i16; WIDTH]);

pub struct Evaluation(Box<[Weights; INPUTS]>);

impl Evaluation {
    /// Missing weights are zero, and with none the search just counts stones.
    pub fn new(weights: &[u8]) -> Evaluation {
        let mut rows = Box::new([Weights([0; WIDTH]); INPUTS]);
        for (place, weight) in rows.iter_mut().flat_map(|row| &mut row.0).zip(weights) {
            *place = weight.cast_signed().into();
        }
        Evaluation(rows)
    }

    /// Long enough that a second copy would cost more bytes than the call costs time.
    #[inline(never)]
    pub fn gain(&self, pits: Board) -> i32 {
        let mut sums = [0i16; WIDTH];
        for input in pit_inputs(pits) {
            for (sum, weight) in sums.iter_mut().zip(&self.0[input].0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        let pair = |unit: usize| {
            sums[unit]
                .max(0)
                .wrapping_sub(sums[WIDTH / 2 + unit].max(0))
        };
        let most = pits.stones() * ONE;
        i32::from((0..WIDTH / 2).map(pair).fold(0, i16::wrapping_add)).clamp(-most, most)
    }
}
