//! Principal-variation search with a transposition table. It estimates, and it also proves.
//!
//! When a slice of nodes ends, the search unwinds. The next slice asks the same question, and the
//! table leads it back to where it was.

use std::{ops::RangeInclusive, rc::Rc};

use super::{
    board::{Board, ROW},
    evaluation::{Evaluation, ONE},
};
use crate::search::slices::pause;

pub const MAX_DEPTH: u8 = 120;
/// More than any lead.
const DECIDED: i32 = 200 * ONE;
const INFINITY: i32 = 2 * DECIDED;
const SLICE: u64 = 20_000;
/// A move is not searched if it looks worse than the best by this much for each move of depth left.
const MARGIN: i32 = 3 * ONE;

/// Who gets the stones that are still in play where the search's sight ends.
#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    /// The evaluation shares them out, and unlikely moves are searched less.
    Estimated,
    /// The score is then a proven upper bound.
    ForMover,
    /// The score is then a proven lower bound.
    AgainstMover,
}

impl Doubt {
    fn passed(self) -> Doubt {
        match self {
            Doubt::Estimated => Doubt::Estimated,
            Doubt::ForMover => Doubt::AgainstMover,
            Doubt::AgainstMover => Doubt::ForMover,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    at_least: i16,
    at_most: i16,
    depth: u8,
    pit: u8,
}

pub struct Search {
    evaluation: Rc<Evaluation>,
    table: Vec<Entry>,
    /// What a win is worth besides its lead.
    prize: i32,
    pub nodes: u64,
    budget: u64,
    slice_end: u64,
    /// The best pit so far, and the mover's expected final lead in the evaluation's unit.
    pub choice: Option<(usize, i32)>,
}

impl Search {
    /// A search for the largest lead, which stops after `budget` nodes.
    pub fn new(evaluation: Rc<Evaluation>, budget: u64) -> Search {
        let entries = (budget / 4).clamp(1, 1 << 18).next_power_of_two();
        Search {
            evaluation,
            table: vec![Entry::default(); entries as usize],
            prize: 0,
            nodes: 0,
            budget,
            slice_end: 0,
            choice: None,
        }
    }

    /// The same, but a sure win goes before a likely bigger one.
    pub fn for_the_win(evaluation: Rc<Evaluation>, budget: u64) -> Search {
        Search {
            prize: DECIDED,
            ..Search::new(evaluation, budget)
        }
    }

    /// Looks ever deeper, up to `depth` moves, for the [`Search::choice`] whose score is highest with
    /// its pit's `bias`. The game must not be over.
    pub async fn choose(&mut self, board: &Board, depth: u8, bias: [i32; ROW]) {
        (self.nodes, self.choice) = (0, None);
        for depth in 0..depth {
            // The last choice goes first, so a move that beats it counts even if the budget ends.
            let first = self.choice.map(|(pit, _)| pit);
            let (mut queue, mut best) = (self.queue(board, depth + 1, first), -INFINITY);
            while let Some((pit, _)) = pop(&mut queue) {
                let (next, needed) = (board.sow(pit), best - bias[pit]);
                let scouts = depth > 0 && best > -INFINITY;
                for alpha in [-needed - 1, -INFINITY].into_iter().skip((!scouts).into()) {
                    let asked = self.ask(&next, depth, alpha, -needed, Doubt::Estimated);
                    match asked.await {
                        None => return,
                        Some(theirs) if -theirs <= needed => break,
                        Some(theirs) => {
                            (best, self.choice) = (bias[pit] - theirs, Some((pit, -theirs)));
                        }
                    }
                }
            }
            // A win that has been found is played at once: looking deeper might put it off for ever.
            if best.abs() > DECIDED {
                return;
            }
        }
    }

    /// Proven bounds on the mover's final lead. It deepens until they meet or leave the inside of
    /// `window`, or the budget ends. The search must be one for the largest lead.
    pub async fn prove(&mut self, board: &Board, window: RangeInclusive<i32>) -> [i32; 2] {
        let [mut least, mut most] = limits(board);
        for turn in 0..2 * MAX_DEPTH {
            let (alpha, beta) = (least.max(*window.start()), most.min(*window.end()));
            if alpha >= beta {
                break;
            }
            let doubt = [Doubt::AgainstMover, Doubt::ForMover][usize::from(turn % 2)];
            let asked = self.ask(board, 1 + turn / 2, alpha * ONE, beta * ONE, doubt);
            match (asked.await.map(|score| score / ONE), doubt) {
                (Some(found), Doubt::AgainstMover) if found > alpha => least = found,
                (Some(found), Doubt::ForMover) if found < beta => most = found,
                (Some(_), _) => {}
                (None, _) => break,
            }
        }
        [least, most]
    }

    /// [`Search::score`], a slice at a time. `None` means that the budget has ended.
    async fn ask(
        &mut self,
        board: &Board,
        depth: u8,
        alpha: i32,
        beta: i32,
        doubt: Doubt,
    ) -> Option<i32> {
        loop {
            self.slice_end = self.budget.min((self.nodes / SLICE + 1) * SLICE);
            let score = self.score(board, depth, alpha, beta, doubt);
            if score.is_some() || self.nodes >= self.budget {
                return score;
            }
            pause().await;
        }
    }

    /// The mover's score, which outside `alpha..beta` is only a bound. `None` means that the slice
    /// has ended.
    fn score(
        &mut self,
        board: &Board,
        depth: u8,
        alpha: i32,
        beta: i32,
        doubt: Doubt,
    ) -> Option<i32> {
        let estimates = doubt == Doubt::Estimated;
        if (estimates && depth == 0) || board.result().is_some() {
            return Some(self.glance(board));
        } else if !estimates {
            let [least, most] = limits(board).map(|lead| lead * ONE);
            if most <= alpha || (depth == 0 && doubt == Doubt::ForMover) {
                return Some(most);
            } else if least >= beta || depth == 0 {
                return Some(least);
            }
        }
        if self.nodes >= self.slice_end {
            return None;
        }
        self.nodes += 1;
        let key = board.hash() ^ (doubt as u64) << 40;
        let slot = (key >> 40) as usize & (self.table.len() - 1);
        let known = Some(self.table[slot]).filter(|entry| entry.key == key);
        if let Some(entry) = known {
            let (at_least, at_most) = (entry.at_least.into(), entry.at_most.into());
            // What is proven holds at any depth.
            let is_deep = entry.depth >= depth;
            if (is_deep && at_least == at_most)
                || (at_least >= beta && (is_deep || doubt == Doubt::AgainstMover))
            {
                return Some(at_least);
            } else if at_most <= alpha && (is_deep || doubt == Doubt::ForMover) {
                return Some(at_most);
            }
        }

        let mut queue = self.queue(board, depth, known.map(|entry| entry.pit.into()));
        let (mut best, mut best_pit, mut tried) = (-INFINITY, 0, 0u8);
        while let Some((pit, promise)) = pop(&mut queue).filter(|_| best < beta) {
            let (next, needed) = (board.sow(pit), alpha.max(best));
            let is_later = estimates && tried > 0 && depth > 1;
            let hope = promise + MARGIN * i32::from(depth - 1);
            if is_later && hope <= needed {
                best = best.max(hope);
                break;
            }
            let mut look = |less: u8, beta: i32| {
                Some(-self.score(&next, depth - 1 - less, -beta, -needed, doubt.passed())?)
            };
            let mut score = INFINITY;
            if is_later {
                let less = u8::from(depth >= 3) + u8::from(tried > 2 && depth >= 5) + depth / 10;
                score = look(less, needed + 1)?;
            }
            if score > needed {
                score = look(0, beta)?;
            }
            if score > best {
                (best, best_pit) = (score, pit as u8);
            }
            tried += 1;
        }
        if known.is_some() || self.table[slot].depth <= depth + 2 {
            self.table[slot] = Entry {
                key,
                at_least: if best > alpha { best } else { -INFINITY } as i16,
                at_most: if best < beta { best } else { INFINITY } as i16,
                depth,
                pit: best_pit,
            };
        }
        Some(best)
    }

    /// The mover's score with no look ahead.
    fn glance(&mut self, board: &Board) -> i32 {
        self.nodes += 1;
        match board.result() {
            Some(lead) => lead * ONE + lead.signum() * self.prize,
            None => self.evaluation.score(board),
        }
    }

    /// Each move's promise, for [`pop`]. With one move left to see, the stores tell enough.
    fn queue(&mut self, board: &Board, depth: u8, first: Option<usize>) -> [u32; ROW] {
        let mut queue = [0; ROW];
        for pit in board.moves() {
            let promise = match board.sow(pit) {
                _ if Some(pit) == first => INFINITY,
                next if depth > 1 => -self.glance(&next),
                next => -next.lead() * ONE,
            };
            queue[pit] = ((promise + INFINITY) as u32) << 4 | pit as u32;
        }
        queue
    }
}

/// Takes out the most promising pit, and returns it with its promise.
fn pop(queue: &mut [u32; ROW]) -> Option<(usize, i32)> {
    let top = queue.iter().copied().max().filter(|&top| top > 0)?;
    let pit = top as usize % 16;
    queue[pit] = 0;
    Some((pit, (top >> 4) as i32 - INFINITY))
}

/// The mover's final lead if all the stones in play go one way, and if they go the other.
fn limits(board: &Board) -> [i32; 2] {
    let [near, far] = board.in_rows();
    [board.lead() - near - far, board.lead() + near + far]
}
