//! The board packed for speed, as the solver packs it, with the stores.

use rules::{Game, Hole, Position};

use crate::search::rows::{self as pits, ONES, Row, pit_of, stones_in};

const TOPS: Row = 0x80 * ONES;

/// From the side of the player to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub pits: pits::Board,
    /// The mover's, then the opponent's.
    pub stores: [u8; 2],
}

/// What sowing a number of stones from a pit does, before any capture.
#[derive(Clone, Copy)]
struct Path {
    /// To add to the near row, wrapping: it also lifts the stones.
    near: Row,
    far: Row,
    /// The top bits of the far pits up to the last stone's. None if it falls in the near row.
    reach: Row,
}

impl Board {
    pub fn of(position: &Position) -> Board {
        Board {
            pits: pits::Board::of(position),
            stores: [position[Hole::NearStore], position[Hole::FarStore]],
        }
    }

    /// The boards that can come again, oldest first. The game's own position is not among them.
    pub fn history(game: &Game) -> Vec<pits::Board> {
        game.since_capture()
            .iter()
            .map(|ply| pits::Board::of(&ply.before))
            .collect()
    }

    pub fn lead(self) -> i32 {
        i32::from(self.stores[0]) - i32::from(self.stores[1])
    }

    /// The mover's final lead if the game ends here.
    pub fn swept_lead(self) -> i32 {
        self.lead() + stones_in(self.pits.near) - stones_in(self.pits.far)
    }

    /// The top bit of each pit that may be sown. There is none if the game is over by the board alone.
    #[inline(always)]
    pub fn legal(self) -> Row {
        // With no stones across, pit 1 needs six to reach them, and pit 6 one.
        let lift = if self.pits.far == 0 {
            0x7f7e_7d7c_7b7a
        } else {
            0x7f * ONES
        };
        let has_majority = self.lead().abs() > self.pits.stones();
        if has_majority {
            0
        } else {
            (self.pits.near + lift) & TOPS
        }
    }

    /// The indices of the pits that may be sown, from the last backwards.
    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = usize> {
        let mut legal = self.legal();
        std::iter::from_fn(move || {
            let bit = legal.checked_ilog2()?;
            legal ^= 1 << bit;
            Some(bit as usize / 8)
        })
    }

    /// The board that the opponent faces after a legal move.
    #[inline(always)]
    pub fn sow(self, pit: usize) -> Board {
        let path = &PATHS[pit][pit_of(self.pits.near, pit) & 127];
        let (near, far) = (
            self.pits.near.wrapping_add(path.near),
            self.pits.far + path.far,
        );
        // A pit holds two or three if it is a one once halved.
        let unripe = ((((far >> 1) & (0x7f * ONES)) ^ ONES) + 0x7f * ONES) & path.reach;
        let from = u64::BITS - unripe.leading_zeros();
        let taken = (((path.reach >> 7) * 0xff) >> from << from) & far;
        let taken = if taken == far { 0 } else { taken };
        Board {
            pits: pits::Board {
                near: far - taken,
                far: near,
            },
            stores: [self.stores[1], self.stores[0] + stones_in(taken) as u8],
        }
    }
}

/// Where in `path`, which leads up to this board, the same player has faced it.
#[inline(always)]
pub fn repeated(pits: pits::Board, path: &[pits::Board]) -> Option<usize> {
    // Some stone must go all the way round, which takes more than one move each.
    (0..path.len().saturating_sub(3))
        .rev()
        .step_by(2)
        .find(|&index| path[index] == pits)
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
    let (mut near, mut far) = (((stones as Row) << (8 * pit)).wrapping_neg(), 0);
    let (mut stone, mut last) = (0, pit);
    while stone < stones {
        last = (pit + 1 + stone % 11) % 12;
        match last {
            0..6 => near = near.wrapping_add(1 << (8 * last)),
            _ => far += 1 << (8 * (last - 6)),
        }
        stone += 1;
    }
    let reach = if last < 6 {
        0
    } else {
        TOPS >> (8 * (11 - last))
    };
    Path { near, far, reach }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IteratorRandom};
    use rules::{Next, Setup, Variant};

    use super::*;

    #[test]
    fn whole_games_go_as_the_rules_say() {
        let mut random = SmallRng::seed_from_u64(1);
        for number in 0..3_000 {
            let start = Position::start(if number % 3 == 0 {
                random.random_range(1..=10)
            } else {
                4
            })
            .unwrap();
            let mut game = Game::new(Setup {
                start,
                ..Variant::Oware.setup()
            });
            while let Some(sowing) = game.sowings().choose(&mut random) {
                let (board, mut path) = (Board::of(&game.position()), Board::history(&game));
                let legal: Vec<_> = game.sowings().map(|sowing| sowing.pit.index()).collect();
                assert!(board.moves().eq(legal.into_iter().rev()));
                path.push(board.pits);
                let next = board.sow(sowing.pit.index());
                assert_eq!(
                    next.legal() == 0 || repeated(next.pits, &path).is_some(),
                    sowing.next == Next::Over
                );
                match sowing.next {
                    Next::Over => assert_eq!(-next.swept_lead(), i32::from(sowing.after.lead())),
                    _ => assert_eq!(next, Board::of(&sowing.next_position())),
                }
                game.play(sowing.pit).unwrap();
            }
        }
    }
}
