//! One alpha-beta search, which estimates or proves, as its [`Horizon`] says.
//!
//! Scores are what the mover still gains on the opponent, so the table serves any stores. A search
//! runs in slices: one that is cut short starts again, and finds its earlier work in the table.

use std::ops::RangeInclusive;

use rules::{Game, Pit};

use super::board::{Board, ROW, Ring, Row, Sown};
use crate::search::slices::pause;

/// A seed, in the unit of scores.
pub const SEED: i32 = 32;
const INFINITY: i32 = 200 * SEED;
const MAX_DEPTH: u8 = 60;
const SLICE: u64 = 10_000;
/// The depth of a result that no deeper search would change.
const SETTLED: u8 = u8::MAX;

/// What becomes of the seeds that are still in play at the end of sight.
#[derive(Clone, Copy, PartialEq)]
enum Horizon {
    /// They are shared as seems likely.
    Likely,
    /// This player gets none, so what the search finds for them is proven.
    Against(usize),
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    at_least: i16,
    at_most: i16,
    /// The depth that the bounds hold for, and the one that was searched.
    depth: u8,
    searched: u8,
    place: u8,
}

/// The boards that would end the round by coming again.
#[derive(Clone, Copy)]
struct Past {
    /// Where they begin in the path.
    from: usize,
    hash: u64,
}

/// The slice or the budget has run out.
struct Interrupted;

pub struct Search {
    ring: Ring,
    root: Board,
    lead: i32,
    /// The game's boards since its last capture, and then the search's.
    path: Vec<Board>,
    table: Vec<Entry>,
    horizon: Horizon,
    /// Whether the latest result rests on the horizon.
    is_open: bool,
    nodes: u64,
    budget: u64,
    slice_end: u64,
    /// The best move so far, and the final lead that it promises.
    choice: Option<(usize, i32)>,
}

impl Search {
    /// A search of at most `budget` nodes. The game must be one of Pallanguzhi.
    pub fn new(game: &Game, budget: u64) -> Search {
        let position = game.position();
        // Few seeds make few boards, and clearing a large table would take longer than the search.
        let entries = (budget / 4)
            .min(1 << (11 + position.in_play() / 4).min(19))
            .max(1 << 8) as usize;
        let ring = Ring::new(&position, game.setup().rules);
        Search {
            root: ring.board(&position, 0),
            lead: i32::from(position.lead()) * SEED,
            path: ring.history(game),
            ring,
            table: vec![Entry::default(); entries.next_power_of_two()],
            horizon: Horizon::Likely,
            is_open: false,
            nodes: 0,
            budget,
            slice_end: 0,
            choice: None,
        }
    }

