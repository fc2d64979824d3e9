//! A tournament from round to round.

use serde::{Deserialize, Serialize};

use crate::{Error, MOST_ROUNDS, Player, Round, Score, Standing, pairing, standings};

/// In JSON it is a list with one string for each [`Round`]. Reading refuses what breaks the limits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Tournament {
    pub(crate) rounds: Vec<Round>,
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
        pairing::Field::new(&self.rounds, present)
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
