//! Alpha-beta search to a fixed number of sowings, for the levels below Perfect and for grading puzzles.

use std::cmp::Reverse;

use rules::{CaptureRule, Hole, Next, Pit, Position, Sowing};

use crate::slices::pause;

/// The mover's expected final lead, in units of which [`STONE`] make a stone.
pub type Score = i16;

pub const STONE: Score = 16;
/// Added once a store holds more than half, so that a sure win goes before a likely bigger one.
const DECIDED: Score = 4096;
const INFINITY: Score = 3 * DECIDED;
const NODES_PER_SLICE: u64 = 1 << 13;
const MAX_DEPTH: u8 = 48;

/// How a search looks at the board.
#[derive(Clone, Copy)]
pub struct Sight {
    /// This many sowings are always searched, each free turn counted as one.
    depth: u8,
    /// It looks deeper until it has seen this many positions.
    nodes: u64,
}

impl Sight {
    /// The budget is worth up to about half a second in a desktop browser.
    pub const HARD: Sight = Sight {
        depth: 10,
        nodes: 2_000_000,
    };

    /// A person's sight: just `depth` sowings.
    pub const fn plain(depth: u8) -> Sight {
        Sight { depth, nodes: 0 }
    }
}

pub struct Lookahead {
    rule: CaptureRule,
    sight: Sight,
    table: Vec<Option<Entry>>,
    nodes: u64,
    node_limit: u64,
}

#[derive(Clone, Copy)]
struct Entry {
    position: Position,
    depth: u8,
    best: Pit,
    at_least: Score,
    at_most: Score,
}

impl Lookahead {
    pub fn new(rule: CaptureRule, sight: Sight) -> Lookahead {
        let entries = (sight.nodes / 8).max(1 << sight.depth).min(1 << 16);
        Lookahead {
            rule,
            sight,
            table: vec![None; entries.next_power_of_two() as usize],
            nodes: 0,
            node_limit: u64::MAX,
        }
    }

    /// The move with the highest sum of its score and its pit's `bias`; `None` if the game is over.
    pub async fn choose(&mut self, position: Position, bias: [Score; 6]) -> Option<Sowing> {
        let mut choice = None;
        self.nodes = 0;
        for depth in 1..=MAX_DEPTH {
            if !self.may_start(depth) {
                break;
            }
            let mut best = -INFINITY;
            // The last choice goes first, so a move that beats it counts even if time runs out.
            for pit in likely_best_first(position, choice.map(|sowing: Sowing| sowing.pit)) {
                let Ok(sowing) = position.sow(pit, self.rule) else {
                    continue;
                };
                let bias = bias[pit.index()];
                let Some(score) = self.after(&sowing, depth, best - bias, INFINITY).await else {
                    return choice;
                };
                if score + bias > best {
                    (best, choice) = (score + bias, Some(sowing));
                }
            }
        }
        choice
    }

    /// Whether to search to `depth`. One that would hardly finish within the budget is not begun.
    fn may_start(&mut self, depth: u8) -> bool {
        let required = depth <= self.sight.depth;
        self.node_limit = if required { u64::MAX } else { self.sight.nodes };
        required || self.nodes < self.sight.nodes / 2
    }

    /// The score of `sowing` for its mover, looking `depth` sowings ahead, itself included.
    ///
    /// A score outside `alpha..beta` is only a bound. `None` means that the budget ran out.
    async fn after(
        &mut self,
        sowing: &Sowing,
        depth: u8,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_SLICE) {
            pause().await;
        }
        let next = sowing.next_position();
        match sowing.next {
            Next::Over => Some(judge(&next)),
            Next::Again if depth == 1 => Some(judge(&next)),
            Next::Pass if depth == 1 => Some(-judge(&next)),
            // A free turn keeps the sign and the window.
            Next::Again => Box::pin(self.search(next, depth - 1, alpha, beta)).await,
            Next::Pass => Some(-Box::pin(self.search(next, depth - 1, -beta, -alpha)).await?),
        }
    }

    async fn search(
        &mut self,
        position: Position,
        depth: u8,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        if self.nodes > self.node_limit {
            return None;
        }
        let slot = self.slot(&position);
        let known = self.table[slot].filter(|entry| entry.position == position);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            if entry.at_least >= beta || entry.at_least == entry.at_most {
                return Some(entry.at_least);
            }
            if entry.at_most <= alpha {
                return Some(entry.at_most);
            }
        }
        let (mut score, mut best) = (-INFINITY, Pit::ALL[0]);
        for pit in likely_best_first(position, known.map(|entry| entry.best)) {
            let Ok(sowing) = position.sow(pit, self.rule) else {
                continue;
            };
            let found = self.after(&sowing, depth, alpha.max(score), beta).await?;
            if found > score {
                (score, best) = (found, pit);
            }
            if score >= beta {
                break;
            }
        }
        self.table[slot] = Some(Entry {
            position,
            depth,
            best,
            at_least: if score > alpha { score } else { -INFINITY },
            at_most: if score < beta { score } else { INFINITY },
        });
        Some(score)
    }

    fn slot(&self, position: &Position) -> usize {
        (fingerprint(position) >> 32) as usize & (self.table.len() - 1)
    }
}

