//! How a socket enters a club, and how a newcomer becomes a member.

use protocol::{
    ClubCode, ErrorCode, Millis, Person, Token,
    club::{Admission, Focus, MAX_MEMBERS, MemberId, Stance, Ticket},
    is_invite_setup,
    room::Pace,
};
use rand::RngExt;

use super::{
    handling::Handling,
    sockets::{KnockPush, Visitor},
    state::{ClubState, KnockRecord},
};
use crate::{Limits, limits::DAY};

/// How long the name of someone who waits to be let in is kept.
const KNOCK_LIFE: Millis = 7 * DAY;
/// Past these, the socket that was heard from longest ago is closed.
const MOST_SOCKETS_OF_ONE: usize = 8;
const MOST_OUTSIDERS: usize = 3 * MAX_MEMBERS;

impl Handling<'_> {
    pub fn enter(
        &mut self,
        from: usize,
        ticket: &Ticket,
        stance: Stance,
        is_admitted: bool,
    ) -> Result<(), ErrorCode> {
        let is_known = self.club.knows(ticket);
        if !is_known && !is_admitted {
            return Err(ErrorCode::RateLimited);
        }
        if !is_known {
            self.found(ticket)?;
        }
        self.run_errands(ticket)?;
        let record = self.record()?;
        if record.admission(&ticket.token) == Admission::Outside && ticket.code != record.code {
            return Err(ErrorCode::UnknownCode);
        }
        // An app that does not know the game could not read what the club tells.
        if ticket.batch < record.setup.0.variant().description().batch {
            return Err(ErrorCode::TooOld);
        }
        let token = ticket.token.clone();
        self.club.peers[from].place = Some(Visitor {
            token,
            stance,
            since: self.now,
            told: Vec::new(),
        });
        self.thin_out(MOST_SOCKETS_OF_ONE, |_, token| *token == ticket.token);
        self.thin_out(MOST_OUTSIDERS, |record, token| {
            record.holder(token).is_none()
        });
        Ok(())
    }

    fn found(&mut self, ticket: &Ticket) -> Result<(), ErrorCode> {
        let Some(founding) = &ticket.create else {
            return Ok(());
        };
        if self.club.record.is_some() {
            return Err(ErrorCode::CodeTaken);
        }
        let is_named =
            !founding.name.as_str().is_empty() && !founding.organiser.name.as_str().is_empty();
        if !is_named || founding.pace == Pace::Quick || !is_invite_setup(&founding.setup.0) {
            return Err(ErrorCode::BadSetup);
        }
        let mut record = ClubState::new(ticket.code, founding, &self.club.limits, self.now);
        record.enrol(ticket.token.clone(), founding.organiser.clone())?;
        record.members[0].is_organiser = true;
        self.club.record = Some(record);
        Ok(())
    }

    /// These need no code, since each token is proof enough.
    fn run_errands(&mut self, ticket: &Ticket) -> Result<(), ErrorCode> {
        let now = self.now;
        for lender in &ticket.lenders {
            let unheld = Token::new(self.random.random());
            let record = self.record()?;
            match record.admission(lender) {
                Admission::Member(id) => record.pass_place(id, unheld, now),
                _ => record.leave(lender, now),
            }
        }
        let record = self.record()?;
        ticket
            .leavers
            .iter()
            .for_each(|leaver| record.leave(leaver, now));
        for former in &ticket.formers {
            match (record.admission(former), record.admission(&ticket.token)) {
                (Admission::Member(id), Admission::Outside | Admission::Moved) => {
                    record.pass_place(id, ticket.token.clone(), now)
                }
                (Admission::Waiting, Admission::Outside) => {
                    let knocks = record
                        .knocks
                        .iter_mut()
                        .filter(|knock| knock.token == *former);
                    knocks.for_each(|knock| knock.token = ticket.token.clone());
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn thin_out(&mut self, most: usize, is_counted: impl Fn(&ClubState, &Token) -> bool) {
        let (peers, record) = (&self.club.peers, self.club.record.as_ref());
        let counted = (0..peers.len()).filter(|&peer| {
            (record.zip(peers[peer].place.as_ref()))
                .is_some_and(|(record, visitor)| is_counted(record, &visitor.token))
        });
        if counted.clone().count() > most
            && let Some(stalest) = counted.min_by_key(|&peer| peers[peer].heard)
        {
            self.dismiss(stalest, ErrorCode::RoomFull);
        }
    }

    pub fn join(&mut self, token: Token, person: Person) -> Result<(), ErrorCode> {
        let now = self.now;
        let looking = self
            .club
            .members_who(now, |stance| stance.focus == Focus::Club);
        let record = self.record()?;
        match record.admission(&token) {
            Admission::Member(_) | Admission::Waiting => return Ok(()),
            Admission::Outside => {}
            // Such a token entered without the code, which may have been changed to keep it out.
            _ => return Err(ErrorCode::NotAllowed),
        }
        if person.name.as_str().is_empty() {
            return Err(ErrorCode::NameNeeded);
        }
        // A namesake may be that member on a new device, which only an organiser can tell.
        let has_namesake = record.namesake(&person.name).is_some();
        if now < record.open_until && !has_namesake {
            return record.enrol(token, person);
        }
        if record.knocks.len() >= MAX_MEMBERS {
            return Err(ErrorCode::ClubFull);
        }
        let unaware = (record.members.iter())
            .filter(|member| member.is_organiser && !looking.contains(&member.id));
        // The event has few calls to spare, and a club needs few organisers.
        let pushes = unaware
            .filter_map(|member| member.push.clone())
            .take(8)
            .map(|to| KnockPush {
                to,
                code: record.code,
                club: record.name.clone(),
                newcomer: person.name.clone(),
            });
        let pushes = pushes.collect();
        record.counts.knocks += 1;
        record.knocks.push(KnockRecord {
            number: record.counts.knocks,
            token,
            person,
            at: now,
        });
        self.orders.pushes = pushes;
        Ok(())
    }

    /// Those who came by a link that has been changed must not go on to join by it.
    pub fn dismiss_outsiders(&mut self) {
        for peer in 0..self.club.peers.len() {
            let both = self
                .club
                .record
                .as_ref()
                .zip(self.club.peers[peer].place.as_ref());
            if both.is_some_and(|(record, visitor)| {
                record.admission(&visitor.token) == Admission::Outside
            }) {
                self.dismiss(peer, ErrorCode::UnknownCode);
            }
        }
    }
}

impl ClubState {
    pub(super) fn let_in(
        &mut self,
        number: u32,
        place_of: Option<MemberId>,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        let Some(knock) = self
            .knocks
            .iter()
            .find(|knock| knock.number == number)
            .cloned()
        else {
            return Ok(());
        };
        match place_of {
            Some(id) if self.member(id).is_none() => return Err(ErrorCode::Stale),
            Some(id) => self.pass_place(id, knock.token, now),
            None => self.enrol(knock.token, knock.person)?,
        }
        self.knocks.retain(|knock| knock.number != number);
        Ok(())
    }

    pub(super) fn turn_away(&mut self, number: u32) {
        if let Some(place) = self.knocks.iter().position(|knock| knock.number == number) {
            let token = self.knocks.remove(place).token;
            self.remember(token, Admission::TurnedAway);
        }
    }

    pub(super) fn open_door(&mut self, limits: &Limits, now: Millis) {
        self.open_until = now + limits.club_open;
        for knock in self.knocks.clone() {
            if self.namesake(&knock.person.name).is_none() {
                // Whoever finds the club full goes on waiting.
                let _ = self.let_in(knock.number, None, now);
            }
        }
    }

    /// Returns whether it was changed. The door shuts, as three letters are soon guessed, and those who came by the old link go.
    pub(super) fn change_link(&mut self, from: ClubCode, random: u64) -> bool {
        let is_current = self.code == from;
        if is_current {
            (self.code, self.open_until) = (from.changed(random), 0);
            self.knocks.clear();
        }
        is_current
    }

    pub(super) fn knock_expiry(&self) -> Option<Millis> {
        self.knocks.first().map(|knock| knock.at + KNOCK_LIFE)
    }

    pub(super) fn drop_stale_knocks(&mut self, now: Millis) {
        self.knocks.retain(|knock| now < knock.at + KNOCK_LIFE);
    }
}
