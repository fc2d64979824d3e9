//! Alpha-beta search to a fixed number of sowings, over `rules`, so on a board of any shape.
//! It serves the levels that count stones, and grades puzzles. It knows of no repetition.

use rules::{Hole, Next, Pit, Position, Ruleset, Sowing};

use super::slices::pause;
use crate::situation::fingerprint;

/// The mover's expected final lead, in units of which [`STONE`] make a stone.
pub type Score = i16;

pub const STONE: Score = 16;
/// Added once a store holds more than half, so that a sure win goes before a likely bigger one.
const DECIDED: Score = 8192;
const INFINITY: Score = 3 * DECIDED;
const NODES_PER_SLICE: u64 = 1 << 13;
const MAX_DEPTH: u8 = 48;

/// What a game tells the search.
pub struct Judge {
    /// What a stone in a player's own row is worth to them.
    pub row_stone: Score,
    /// How early to try a pit that holds stones, below `u8::MAX`. It changes only the speed.
    pub promise: fn(&Position, Pit) -> u8,
}

/// How far a search looks.
#[derive(Clone, Copy)]
pub struct Horizon {
    /// This many sowings are always searched, each free turn counted as one.
    depth: u8,
    /// It looks deeper until it has seen this many positions.
    nodes: u64,
}

impl Horizon {
    /// The budget is worth up to about half a second in a desktop browser.
    pub const HARD: Horizon = Horizon {
        depth: 10,
        nodes: 2_000_000,
    };

    /// A person's horizon: just `depth` sowings.
    pub const fn plain(depth: u8) -> Horizon {
        Horizon { depth, nodes: 0 }
    }
}

pub struct Lookahead {
    rules: Ruleset,
    judge: &'static Judge,
    horizon: Horizon,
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
    pub fn new(rules: Ruleset, judge: &'static Judge, horizon: Horizon) -> Lookahead {
        let entries = (horizon.nodes / 8).max(1 << horizon.depth).min(1 << 16);
        Lookahead {
            rules,
            judge,
            horizon,
            table: vec![None; entries.next_power_of_two() as usize],
            nodes: 0,
            node_limit: u64::MAX,
        }
    }

    /// The move with the highest sum of its score and its pit's `bias`; `None` if the game is over.
    pub async fn choose(&mut self, position: Position, bias: [Score; Pit::MOST]) -> Option<Sowing> {
        let mut choice = None;
        self.nodes = 0;
        for depth in 1..=MAX_DEPTH {
            if !self.may_start(depth) {
                break;
            }
            let mut best = -INFINITY;
            // The last choice goes first, so a move that beats it counts even if time runs out.
            for pit in self
                .judge
                .likely_best_first(&position, choice.map(|sowing: Sowing| sowing.pit))
            {
                let Ok(sowing) = position.sow(pit, self.rules) else {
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
        let required = depth <= self.horizon.depth;
        self.node_limit = if required {
            u64::MAX
        } else {
            self.horizon.nodes
        };
        required || self.nodes < self.horizon.nodes / 2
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
            Next::Over => Some(self.judge.score(&next)),
            Next::Again if depth == 1 => Some(self.judge.score(&next)),
            Next::Pass if depth == 1 => Some(-self.judge.score(&next)),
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
        for pit in self
            .judge
            .likely_best_first(&position, known.map(|entry| entry.best))
        {
            let Ok(sowing) = position.sow(pit, self.rules) else {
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

impl Judge {
    /// The score of a position at the horizon.
    fn score(&self, position: &Position) -> Score {
        let (near, far) = (
            Score::from(position.near_row()),
            Score::from(position.far_row()),
        );
        let lead = position.lead();
        let decided = if lead.abs() > near + far {
            lead.signum() * DECIDED
        } else {
            0
        };
        lead * STONE + (near - far) * self.row_stone + decided
    }

    /// The pits that hold stones in the order to try them: `first`, then by their promise, then from
    /// the store outwards.
    fn likely_best_first(
        &self,
        position: &Position,
        first: Option<Pit>,
    ) -> impl Iterator<Item = Pit> + use<> {
        let mut keys = [0u16; Pit::MOST];
        for pit in position
            .shape()
            .pits()
            .filter(|&pit| position[Hole::Near(pit)] > 0)
        {
            let promise = if Some(pit) == first {
                u8::MAX
            } else {
                (self.promise)(position, pit)
            };
            keys[pit.index()] = u16::from_be_bytes([promise, pit.number()]);
        }
        std::iter::from_fn(move || {
            let pit = Pit::new(keys.into_iter().max()? as u8)?;
            keys[pit.index()] = 0;
            Some(pit)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Situation, games::kalah::JUDGE, search::slices::finish};

    const RULES: Ruleset = rules::Setup::STANDARD.rules;

    fn minimax(sowing: &Sowing, depth: u8) -> Score {
        let (position, rules) = (sowing.next_position(), RULES);
        let deeper = Situation { position, rules }
            .sowings()
            .filter(|_| depth > 1);
        let best = deeper.map(|next| minimax(&next, depth - 1)).max();
        let score = best.unwrap_or_else(|| JUDGE.score(&position));
        if sowing.next == Next::Pass {
            -score
        } else {
            score
        }
    }

    #[test]
    fn it_chooses_as_plain_minimax_does() {
        for line in include_str!("../../../../tests/vectors/bench.txt").lines() {
            let position = line.split_once(' ').unwrap().0.parse().unwrap();
            let situation = Situation {
                position,
                rules: RULES,
            };
            for depth in 1..=5 {
                let mut search = Lookahead::new(RULES, &JUDGE, Horizon::plain(depth));
                let chosen = finish(search.choose(position, [0; Pit::MOST])).unwrap();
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
            RULES,
            &JUDGE,
            Horizon {
                nodes: 1,
                ..Horizon::HARD
            },
        );
        finish(search.choose(Position::STANDARD, [0; Pit::MOST]));
        let after_first_sowing = search.table.iter().flatten().map(|entry| entry.depth).max();
        assert_eq!(after_first_sowing, Some(9));
    }
}
