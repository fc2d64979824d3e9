//! The exact take of every board with few stones, in four bits each.
//!
//! Boards are grouped in blocks by the stones in each row. Within a block, a board's place comes
//! from the combinatorial ranks of its two rows, so no key is stored.

use prefetch_index::prefetch_index;

use crate::search::rows::{Board, Row, Sown, pit_of, running_sums, stones_in};

/// The most stones that a table can cover. With more, so many entries are [`ABSENT`] that building
/// slows down sharply.
pub const MAX_STONES: u8 = 20;

/// Stands for a take outside the fifteen that a block can hold. Such a board is searched.
const ABSENT: u8 = 15;

/// The table is built in strips of this many far rows, each against every near row in turn, so that
/// what a strip reads stays in the processor's caches.
const STRIP: usize = 64;

/// `RANKS[k][sum]` is what `sum` stones in a row's first `k + 1` pits add to the row's rank.
static RANKS: [[u32; 32]; 5] = {
    let mut ranks = [[0; 32]; 5];
    let mut index = 0;
    while index < 5 * 32 {
        let (pit, sum) = (index / 32, index % 32);
        ranks[pit][sum] = match (pit, sum) {
            (0, _) | (_, 0) => sum as u32,
            _ => ranks[pit][sum - 1] + ranks[pit - 1][sum],
        };
        index += 1;
    }
    ranks
};

#[derive(Clone, Copy, Default)]
struct Block {
    start: u32,
    /// The number of far rows.
    width: u32,
    /// The take that an entry of zero stands for.
    least: i32,
}

/// Where a board's entry lies.
#[derive(Clone, Copy, Default)]
pub struct Place {
    index: u32,
    least: i32,
}

impl Place {
    /// The board's take, from the byte that holds its entry.
    #[inline(always)]
    pub fn take(self, byte: u8) -> Option<i32> {
        let entry = (byte >> (self.index % 2 * 4)) & 15;
        (entry != ABSENT).then_some(self.least + i32::from(entry))
    }
}

pub struct Endgame {
    limit: i32,
    /// Every board with at most this many stones is done.
    covered: i32,
    /// The first board of the next strip. Each board is filled in together with its flipped twin.
    cursor: Board,
    /// By the stones in the near row and in the far row.
    blocks: Box<[[Block; 32]; 32]>,
    len: usize,
    /// Allocated when building starts.
    entries: Vec<u8>,
}

impl Endgame {
    pub fn new(limit: u8) -> Endgame {
        let limit = usize::from(limit.min(MAX_STONES));
        let rows = |stones: usize| RANKS[4][stones + 1];
        let mut blocks = Box::new([[Block::default(); 32]; 32]);
        let mut start = 0;
        for stones in 2..=limit {
            for near in 1..stones {
                let width = rows(stones - near);
                let least = near.saturating_sub(6).min(stones.saturating_sub(14)) as i32;
                blocks[near][stones - near] = Block {
                    start,
                    width,
                    least,
                };
                start += rows(near) * width;
            }
        }
        Endgame {
            limit: limit as i32,
            covered: limit.min(1) as i32,
            cursor: Board {
                near: first_row(1),
                far: first_row(1),
            },
            blocks,
            len: start as usize,
            entries: Vec::new(),
        }
    }

    /// What it takes once building has started.
    pub fn bytes(&self) -> usize {
        self.len.div_ceil(2)
    }

    pub fn covered(&self) -> i32 {
        self.covered
    }

    /// The take of a board that is not over and has at most [`Endgame::covered`] stones.
    #[inline(always)]
    pub fn get(&self, board: Board) -> Option<i32> {
        let place = self.place(board);
        place.take(self.byte(place))
    }

    #[inline(always)]
    pub fn prefetch(&self, place: Place) {
        prefetch_index(&self.entries, place.index as usize / 2);
    }

    #[inline(always)]
    pub fn byte(&self, place: Place) -> u8 {
        self.entries[place.index as usize / 2]
    }