    /// Lets it search so many more nodes, whatever was left.
    pub fn allow(&mut self, nodes: u64) {
        self.budget = self.nodes.saturating_add(nodes);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The best move so far. There is none if the round is over.
    pub fn pit(&self) -> Option<Pit> {
        self.ring.pit(self.choice?.0)
    }

    /// The mover's likely final lead.
    pub fn lead(&self) -> i16 {
        let score = self.choice.map_or(self.lead, |(_, score)| score);
        (score + SEED / 2).div_euclid(SEED) as i16
    }

    /// Looks for the best move, at most `depth` moves ahead, until the budget is spent or it `is_late`.
    /// Each move gets its `bias`, which varies the play.
    pub async fn choose(&mut self, depth: u8, bias: [i32; ROW], is_late: &dyn Fn() -> bool) {
        let mut moves: Vec<_> = self.ring.moves(self.root).collect();
        self.horizon = Horizon::Likely;
        for depth in 1..=depth.min(MAX_DEPTH) {
            let (mut best, mut is_open) = (-INFINITY, false);
            // The last choice goes first, so a move that beats it counts even if time runs out.
            for index in 0..moves.len() {
                let (place, sown) = (moves[index], self.ring.sow(self.root, moves[index]));
                let alpha = best - bias[place];
                let ask = |search: &mut Search| {
                    search.path.push(search.root);
                    let past = Past { from: 0, hash: 0 };
                    if index > 0 && search.after(sown, past, depth, alpha, alpha + 1)? <= alpha {
                        return Ok(alpha);
                    }
                    search.after(sown, past, depth, alpha, INFINITY)
                };
                let Some(score) = self.sliced(ask, is_late).await else {
                    return;
                };
                is_open |= self.is_open;
                if score > alpha {
                    (best, self.choice) = (score + bias[place], Some((place, self.lead + score)));
                    moves[..=index].rotate_right(1);
                }
            }
            if !is_open {
                return;
            }
        }
    }

    /// Proven bounds on the mover's final lead. It deepens until they meet, leave the inside of
    /// `window`, or have cost the budget. A move that is proven to reach the lower one becomes the choice.
    pub async fn bounds(
        &mut self,
        window: RangeInclusive<i16>,
        is_late: &dyn Fn() -> bool,
    ) -> RangeInclusive<i16> {
        let [own, other] = self.ring.rows(self.root).map(Row::seeds);
        let (mut least, mut most) = (-(own + other) * SEED, (own + other) * SEED);
        let [low, high] =
            [window.start(), window.end()].map(|&end| i32::from(end) * SEED - self.lead);
        let hash = (self.path.iter()).fold(0u64, |sum, board| sum.wrapping_add(board.hash()));
        let past = Past { from: 0, hash };
        'deepening: for depth in (2..=2 * MAX_DEPTH).step_by(2) {
            for player in [0, 1] {
                let (alpha, beta) = (least.max(low), most.min(high));
                self.horizon = Horizon::Against(player);
                let ask = |search: &mut Search| search.node(search.root, past, depth, alpha, beta);
                if alpha >= beta {
                    break 'deepening;
                }
                let Some(found) = self.sliced(ask, is_late).await else {
                    break 'deepening;
                };
                if found > alpha && (player == 0 || !self.is_open) {
                    least = found;
                    let entry = self.look_up(self.key(self.root, past));
                    self.choice = entry.map(|entry| (entry.place.into(), self.lead + found));
                }
                if found < beta && (player == 1 || !self.is_open) {
                    most = found;
                }
            }
        }
        let lead = |gain: i32| ((self.lead + gain) / SEED) as i16;
        lead(least)..=lead(most)
    }

    /// Asks until there is an answer, with a pause after each slice.
    async fn sliced(
        &mut self,
        ask: impl Fn(&mut Search) -> Result<i32, Interrupted>,
        is_late: &dyn Fn() -> bool,
    ) -> Option<i32> {
        let history = self.path.len();
        loop {
            let found = ask(self);
            self.path.truncate(history);
            if let Ok(score) = found {
                return Some(score);
            } else if self.nodes >= self.budget || (self.choice.is_some() && is_late()) {
                return None;
            } else if self.nodes > 0 {
                pause().await;
            }
            self.slice_end = self.budget.min(self.nodes + SLICE);
        }
    }

