//! A network as the solver's guide and the games' evaluations run it, but in floating point, for training.

use rand::{RngExt, rngs::Xoshiro256PlusPlus as Rng};

pub struct Network<const WIDTH: usize> {
    rows: Vec<[f32; WIDTH]>,
    /// A weight is stored as an `i8` with this unit.
    unit: f32,
}

impl<const WIDTH: usize> Network<WIDTH> {
    /// Rows for large counts start at zero: most stay there, and compress well.
    pub fn new(inputs: usize, unit: i32, rng: &mut Rng) -> Self {
        let mut weight = |input| match input % 32 {
            0..8 => rng.random_range(-0.1..0.1),
            _ => 0.0,
        };
        Network {
            rows: (0..inputs)
                .map(|input| [input; WIDTH].map(&mut weight))
                .collect(),
            unit: unit as f32,
        }
    }

    fn sums(&self, inputs: &[usize]) -> [f32; WIDTH] {
        let mut sums = [0.0; WIDTH];
        for &input in inputs {
            for (sum, weight) in sums.iter_mut().zip(self.rows[input]) {
                *sum += weight;
            }
        }
        sums
    }

    pub fn output(&self, inputs: &[usize]) -> f32 {
        let sums = self.sums(inputs).map(|sum| sum.max(0.0));
        (0..WIDTH / 2)
            .map(|unit| sums[unit] - sums[WIDTH / 2 + unit])
            .sum()
    }

    /// One step of gradient descent on the Huber loss.
    pub fn learn(&mut self, inputs: &[usize], target: f32, rate: f32) {
        let step = rate * (target - self.output(inputs)).clamp(-2.5, 2.5);
        let sums = self.sums(inputs);
        let changes: [f32; WIDTH] = std::array::from_fn(|unit| {
            f32::from(sums[unit] > 0.0) * if unit < WIDTH / 2 { step } else { -step }
        });
        let limit = f32::from(i8::MAX) / self.unit;
        for &input in inputs {
            for (weight, change) in self.rows[input].iter_mut().zip(changes) {
                *weight = (*weight + change).clamp(-limit, limit);
            }
        }
    }

    pub fn stored(&self) -> Vec<u8> {
        let store = |weight: &f32| ((weight * self.unit).round() as i8).cast_unsigned();
        self.rows.as_flattened().iter().map(store).collect()
    }
}
