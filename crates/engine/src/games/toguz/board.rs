//! The board as the search packs it. A seeded test holds its sowing equal to that of `rules`.

use rules::{Hole, Pit, Position};

pub const ROW: usize = 9;
const LAP: usize = 2 * ROW;

/// A byte for each pit, from pit 1 in the lowest. Wasm needs a call to multiply one, or to shift it
/// by a variable, so the sowing does neither.
type Row = u128;

const ONES: u64 = u64::MAX / 0xFF;

/// What the two rows gain when so many stones are dropped from the near pit 1 on.
static DROPPED: [[Row; 2]; LAP + ROW + 1] = {
    let (mut table, mut stones) = ([[0; 2]; LAP + ROW + 1], 0);
    while stones < LAP + ROW {
        table[stones + 1] = table[stones];
        table[stones + 1][stones / ROW % 2] += 1 << (8 * (stones % ROW));
        stones += 1;
    }
    table
};

/// Each pair has the mover's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    rows: [Row; 2],
    /// A full byte for each tuzdyk that lies in the row.
    closed: [Row; 2],
    stores: [u8; 2],
    /// A store of more than this ends the game.
    half: u8,
}

fn stones_in(row: Row) -> u8 {
    ((row as u64).wrapping_mul(ONES) >> 56) as u8 + (row >> 64) as u8
}

/// A row with only this pit's byte full.
fn byte_of(pit: usize) -> Row {
    let one = DROPPED[pit + 1][0] - DROPPED[pit][0];
    let full = |half: u64| Row::from(half * 0xFF);
    full(one as u64) | full((one >> 64) as u64) << 64
}

impl Board {
    pub fn of(position: &Position) -> Board {
        let pack = |byte: &dyn Fn(Hole) -> u8| {
            [Hole::Near, Hole::Far].map(|hole| {
                (Pit::ALL.iter()).rfold(0, |row, &pit| row << 8 | Row::from(byte(hole(pit))))
            })
        };
        Board {
            rows: pack(&|pit| position[pit]),
            closed: pack(&|pit| u8::MAX * u8::from(position.is_closed(pit))),
            stores: [position[Hole::NearStore], position[Hole::FarStore]],
            half: position.total() / 2,
        }
    }

    /// The same board in a game that goes on until a row runs out, whatever the stores hold.
    pub fn played_out(self) -> Board {
        Board {
            half: u8::MAX,
            ..self
        }
    }

    /// Each row's counts, with `u8::MAX` for a tuzdyk. Only the first [`ROW`] of each are pits.
    pub fn pits(&self) -> [[u8; 16]; 2] {
        [0, 1].map(|side| (self.rows[side] | self.closed[side]).to_le_bytes())
    }

    /// The indices of the mover's pits that hold stones.
    pub fn moves(&self) -> impl Iterator<Item = usize> + use<> {
        let counts = self.rows[0].to_le_bytes();
        (0..ROW).filter(move |&pit| counts[pit] > 0)
    }

    pub fn lead(&self) -> i32 {
        i32::from(self.stores[0]) - i32::from(self.stores[1])
    }

    /// The stones in each row.
    pub fn in_rows(&self) -> [i32; 2] {
        self.rows.map(|row| stones_in(row).into())
    }

    /// The mover's lead with the leftovers counted, if the game is over.
    pub fn result(&self) -> Option<i32> {
        (self.rows[0] == 0 || self.stores[0].max(self.stores[1]) > self.half).then(|| {
            let [near, far] = self.in_rows();
            self.lead() + near - far
        })
    }

    pub fn hash(&self) -> u64 {
        let stir = |hash: u64, word: u64| {
            let product = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (product ^ product >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
        };
        let [near, far] = self.pits().map(Row::from_le_bytes);
        let rest = (near >> 64 | far >> 64 << 8) as u64 | u64::from(self.stores[0]) << 16;
        stir(stir(stir(1, near as u64), far as u64), rest)
    }

    /// The board after the move of a pit that holds stones, as the opponent sees it.
    #[inline(always)]
    pub fn sow(&self, pit: usize) -> Board {
        let [mut near, mut far] = self.rows;
        let stones = usize::from(near.to_le_bytes()[pit]);
        near &= !byte_of(pit);
        let first = pit + usize::from(stones == 1);
        let (from, to) = (DROPPED[first], DROPPED[first + stones % LAP]);
        let laps = (stones / LAP) as u64;
        let laps = Row::from(laps * ONES) | Row::from(laps) << 64;
        near += to[0] - from[0] + laps;
        far += to[1] - from[1] + laps;

        let [near_closed, mut far_closed] = self.closed;
        let mut own = self.stores[0] + stones_in(far & far_closed);
        let theirs = self.stores[1] + stones_in(near & near_closed);
        (near, far) = (near & !near_closed, far & !far_closed);

        if let Some(last) = ((first + stones - 1) % LAP).checked_sub(ROW) {
            let (byte, count) = (byte_of(last), far.to_le_bytes()[last]);
            let claims = count == 3 && last < ROW - 1 && far_closed | near_closed & byte == 0;
            if claims {
                far_closed = byte;
            }
            if claims || count.is_multiple_of(2) {
                own += count;
                far &= !byte;
            }
        }
        Board {
            rows: [far, near],
            closed: [far_closed, near_closed],
            stores: [theirs, own],
            half: self.half,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IteratorRandom};
    use rules::{Game, Next, Setup, Variant};

    use super::*;

    /// The usual start, or a board with piles that lap it and with tuzdyks that no game reaches.
    fn start(random: &mut SmallRng) -> Position {
        let usual = Variant::Toguz.setup().start;
        let fields = usual
            .shape()
            .holes()
            .map(|_| match random.random_range(0..20) {
                0 => "x".into(),
                1 => random.random_range(0..90).to_string(),
                _ => random.random_range(0..7).to_string(),
            });
        let text = fields.collect::<Vec<_>>().join(",");
        usual.shape().read(&text).unwrap_or(usual)
    }

    #[test]
    fn each_packed_sowing_equals_the_rules() {
        let mut random = SmallRng::seed_from_u64(1);
        for _ in 0..1_500 {
            let mut game = Game::new(Setup {
                start: start(&mut random),
                ..Variant::Toguz.setup()
            });
            while let Some(chosen) = game.sowings().choose(&mut random) {
                let board = Board::of(&game.position());
                assert!((board.moves()).eq(game.sowings().map(|sowing| sowing.pit.index())));
                for sowing in game.sowings() {
                    let sown = board.sow(sowing.pit.index());
                    let is_over = sowing.next == Next::Over;
                    let lead = -i32::from(sowing.after.lead());
                    assert_eq!(sown.result(), is_over.then_some(lead));
                    assert!(is_over || sown == Board::of(&sowing.next_position()));
                }
                game.play(chosen.pit).unwrap();
            }
        }
    }
}