    /// The score of a move, looking `depth` moves ahead, itself included. The board that it was made
    /// on ends the path, and `past` covers that too.
    #[inline]
    fn after(
        &mut self,
        sown: Sown,
        past: Past,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Interrupted> {
        let (gain, rows) = (sown.gain * SEED, self.ring.rows(sown.board));
        let [own, other] = rows.map(Row::seeds);
        let past = match sown.taken {
            0 => past,
            _ => Past {
                from: self.path.len(),
                hash: 0,
            },
        };
        self.is_open = false;
        let left = (own + other) * SEED;
        Ok(
            if own == 0 || sown.is_endless || self.path[past.from..].contains(&sown.board) {
                gain + (other - own) * SEED
            } else if gain - left >= beta {
                gain - left
            } else if gain + left <= alpha {
                gain + left
            } else if depth <= 1 {
                self.is_open = true;
                gain - match self.horizon {
                    Horizon::Likely => likely_gain(rows),
                    Horizon::Against(player) if player == sown.board.mover() => -left,
                    Horizon::Against(_) => left,
                }
            } else {
                gain - self.node(sown.board, past, depth - 1, gain - beta, gain - alpha)?
            },
        )
    }

    /// A score outside `alpha..beta` is only a bound.
    fn node(
        &mut self,
        board: Board,
        past: Past,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Interrupted> {
        if self.nodes >= self.slice_end {
            return Err(Interrupted);
        }
        let key = self.key(board, past);
        let prover = match self.horizon {
            Horizon::Likely => None,
            Horizon::Against(player) => Some(player),
        };
        let known = self.look_up(key);
        if let Some(entry) = known {
            let (at_least, at_most) = (i32::from(entry.at_least), i32::from(entry.at_most));
            // What a player has been proven to get, they get at any depth.
            let holds = |player| entry.depth >= depth || prover == Some(player);
            self.is_open = entry.depth != SETTLED;
            if at_least >= beta && holds(board.mover()) {
                return Ok(at_least);
            } else if at_most <= alpha && holds(board.mover() ^ 1) {
                return Ok(at_most);
            } else if at_least == at_most && entry.depth >= depth {
                return Ok(at_least);
            }
        }
        let (mut moves, mut queue) = ([None; ROW], [0; ROW]);
        for (index, place) in self.ring.moves(board).enumerate() {
            let sown = self.ring.sow(board, place);
            let rows @ [own, other] = self.ring.rows(sown.board);
            let promise = match known {
                Some(entry) if usize::from(entry.place) == place => INFINITY,
                _ if own.seeds() == 0 => (sown.gain + other.seeds()) * SEED,
                _ => sown.gain * SEED - likely_gain(rows),
            };
            (moves[index], queue[index]) =
                (Some((place, sown)), (promise + INFINITY) * 8 + index as i32);
            self.nodes += 1;
        }
        let past = Past {
            hash: past.hash.wrapping_add(board.hash()),
            ..past
        };
        let (mut best, mut best_place, mut is_open) = (-INFINITY, 0, false);
        self.path.push(board);
        for tried in 0.. {
            let promising = queue.into_iter().fold(0, i32::max);
            let Some((place, sown)) = moves[promising as usize % 8].take() else {
                break;
            };
            queue[promising as usize % 8] = 0;
            let alpha = alpha.max(best);
            // A later move must first show, in a narrow and perhaps shallower search, that it is better.
            let reduction =
                u8::from(prover.is_none() && depth >= 4) * (1 + u8::from(tried > 1 && depth >= 7));
            let mut score = INFINITY;
            if tried > 0 && depth > 1 && (reduction > 0 || beta > alpha + SEED) {
                score = self.after(sown, past, depth - reduction, alpha, alpha + 1)?;
            }
            if score > alpha {
                score = self.after(sown, past, depth, alpha, beta)?;
            }
            if score > best {
                (best, best_place) = (score, place);
            }
            is_open = self.is_open || (is_open && score < beta);
            if score >= beta {
                break;
            }
        }
        self.path.pop();
        self.is_open = is_open;
        self.keep(Entry {
            key,
            at_least: if best > alpha { best } else { -INFINITY } as i16,
            at_most: if best < beta { best } else { INFINITY } as i16,
            depth: if is_open { depth } else { SETTLED },
            searched: depth,
            place: best_place as u8,
        });
        Ok(best)
    }

    /// A proof holds only after the same earlier boards. An estimate can afford to forget them.
    #[inline]
    fn key(&self, board: Board, past: Past) -> u64 {
        match self.horizon {
            Horizon::Likely => board.hash(),
            Horizon::Against(player) => {
                board.hash() ^ past.hash.rotate_left(17) ^ (player as u64 + 1)
            }
        }
    }

    fn slots(&self, key: u64) -> [usize; 2] {
        let slot = (key >> 24) as usize & (self.table.len() - 1);
        [slot & !1, slot | 1]
    }

    fn look_up(&self, key: u64) -> Option<Entry> {
        (self.slots(key).map(|slot| self.table[slot]).into_iter()).find(|entry| entry.key == key)
    }

    /// The first slot keeps the deepest search, and the second the latest.
    fn keep(&mut self, entry: Entry) {
        let [deepest, latest] = self.slots(entry.key);
        let old = self.table[deepest];
        if old.key == entry.key {
            self.table[deepest] = entry;
        } else if entry.searched >= old.searched {
            (self.table[deepest], self.table[latest]) = (entry, old);
        } else {
            self.table[latest] = entry;
        }
    }
}

/// What the mover is likely to gain from here, by their row and the other.
/// A pit with seeds is a move in hand, and whoever runs out of moves has nothing to sweep. The
/// weights are a least-squares fit to searched values.
fn likely_gain([own, other]: [Row; 2]) -> i32 {
    6 * own.seeds() + 56 * own.filled_pits() - 63 * other.filled_pits()
}
