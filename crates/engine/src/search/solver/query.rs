//! Questions for a [`Solver`] that can be answered a slice at a time.

use std::ops::RangeInclusive;

use rules::{Next, Pit, Position, Ruleset};

use super::{Solver, guide::ONE, search::Answer, team::Team};
use crate::search::rows::Board;

/// Finds a position's value, or just as much of it as was asked for.
///
/// How the work is sliced changes neither the answer nor the nodes spent. Between two steps the
/// solver may serve other queries or grow its endgame table, but each step must get a solver with
/// the same rules. Dropping a query keeps what the solver has learned.
pub struct Query {
    position: Position,
    /// Whether the value is wanted for the player who is not to move.
    negated: bool,
    /// Proven bounds on the mover's take.
    lower: i32,
    upper: i32,
    /// Takes below the first and above the second need not be told apart from them.
    window: (i32, i32),
    /// The take to test next, as far as the bounds allow.
    guess: Option<i32>,
    /// The test under way. It holds only while the bounds, the window and the guess stay as they are.
    search: Option<Team>,
    /// Whether the lower bound must come with a move, which the tables do not hold.
    wants_pit: bool,
    pit: Option<Pit>,
}

impl Query {
    /// Asks for the exact value of a position. One that is over must be [swept](Position::swept).
    pub fn position(position: &Position) -> Query {
        let position = *position;
        let stones = i32::from(position.in_play());
        Query {
            position,
            negated: false,
            lower: 0,
            upper: stones,
            window: (0, stones),
            guess: None,
            search: None,
            wants_pit: false,
            pit: None,
        }
    }

    /// Asks for the exact value that the mover gets by sowing `pit`; `None` if that is illegal.
    pub fn sowing(position: &Position, pit: Pit, rules: impl Into<Ruleset>) -> Option<Query> {
        let sowing = position.sow(pit, rules).ok()?;
        Some(Query {
            negated: sowing.next == Next::Pass,
            ..Query::position(&sowing.next_position())
        })
    }

    /// Asks only whether the value is at least `value`, which is far cheaper. The answer is a
    /// bound on the value that is at least `value` exactly when the value is.
    #[must_use]
    pub fn at_least(self, value: i16) -> Query {
        self.within(value.saturating_sub(1)..=value)
    }

    /// Asks for the value only if it lies strictly inside `window`. Otherwise the answer is a
    /// bound between the value and the nearer end. So the sign of the answer to `within(-1..=1)`
    /// tells a win from a draw from a loss.
    #[must_use]
    pub fn within(mut self, window: RangeInclusive<i16>) -> Query {
        let ends = [window.start(), window.end()].map(|&end| self.twice_the_take(end));
        let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        self.window = (low.div_euclid(2), (high + 1).div_euclid(2));
        self.search = None;
        self
    }

    /// Starts from a guess at the value. A good one saves time, and no guess changes the answer.
    #[must_use]
    pub fn near(mut self, value: i16) -> Query {
        self.guess = Some(self.twice_the_take(value) / 2);
        self.search = None;
        self
    }

    /// Also asks for [`Query::pit`].
    pub(crate) fn with_pit(mut self) -> Query {
        self.wants_pit = true;
        self
    }

    /// A move that reaches the lower bound; `None` if that is so low that every move does.
    pub(crate) fn pit(&self) -> Option<Pit> {
        self.pit
    }

    /// A query for the exact value that starts from what this one has proven.
    pub(crate) fn widened(&self) -> Query {
        Query {
            window: (0, self.position.in_play().into()),
            search: None,
            ..*self
        }
    }

    /// What has been proven about the value so far.
    pub fn bounds(&self) -> RangeInclusive<i16> {
        let (a, b) = (self.value_of(self.lower), self.value_of(self.upper));
        a.min(b)..=a.max(b)
    }

    /// Searches at most `budget` more nodes, and returns the answer once there is one.
    /// A budget of zero only consults the tables; any other makes progress.
    pub fn step(&mut self, solver: &mut Solver, budget: u64) -> Option<i16> {
        let deadline = solver.nodes.saturating_add(budget);
        let board = Board::of(&self.position);
        loop {
            if self.search.is_none() && !board.is_over() {
                let (lower, upper) = solver.memory.known(board, board.stones());
                self.upper = self.upper.min(upper);
                if self.wants_pit {
                    self.guess = self.guess.max((lower > 0).then_some(lower));
                } else {
                    self.lower = self.lower.max(lower);
                }
            }
            if self.upper <= self.window.0 {
                return Some(self.value_of(self.upper));
            }
            if self.lower >= self.window.1 || self.lower == self.upper {
                return Some(self.value_of(self.lower));
            }
            let (low, high) = (self.lower.max(self.window.0), self.upper.min(self.window.1));
            let guess = *self.guess.get_or_insert_with(|| {
                (solver.memory.guide.take(board, board.stones()) + ONE / 2) / ONE
            });
            let need = guess.min(high).max(low + 1);
            let search = self.search.get_or_insert_with(|| Team::new(board, need));
            let Answer { take, pit } = search.run(solver, deadline - solver.nodes)?;
            if take >= need {
                (self.lower, self.pit) = (take, Some(Pit::ALL[pit]));
            } else {
                self.upper = take;
            }
            (self.search, self.guess) = (None, Some(take));
        }
    }

    /// Searches until there is an answer.
    pub fn finish(mut self, solver: &mut Solver) -> i16 {
        loop {
            if let Some(answer) = self.step(solver, u64::MAX) {
                return answer;
            }
        }
    }

    fn value_of(&self, take: i32) -> i16 {
        let value = i32::from(self.position.lead()) + 2 * take - i32::from(self.position.in_play());
        (if self.negated { -value } else { value }) as i16
    }

    fn twice_the_take(&self, value: i16) -> i32 {
        let value = i32::from(value) * if self.negated { -1 } else { 1 };
        value - i32::from(self.position.lead()) + i32::from(self.position.in_play())
    }
}

/// Finds the exact value of each move, a slice at a time as [`Query`] does.
pub struct MoveValues {
    queries: [Option<Query>; 6],
}

impl MoveValues {
    pub fn new(position: &Position, rule: Ruleset) -> MoveValues {
        MoveValues {
            queries: std::array::from_fn(|pit| Query::sowing(position, Pit::ALL[pit], rule)),
        }
    }

    /// Searches at most `budget` more nodes. Once all are known, returns the mover's value after
    /// each of pits 1 to 6, with `None` for an illegal move.
    pub fn step(&mut self, solver: &mut Solver, budget: u64) -> Option<[Option<i16>; 6]> {
        let deadline = solver.nodes.saturating_add(budget);
        let mut values = [None; 6];
        for (value, query) in values.iter_mut().zip(&mut self.queries) {
            if let Some(query) = query {
                *value = Some(query.step(solver, deadline - solver.nodes)?);
            }
        }
        Some(values)
    }
}
