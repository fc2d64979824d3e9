//! A club's tables: who gets one, what their rooms are told, and what those report.

use protocol::{
    Ending, ErrorCode, Millis, RoomCode, WireSetup,
    club::{GamePlace, MemberId, PlayedGame},
};
use rand::Rng;
use rules::{Game, Outcome, Setup, Side};
use tournament::Score;

use super::{
    handling::Handling,
    state::{ClubState, Purpose, TableRecord},
};
use crate::{
    Limits,
    calls::{BookedSeat, Booking, BookingAnswer, GameResult, Progress, Report, TableId},
};

/// How many friendly games may be unfinished: those that one member has offered, and all of the club's.
const MOST_OFFERS: usize = 12;
const MOST_FRIENDLY: usize = 256;
/// Past this, the oldest finished table is retired before its time.
const MOST_TABLES: usize = 1000;
/// Enough for every game of five rounds among 64, and for their moves.
const MOST_GAMES: usize = 500;
const MOST_MOVES: usize = 100_000;
/// How long two who have just met wait for someone else, while others are here.
const REUNION_WAIT: Millis = 10_000;

impl Handling<'_> {
    /// Pairs those who have pressed Play now.
    pub fn pair_seekers(&mut self) {
        let (now, mut seekers) = (self.now, self.club.seekers(self.now));
        let are_alone = self
            .club
            .members_who(now, |stance| stance.focus.is_here())
            .len()
            <= 2;
        let Some(record) = &mut self.club.record else {
            return;
        };
        while seekers.len() > 1 && record.has_room_for_friendly() {
            let (_, first) = seekers.remove(0);
            let last_opponent = |id| record.member(id).and_then(|member| member.last_opponent);
            let is_fresh = |&(_, other): &(Millis, MemberId)| {
                last_opponent(first) != Some(other) && last_opponent(other) != Some(first)
            };
            let has_waited =
                |&(since, _): &(Millis, MemberId)| are_alone || now >= since + REUNION_WAIT;
            if let Some(place) = seekers
                .iter()
                .position(is_fresh)
                .or_else(|| seekers.iter().position(has_waited))
            {
                let (_, second) = seekers.remove(place);
                record.add_table(
                    [first, second],
                    Purpose::PlayNow,
                    now,
                    self.random.next_u64(),
                );
            }
        }
    }
}

impl ClubState {
    pub(super) fn offer(
        &mut self,
        from: MemberId,
        to: MemberId,
        now: Millis,
        random: u64,
    ) -> Result<(), ErrorCode> {
        if from == to || self.member(to).is_none() {
            return Err(ErrorCode::Stale);
        }
        let own = self
            .friendly_tables()
            .filter(|table| table.players.contains(&from));
        if own.clone().any(|table| table.players.contains(&to)) {
            return Ok(());
        }
        let offers =
            own.filter(|table| (table.purpose, table.players[0]) == (Purpose::Offer, from));
        if offers.count() >= MOST_OFFERS || !self.has_room_for_friendly() {
            return Err(ErrorCode::TooManyTables);
        }
        self.add_table([from, to], Purpose::Offer, now, random);
        Ok(())
    }

    fn friendly_tables(&self) -> impl Iterator<Item = &TableRecord> + Clone {
        (self.tables.iter()).filter(|table| table.is_unfinished() && table.place().is_none())
    }

    fn has_room_for_friendly(&self) -> bool {
        self.friendly_tables().count() < MOST_FRIENDLY
            && self.tables.len() < MOST_TABLES + MOST_FRIENDLY
    }

    pub(super) fn add_table(
        &mut self,
        players: [MemberId; 2],
        purpose: Purpose,
        now: Millis,
        random: u64,
    ) {
        self.counts.tables += 1;
        let number = self.counts.tables;
        for (id, opponent) in [(players[0], players[1]), (players[1], players[0])] {
            if let Some(member) = self.member_mut(id) {
                (member.last_table, member.last_opponent) = (number, Some(opponent));
            }
        }
        self.tables.push(TableRecord {
            number,
            code: RoomCode::generate(random),
            players,
            purpose,
            revision: 1,
            booked: 0,
            seated: [1; 2],
            is_doubted: false,
            progress: Progress::START,
            counted: 0,
            stopped_game: 0,
            is_retired: false,
            news_at: now,
        });
        if self.tables.len() > MOST_TABLES
            && let Some(oldest) =
                (self.tables.iter_mut()).find(|table| !table.is_unfinished() && !table.is_retired)
        {
            oldest.retire(now);
        }
    }

    /// Retires finished tables once their rooms may have expired, and asks the others if they are still there.
    pub(super) fn mind_old_tables(&mut self, limits: &Limits, now: Millis) {
        let is_old = |table: &&mut TableRecord| {
            !table.owes_booking() && now >= table.news_at + limits.table_life
        };
        for table in self.tables.iter_mut().filter(is_old) {
            if table.is_unfinished() {
                (table.is_doubted, table.news_at) = (true, now)
            } else {
                table.retire(now)
            }
        }
    }

