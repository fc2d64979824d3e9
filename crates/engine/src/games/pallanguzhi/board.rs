//! Pallanguzhi's move on a plain array, which a seeded test holds equal to `rules`.

use rules::{
    Game, Hole, Pit, Position, Ruleset,
    games::pallanguzhi::{FACING_CAPTURE, MOST_LIFTS, NO_PASU, PASU, PASU_TO_SOWER},
};

pub const ROW: usize = 7;
/// Where a [`Board`] notes who is to move.
const MOVER: usize = 2 * ROW;
/// A place that is always empty. It stands for a closed pit.
const NOWHERE: usize = MOVER + 1;

/// The seeds at each place of a [`Ring`], and who is to move. The stores are left out, since they
/// have no bearing on what is still to be gained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board([u8; 16]);

/// What stays the same through a round. Its places are the open pits in sowing order, from those of
/// player 0.
pub struct Ring {
    holes: Vec<Hole>,
    /// The first place of player 1.
    split: usize,
    /// For each place, the other one that a capture there takes.
    taken_with: [u8; 16],
    /// The count at which a pit is taken in passing. No pit is ever sown up to zero.
    pasu: u8,
    is_pasu_sowers: bool,
}

/// One player's open pits, a byte each.
#[derive(Clone, Copy)]
pub struct Row(u64);

#[derive(Clone, Copy)]
pub struct Sown {
    /// With the other player to move.
    pub board: Board,
    /// What the mover stored, less what the opponent did.
    pub gain: i32,
    /// What both stored.
    pub taken: i32,
    pub is_endless: bool,
}

impl Board {
    pub fn mover(self) -> usize {
        self.0[MOVER].into()
    }

    pub fn seeds(&self, place: usize) -> u8 {
        self.0[place & 15]
    }

    /// Every bit is as good as any other.
    pub fn hash(self) -> u64 {
        let bits = u128::from_le_bytes(self.0);
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let hash = mix(mix(mix(bits as u64)) ^ (bits >> 64) as u64);
        mix(mix(hash)) ^ hash >> 32
    }
}

impl Row {
    const ONES: u64 = u64::MAX / 255;

    /// A board's seeds fit one byte, so the product's top byte is their sum.
    pub fn seeds(self) -> i32 {
        (self.0.wrapping_mul(Row::ONES) >> 56) as i32
    }

    pub fn filled_pits(self) -> i32 {
        Row((self.0 + 127 * Row::ONES) >> 7 & Row::ONES).seeds()
    }
}

impl Ring {
    /// Player 0 is the near side of `position`.
    pub fn new(position: &Position, rules: Ruleset) -> Ring {
        let shape = position.shape();
        let holes: Vec<_> = (shape.holes())
            .filter(|&hole| hole != hole.store() && !position.is_closed(hole))
            .collect();
        let mut taken_with = [NOWHERE as u8; 16];
        for (place, &hole) in holes.iter().enumerate() {
            let faces = |&other: &Hole| match (hole, other) {
                (Hole::Near(pit), Hole::Far(other)) | (Hole::Far(pit), Hole::Near(other)) => {
                    rules.has(FACING_CAPTURE) && shape.facing(pit) == other
                }
                _ => false,
            };
            taken_with[place] = holes.iter().position(faces).unwrap_or(NOWHERE) as u8;
        }
        Ring {
            split: holes.iter().filter(|hole| !hole.is_far()).count(),
            holes,
            taken_with,
            pasu: if rules.has(NO_PASU) { 0 } else { PASU },
            is_pasu_sowers: rules.has(PASU_TO_SOWER),
        }
    }

    /// The board that `mover` sees as `position`.
    pub fn board(&self, position: &Position, mover: usize) -> Board {
        let position = if mover == 0 {
            *position
        } else {
            position.flipped()
        };
        let mut board = [0; 16];
        for (seeds, &hole) in board.iter_mut().zip(&self.holes) {
            *seeds = position[hole];
        }
        board[MOVER] = mover as u8;
        Board(board)
    }

    /// The game's earlier boards that can come again. Player 0 is the side to move.
    pub fn history(&self, game: &Game) -> Vec<Board> {
        let board =
            |ply: &rules::Ply| self.board(&ply.before, usize::from(Some(ply.side) != game.turn()));
        game.since_capture().iter().map(board).collect()
    }

    pub fn pit(&self, place: usize) -> Option<Pit> {
        match self.holes.get(place)? {
            Hole::Near(pit) | Hole::Far(pit) => Some(*pit),
            _ => None,
        }
    }

    /// The places that the mover may sow.
    pub fn moves(&self, board: Board) -> impl Iterator<Item = usize> + use<> {
        let row = [0..self.split, self.split..self.holes.len()];
        (row[board.mover()].clone()).filter(move |&place| board.seeds(place) > 0)
    }

    /// The mover's row, and the other.
    #[inline]
    pub fn rows(&self, board: Board) -> [Row; 2] {
        let bits = u128::from_le_bytes(board.0) << 16 >> 16;
        let first = Row(bits as u64 & ((1 << (8 * self.split)) - 1));
        let second = Row((bits >> (8 * self.split)) as u64);
        if board.mover() == 0 {
            [first, second]
        } else {
            [second, first]
        }
    }

    #[inline]
    pub fn sow(&self, Board(mut seeds): Board, mut place: usize) -> Sown {
        let (mover, length) = (usize::from(seeds[MOVER] & 1), self.holes.len());
        let after = |place: usize| {
            if place + 1 == length {
                0
            } else {
                (place + 1) & 15
            }
        };
        let (mut stored, mut is_endless) = ([0; 2], true);
        let mut origin = (seeds, place, stored);
        for _ in 0..MOST_LIFTS {
            for _ in 0..std::mem::take(&mut seeds[place & 15]) {
                place = after(place);
                seeds[place] += 1;
                if seeds[place] == self.pasu {
                    let owner = usize::from(place >= self.split);
                    stored[if self.is_pasu_sowers { mover } else { owner }] += i32::from(PASU);
                    seeds[place] = 0;
                }
            }
            place = after(place);
            if seeds[place] == 0 {
                let beyond = after(place);
                for place in [beyond, usize::from(self.taken_with[beyond])] {
                    stored[mover] += i32::from(std::mem::take(&mut seeds[place & 15]));
                }
                is_endless = false;
                break;
            } else if stored != origin.2 {
                origin = (seeds, place, stored);
            } else if place == origin.1 && seeds == origin.0 {
                break;
            }
        }
        seeds[MOVER] ^= 1;
        Sown {
            board: Board(seeds),
            gain: stored[mover] - stored[mover ^ 1],
            taken: stored[0] + stored[1],
            is_endless,
        }
    }
}