/// A hash of the position, whose high bits are the best mixed. Puzzle ids come from it, so it must
/// never change.
pub fn fingerprint(position: &Position) -> u64 {
    let mut bytes = [0; 16];
    bytes[..14].copy_from_slice(&position.counts());
    let counts = u128::from_le_bytes(bytes);
    let half_mixed = (counts as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (half_mixed.rotate_left(29) ^ (counts >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

/// The score of a position at the end of sight. Stones in a row tend to end up with its owner.
fn judge(position: &Position) -> Score {
    let (near, far) = (position.near_row(), position.far_row());
    let lead = Score::from(position.lead());
    let decided = lead.abs() > Score::from(near + far);
    lead * STONE
        + (Score::from(near) - Score::from(far)) * (STONE / 4)
        + if decided { lead.signum() * DECIDED } else { 0 }
}

/// The pits in the order to try them: `first`, free turns, captures, then from the store outwards.
fn likely_best_first(position: Position, first: Option<Pit>) -> [Pit; 6] {
    let promise = |pit: Pit| {
        let stones = position[Hole::Near(pit)];
        match Pit::new(pit.number() + stones) {
            _ if Some(pit) == first => u8::MAX,
            _ if pit.number() + stones == 7 => u8::MAX - 1,
            Some(last) if position[Hole::Near(last)] == 0 => position[Hole::Far(last.facing())],
            _ => 0,
        }
    };
    let mut pits = Pit::ALL.map(|pit| (promise(pit), pit));
    pits.sort_unstable_by_key(|&key| Reverse(key));
    pits.map(|(_, pit)| pit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Situation, slices::finish};

    fn minimax(sowing: &Sowing, depth: u8) -> Score {
        let (position, capture) = (sowing.next_position(), CaptureRule::Standard);
        let deeper = Situation { position, capture }
            .sowings()
            .filter(|_| depth > 1);
        let best = deeper.map(|next| minimax(&next, depth - 1)).max();
        let score = best.unwrap_or_else(|| judge(&position));
        if sowing.next == Next::Pass {
            -score
        } else {
            score
        }
    }

    #[test]
    fn it_chooses_as_plain_minimax_does() {
        for line in include_str!("../../../tests/vectors/bench.txt").lines() {
            let position = line.split_once(' ').unwrap().0.parse().unwrap();
            let situation = Situation {
                position,
                capture: CaptureRule::Standard,
            };
            for depth in 1..=5 {
                let mut search = Lookahead::new(situation.capture, Sight::plain(depth));
                let chosen = finish(search.choose(position, [0; 6])).unwrap();
                let best = situation
                    .sowings()
                    .map(|sowing| minimax(&sowing, depth))
                    .max();
                assert_eq!(
                    Some(minimax(&chosen, depth)),
                    best,
                    "{position} at depth {depth}"
                );
            }
        }
    }

    #[test]
    fn hard_searches_ten_sowings_even_when_its_budget_is_spent() {
        let mut search = Lookahead::new(
            CaptureRule::Standard,
            Sight {
                nodes: 1,
                ..Sight::HARD
            },
        );
        finish(search.choose(Position::STANDARD, [0; 6]));
        let after_first_sowing = search.table.iter().flatten().map(|entry| entry.depth).max();
        assert_eq!(after_first_sowing, Some(9));
    }
}
