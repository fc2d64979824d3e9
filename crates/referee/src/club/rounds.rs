//! A club's tournaments. The pairing and the standings are the `tournament` crate's.

use protocol::{
    ErrorCode, Millis,
    club::{ClubTournament, GamePlace, MemberId, RoundId},
    room::Pace,
};
use rand::Rng;
use tournament::{Error, Score};

use super::state::{ClubState, Purpose};

/// The oldest of the past tournaments give way to these limits. A weekly one in a class reaches them after two years.
const MOST_PAST: usize = 100;
const MOST_PAST_PAIRINGS: usize = 8_000;
/// As a table's count of results, it keeps any more from being counted.
const OVERRULED: u32 = u32::MAX;

impl ClubState {
    pub(super) fn running_tournament(&self) -> Option<&ClubTournament> {
        (self.tournament.as_ref()).filter(|held| held.finished_at.is_none())
    }

    /// `after` is the last round that the organiser knew of, so that a second tap or a second organiser starts no second round.
    pub(super) fn start_round(
        &mut self,
        after: Option<RoundId>,
        players: &[MemberId],
        now: Millis,
        seed: u64,
    ) -> Result<(), ErrorCode> {
        if after != self.tournament.as_ref().map(ClubTournament::last_round) {
            return Ok(());
        }
        let running = self.running_tournament();
        let is_new = running.is_none();
        let mut held = running.cloned().unwrap_or_else(|| ClubTournament {
            number: self.counts.tournaments + 1,
            rounds: Default::default(),
            finished_at: None,
        });
        held.rounds
            .start_round(players, seed)
            .map_err(|error| match error {
                Error::TooFewPlayers => ErrorCode::TooFewPlayers,
                Error::AllHaveMet | Error::TooManyRounds => ErrorCode::NoMoreRounds,
                _ => ErrorCode::Stale,
            })?;
        self.counts.tournaments = held.number;
        if let Some(last) = self.tournament.replace(held).filter(|_| is_new) {
            self.archive(last);
        }
        // Their clocks would run while they play the round.
        if self.pace == Pace::Clock {
            let called_away = self
                .tables
                .iter_mut()
                .filter(|table| table.players.iter().any(|id| players.contains(id)));
            called_away.for_each(|table| table.stop(now));
        }
        Ok(())
    }

    /// Gives each pairing of the round a table for its next game. Whoever has left loses the games that remain.
    pub(super) fn seat_round(&mut self, now: Millis, random: &mut impl Rng) {
        let Some(held) = self
            .tournament
            .as_ref()
            .filter(|held| held.rounds.is_under_way())
        else {
            return;
        };
        let round = held.last_round();
        for (index, pairing) in held.rounds.rounds()[round.1]
            .pairings
            .clone()
            .into_iter()
            .enumerate()
        {
            let mut unplayed = (0..2)
                .filter(|&game| pairing.games[game].is_none())
                .map(|game| GamePlace(round, index, game));
            let forfeit = match pairing.players.map(|id| self.member(id).is_some()) {
                [true, true] => None,
                [true, false] => Some(Score::FirstWins),
                [false, true] => Some(Score::SecondWins),
                [false, false] => Some(Score::Unplayed),
            };
            if forfeit.is_some() {
                unplayed.for_each(|place| _ = self.set_score(place, forfeit));
            } else if let Some(place) = unplayed.next()
                && self
                    .tables
                    .iter()
                    .rev()
                    .all(|table| table.place() != Some(place) || table.counted == OVERRULED)
            {
                self.add_table(
                    pairing.players,
                    Purpose::Tournament(place),
                    now,
                    random.next_u64(),
                );
            }
        }
    }

    pub(super) fn free_round(&self, id: MemberId) -> Option<RoundId> {
        let held = self
            .tournament
            .as_ref()
            .filter(|held| held.rounds.is_under_way())?;
        let round = held.rounds.rounds().last()?;
        (round.bye == Some(id) || round.resting.contains(&id)).then(|| held.last_round())
    }

    /// A game that had ended in its room by then still counts when its report comes.
    pub(super) fn end_round(&mut self, round: RoundId, now: Millis) {
        if let Some(held) = self
            .tournament
            .as_mut()
            .filter(|held| held.last_round() == round)
        {
            held.rounds.end_round();
            let own = self
                .tables
                .iter_mut()
                .filter(|table| table.place().is_some());
            own.for_each(|table| table.stop(now));
        }
    }

    /// The organiser's word holds against any report.
    pub(super) fn overrule(
        &mut self,
        place: GamePlace,
        score: Option<Score>,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        let is_present_round =
            (self.running_tournament()).is_some_and(|held| held.last_round() == place.0);
        if score.is_none() && self.score(place).is_none() {
            return Ok(());
        }
        if !((score.is_some() || is_present_round) && self.set_score(place, score)) {
            return Err(ErrorCode::Stale);
        }
        for table in self
            .tables
            .iter_mut()
            .filter(|table| table.place() == Some(place))
        {
            table.counted = OVERRULED;
            table.stop(now);
        }
        self.played_at = now;
        Ok(())
    }

    pub(super) fn finish(&mut self, round: RoundId, now: Millis) {
        self.end_round(round, now);
        if let Some(held) = self
            .tournament
            .as_mut()
            .filter(|held| held.last_round() == round)
        {
            held.finished_at.get_or_insert(now);
        }
        self.tournament.take_if(|held| {
            let pairings = held
                .rounds
                .rounds()
                .iter()
                .flat_map(|round| &round.pairings);
            pairings
                .flat_map(|pairing| pairing.games)
                .all(|score| score == Some(Score::Unplayed))
        });
    }

    fn archive(&mut self, held: ClubTournament) {
        for standing in held.rounds.standings() {
            self.award(standing.player, standing.half_points);
        }
        self.past.push(held);
        let pairings = |past: &[ClubTournament]| -> usize {
            past.iter()
                .flat_map(|held| held.rounds.rounds())
                .map(|round| round.pairings.len())
                .sum()
        };
        while self.past.len() > MOST_PAST || pairings(&self.past) > MOST_PAST_PAIRINGS {
            self.past.remove(0);
        }
    }
}