    /// Fills in about `budget` boards, and tells whether the table is complete.
    ///
    /// A sowing either takes stones out of play or lowers the rank of the mover's row and leaves
    /// the other alone. So in this order, every board follows all that it can lead to.
    pub fn grow(&mut self, budget: u64, sow: &impl Fn(Board, usize) -> Sown) -> bool {
        if self.entries.is_empty() {
            self.entries = vec![0; self.bytes()];
        }
        for _ in 0..=budget / (2 * STRIP as u64) {
            if self.covered == self.limit {
                break;
            }
            let Board { near, far } = self.cursor;
            for far in rows_from(far).take(STRIP) {
                self.fill(Board { near, far }, sow);
                self.fill(
                    Board {
                        near: far,
                        far: near,
                    },
                    sow,
                );
                if far == near {
                    break;
                }
            }
            self.advance();
        }
        self.covered == self.limit
    }

    fn advance(&mut self) {
        let Board { near, far } = self.cursor;
        let (few, many) = (stones_in(near), stones_in(far));
        self.cursor = if let Some(near) = next_row(near) {
            Board { near, far }
        } else if let Some(far) = rows_from(far).nth(STRIP) {
            // With equal rows, the boards before the diagonal were filled in as twins.
            let near = if few == many { far } else { first_row(few) };
            Board { near, far }
        } else {
            let (near, far) = if few + 2 <= many {
                (few + 1, many - 1)
            } else {
                self.covered = few + many;
                (1, few + many)
            };
            Board {
                near: first_row(near),
                far: first_row(far),
            }
        };
    }

    #[inline(always)]
    fn fill(&mut self, board: Board, sow: &impl Fn(Board, usize) -> Sown) {
        let Place { index, least } = self.place(board);
        let entry = ((self.solve(board, sow) - least) as u8).min(ABSENT);
        self.entries[index as usize / 2] |= entry << (index % 2 * 4);
    }

    #[inline(always)]
    fn solve(&self, board: Board, sow: &impl Fn(Board, usize) -> Sown) -> i32 {
        let (stones, mut best) = (board.stones(), 0);
        for pit in board.moves() {
            let sown = sow(board, pit);
            let next = sown.next();
            best = best.max(if next.is_over() {
                sown.gain + stones_in(sown.board.near)
            } else {
                let take = self
                    .get(next)
                    .unwrap_or_else(|| self.solve_absent(next, sow));
                std::hint::select_unpredictable(sown.again, sown.gain + take, stones - take)
            });
        }
        best
    }

    #[cold]
    #[inline(never)]
    fn solve_absent(&self, board: Board, sow: &impl Fn(Board, usize) -> Sown) -> i32 {
        self.solve(board, sow)
    }

    #[inline(always)]
    pub fn place(&self, board: Board) -> Place {
        let (near, far) = (running_sums(board.near), running_sums(board.far));
        let block = &self.blocks[pit_of(near, 5) & 31][pit_of(far, 5) & 31];
        Place {
            index: block.start + rank(near) * block.width + rank(far),
            least: block.least,
        }
    }
}

/// A row's place among those with as many stones, from its running sums.
#[inline(always)]
fn rank(sums: Row) -> u32 {
    (0..5).map(|pit| RANKS[pit][pit_of(sums, pit) & 31]).sum()
}

/// The row of rank zero: every stone lies next to the store.
fn first_row(stones: i32) -> Row {
    (stones as Row) << 40
}

fn rows_from(first: Row) -> impl Iterator<Item = Row> {
    std::iter::successors(Some(first), |&row| next_row(row))
}

/// The row of the next rank.
fn next_row(row: Row) -> Option<Row> {
    let (first, rest) = (row & 0xff, row & !0xff);
    let shift = rest.trailing_zeros() & !7;
    (rest != 0).then(|| rest - (1 << shift) + ((first + 1) << (shift - 8)))
}
