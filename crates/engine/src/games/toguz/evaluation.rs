//! A small neural network that estimates the mover's final lead, were the game played until a row
//! runs out. It has a row of weights for each count in each pit. `train.rs` finds them.

use super::board::{Board, ROW};
use crate::search::files::DataFile;

/// Scores are fixed-point numbers with this unit.
pub const ONE: i32 = 32;
pub const WIDTH: usize = 64;
/// A pit has an input for a tuzdyk, and one for each count. The largest counts share the last.
const PIT_INPUTS: usize = 64;
pub const INPUTS: usize = 2 * ROW * PIT_INPUTS;

pub static FILE: DataFile<Evaluation> = DataFile {
    name: "toguz.bin",
    read: Evaluation::read,
};

pub struct Evaluation(Box<[[i16; WIDTH]; INPUTS]>);

pub fn inputs(board: &Board) -> [usize; 2 * ROW] {
    let pits = board.pits();
    std::array::from_fn(|pit| {
        let count = pits[pit / ROW][pit % ROW].wrapping_add(1);
        pit * PIT_INPUTS + usize::from(count).min(PIT_INPUTS - 1)
    })
}

/// What the network's output is added to: the stores, and half of each stone in a player's row.
pub fn material(board: &Board) -> i32 {
    let [near, far] = board.in_rows();
    board.lead() * ONE + (near - far) * (ONE / 2)
}

impl Evaluation {
    pub fn read(file: &[u8]) -> Option<Evaluation> {
        let mut rows = vec![[0; WIDTH]; INPUTS];
        for (weight, byte) in rows.as_flattened_mut().iter_mut().zip(file) {
            *weight = byte.cast_signed().into();
        }
        let rows = rows.into_boxed_slice().try_into().ok()?;
        (file.len() == INPUTS * WIDTH).then_some(Evaluation(rows))
    }

    #[inline(never)]
    pub fn score(&self, board: &Board) -> i32 {
        let mut sums = [0i16; WIDTH];
        for row in inputs(board).map(|input| &self.0[input]) {
            sums = std::array::from_fn(|unit| sums[unit].wrapping_add(row[unit]));
        }
        let (good, bad) = sums.split_at(WIDTH / 2);
        let output = (good.iter().zip(bad)).fold(0i16, |output, (&good, &bad)| {
            output.wrapping_add(good.max(0).wrapping_sub(bad.max(0)))
        });
        let ([near, far], lead) = (board.in_rows(), board.lead());
        (material(board) + i32::from(output))
            .min((lead + near + far) * ONE)
            .max((lead - near - far) * ONE)
    }
}
