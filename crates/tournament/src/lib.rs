//! The rounds, pairings and standings of a tournament, for a club's server and for the page alike.
//!
//! Players are numbers, and need no entering: whoever is present when a round starts is paired. A
//! pairing is two games with the start swapped. Nothing here knows a clock or entropy.
//!
//! ```
//! use tournament::{Score, Tournament};
//!
//! let mut cup = Tournament::default();
//! cup.start_round(&[0, 1, 2], 7)?;
//! cup.set_score(0, 0, 0, Some(Score::FirstWins))?;
//! cup.set_score(0, 0, 1, Some(Score::Draw))?;
//! let points: Vec<String> = cup.standings().iter().map(|row| row.points()).collect();
//! assert_eq!(points, ["1.5", "1", "0.5"]);
//! # Ok::<(), tournament::Error>(())
//! ```

mod pairing;
mod round;
mod standings;
mod written;

use serde::{Deserialize, Serialize};

pub use round::{Pairing, Round, Score};
pub use standings::{BYE_HALF_POINTS, Standing, points_text};

/// A club's member number, or an index into typed names.
pub type Player = u16;

/// The most players in one round. A whole tournament may see more.
pub const MOST_PRESENT: usize = 64;
pub const MOST_ROUNDS: usize = 30;

/// In JSON it is a list with one string for each [`Round`]. Reading refuses what breaks the limits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Tournament {
    rounds: Vec<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the last round still has games with no result")]
    RoundUnderWay,
    #[error("a round needs two players")]
    TooFewPlayers,
    #[error("a round holds {MOST_PRESENT} players")]
    TooManyPlayers,
    #[error("all who are present have met each other")]
    AllHaveMet,
    #[error("a tournament holds {MOST_ROUNDS} rounds")]
    TooManyRounds,
    #[error("the tournament has no such game")]
    NoSuchGame,
    #[error("a round is not written as pairings of different players")]
    UnreadableRound,
}

impl Tournament {
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Whether the last round still has a game with no score.
    pub fn is_under_way(&self) -> bool {
        self.rounds.last().is_some_and(|round| !round.is_over())
    }

    /// Whether the two have been paired, even if their games were not played.
    pub fn have_met(&self, one: Player, other: Player) -> bool {
        (self.rounds.iter().flat_map(|round| &round.pairings))
            .any(|pairing| pairing.opponent_of(one) == Some(other))
    }

    /// Why [`Tournament::start_round`] would refuse these players, if it would.
    pub fn check_round(&self, present: &[Player]) -> Result<(), Error> {
        self.field(present).map(drop)
    }

    /// Pairs those present. Their order and any repeats make no difference, and `seed` draws the lots.
    pub fn start_round(&mut self, present: &[Player], seed: u64) -> Result<(), Error> {
        let round = self.field(present)?.pair(seed);
        self.rounds.push(round);
        Ok(())
    }

    fn field(&self, present: &[Player]) -> Result<pairing::Field, Error> {
        if self.is_under_way() {
            return Err(Error::RoundUnderWay);
        }
        if self.rounds.len() >= MOST_ROUNDS {
            return Err(Error::TooManyRounds);
        }
        pairing::Field::new(self, present)
    }

    /// Sets, corrects or clears the score of a game in any round. All three numbers count from 0.
    pub fn set_score(
        &mut self,
        round: usize,
        pairing: usize,
        game: usize,
        score: Option<Score>,
    ) -> Result<(), Error> {
        *(self.rounds.get_mut(round))
            .and_then(|round| round.pairings.get_mut(pairing))
            .and_then(|pairing| pairing.games.get_mut(game))
            .ok_or(Error::NoSuchGame)? = score;
        Ok(())
    }

    /// Every game with no score becomes [`Score::Unplayed`].
    pub fn end_round(&mut self) {
        let pairings = self.rounds.iter_mut().flat_map(|round| &mut round.pairings);
        for game in pairings.flat_map(|pairing| &mut pairing.games) {
            game.get_or_insert(Score::Unplayed);
        }
    }

    /// Takes the last round away with its scores, as if it had never been started.
    pub fn undo_round(&mut self) -> Option<Round> {
        self.rounds.pop()
    }

    /// Everyone who was present in a round, best first.
    pub fn standings(&self) -> Vec<Standing> {
        self.standings_with(&[])
    }

    /// The standings with a row for each of `others` too, though they have not played yet.
    pub fn standings_with(&self, others: &[Player]) -> Vec<Standing> {
        standings::ranked(&self.rounds, others)
    }

    /// Enough rounds for up to eight players to meet everyone, and for more to find a clear winner.
    pub fn advised_rounds(players: usize) -> usize {
        match players {
            0..=1 => 0,
            2..=8 => players - 1 + players % 2,
            9..=32 => 5,
            _ => 6,
        }
    }
}