    /// `in_sight` are the members who will hear of a new table without a push.
    pub(super) fn booking(&self, table: &TableRecord, in_sight: &[MemberId]) -> Booking {
        let seat = |id| {
            let member = self.member(id).filter(|_| !table.is_retired)?;
            Some(BookedSeat {
                token: member.token.clone(),
                person: member.person.clone(),
                push: member.push.clone(),
                is_expected: in_sight.contains(&id),
            })
        };
        let opener = match table.purpose {
            Purpose::Tournament(GamePlace(_, _, 0)) | Purpose::PlayNow => Side::South,
            Purpose::Tournament(_) | Purpose::Offer => Side::North,
        };
        Booking {
            table: TableId {
                club: self.code.id(),
                number: table.number,
            },
            code: table.code,
            revision: table.revision,
            is_made: table.booked > 0,
            setup: WireSetup(Setup {
                opener,
                ..self.setup.0
            }),
            pace: self.pace,
            is_tournament: table.place().is_some(),
            seats: table.players.map(seat),
            stopped_game: table.stopped_game,
        }
    }

    pub(super) fn hear_answer(
        &mut self,
        booking: &Booking,
        answer: BookingAnswer,
        random: &mut impl Rng,
    ) {
        let is_meant = |table: &TableRecord| {
            (table.number, table.code) == (booking.table.number, booking.code)
        };
        let Some(index) = self.tables.iter().position(is_meant) else {
            return;
        };
        let table = &mut self.tables[index];
        match answer {
            BookingAnswer::CodeTaken => table.code = RoomCode::generate(random.next_u64()),
            BookingAnswer::Done if !(table.is_retired && booking.revision == table.revision) => {
                (table.booked, table.is_doubted) = (table.booked.max(booking.revision), false)
            }
            BookingAnswer::Done | BookingAnswer::Gone => {
                let table = self.tables.remove(index);
                if let Some(place) = table
                    .place()
                    .filter(|&place| table.is_unfinished() && self.score(place).is_none())
                {
                    self.set_score(place, Some(Score::Unplayed));
                }
            }
        }
    }

    /// Counts each result once, however often and in whatever order reports come.
    pub(super) fn hear_report(&mut self, report: Report, now: Millis) {
        let is_meant =
            |table: &&mut TableRecord| table.number == report.table.number && !table.is_retired;
        let Some(table) = self.tables.iter_mut().find(is_meant) else {
            return;
        };
        if report.progress <= table.progress {
            return;
        }
        let (players, place, counted) = (table.players, table.place(), table.counted);
        let results: Vec<_> = report
            .results
            .into_iter()
            .filter(|result| result.game > counted)
            .collect();
        table.counted = results.last().map_or(counted, |result| result.game);
        (table.progress, table.news_at) = (report.progress, now);
        for result in results {
            self.count(result, players, place, now);
        }
    }

    fn count(
        &mut self,
        result: GameResult,
        players: [MemberId; 2],
        place: Option<GamePlace>,
        now: Millis,
    ) {
        let GameResult {
            setup: WireSetup(setup),
            moves,
            ending,
            ..
        } = result;
        let Ok(game) = Game::replay(setup, &moves) else {
            return;
        };
        let outcome = match ending {
            // Otherwise nobody would need to play a stronger opponent.
            Ending::CalledOff(side) if place.is_some() => Some(Outcome::Win(side.other())),
            _ => ending.outcome(&game),
        };
        let score = match outcome {
            Some(Outcome::Win(Side::South)) => Score::FirstWins,
            Some(Outcome::Win(Side::North)) => Score::SecondWins,
            Some(Outcome::Draw) => Score::Draw,
            None => return,
        };
        match place {
            Some(place) => _ = self.set_score(place, Some(score)),
            None => (players.into_iter().zip(score.half_points()))
                .for_each(|(id, points)| self.award(id, points)),
        }
        self.played_at = now;
        if game.have_both_moved() {
            self.games.push(PlayedGame {
                players,
                opener: setup.opener,
                moves,
                ending,
                place,
            });
            let mut moves: usize = self.games.iter().map(|game| game.moves.len()).sum();
            while self.games.len() > MOST_GAMES || moves > MOST_MOVES {
                moves -= self.games.remove(0).moves.len();
            }
        }
    }

    pub(super) fn award(&mut self, id: MemberId, half_points: u32) {
        if let Some(member) = self.member_mut(id) {
            member.half_points = member.half_points.saturating_add(half_points);
        }
    }

    /// Returns whether the present tournament has that game.
    pub(super) fn set_score(
        &mut self,
        GamePlace(round, pairing, game): GamePlace,
        score: Option<Score>,
    ) -> bool {
        let held = self
            .tournament
            .as_mut()
            .filter(|held| held.number == round.0);
        held.is_some_and(|held| held.rounds.set_score(round.1, pairing, game, score).is_ok())
    }

    pub(super) fn score(&self, GamePlace(round, pairing, game): GamePlace) -> Option<Score> {
        let held = self
            .tournament
            .as_ref()
            .filter(|held| held.number == round.0)?;
        *held
            .rounds
            .rounds()
            .get(round.1)?
            .pairings
            .get(pairing)?
            .games
            .get(game)?
    }
}
