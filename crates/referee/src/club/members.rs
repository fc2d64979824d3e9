//! How members come and go, and what an organiser can do about them.

use protocol::{
    ClubName, ErrorCode, Millis, Name, Person, Token,
    club::{Admission, MAX_MEMBERS, MemberId},
};

use super::state::{ClubState, MemberRecord};

/// How many tokens that have lost their places are remembered.
const MOST_DEPARTED: usize = 2 * MAX_MEMBERS;

impl ClubState {
    pub(super) fn namesake(&self, name: &Name) -> Option<MemberId> {
        let name = name.as_str().to_lowercase();
        let is_alike = |member: &&MemberRecord| member.person.name.as_str().to_lowercase() == name;
        self.members.iter().find(is_alike).map(|member| member.id)
    }

    /// A name that is taken gets a number, as in "Asha 2".
    pub(super) fn enrol(&mut self, token: Token, person: Person) -> Result<(), ErrorCode> {
        let id = self
            .counts
            .members
            .checked_add(1)
            .filter(|_| self.members.len() < MAX_MEMBERS);
        self.counts.members = id.ok_or(ErrorCode::ClubFull)?;
        let numbered = (2..=MAX_MEMBERS + 1).map(|number| person.name.numbered(number));
        let mut names = [person.name.clone()].into_iter().chain(numbered);
        let name = names
            .find(|name| self.namesake(name).is_none())
            .unwrap_or_default();
        self.members.push(MemberRecord {
            id: self.counts.members,
            token,
            person: Person { name, ..person },
            is_organiser: false,
            sits_out: false,
            half_points: 0,
            push: None,
            push_stamp: 0,
            last_table: 0,
            last_opponent: None,
        });
        Ok(())
    }

    /// The member's games under way pass with their place. The old device's address does not.
    pub(super) fn pass_place(&mut self, id: MemberId, token: Token, now: Millis) {
        let Some(member) = self.member_mut(id) else {
            return;
        };
        let former = std::mem::replace(&mut member.token, token);
        (member.push, member.push_stamp) = (None, 0);
        self.remember(former, Admission::Moved);
        for table in self.tables.iter_mut().filter(|table| table.is_unfinished()) {
            if let Some(seat) = table.seat_of(id) {
                table.rebook(now);
                table.seated[seat] = table.revision;
            }
        }
    }

    pub(super) fn rename(
        &mut self,
        id: MemberId,
        name: Name,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        if name.as_str().is_empty() {
            return Err(ErrorCode::NameNeeded);
        }
        if self.namesake(&name).is_some_and(|other| other != id) {
            return Err(ErrorCode::NameTaken);
        }
        let member = self.member_mut(id).ok_or(ErrorCode::Stale)?;
        if member.person.name != name {
            member.person.name = name;
            self.rebook_tables_of(id, now);
        }
        Ok(())
    }

    pub(super) fn appoint(&mut self, id: MemberId, is_organiser: bool) -> Result<(), ErrorCode> {
        let has_another =
            (self.members.iter()).any(|member| member.is_organiser && member.id != id);
        if !is_organiser && !has_another {
            return Err(ErrorCode::LastOrganiser);
        }
        self.member_mut(id).ok_or(ErrorCode::Stale)?.is_organiser = is_organiser;
        Ok(())
    }

    pub(super) fn expel(&mut self, id: MemberId, now: Millis) {
        if let Some(token) = self.member(id).map(|member| member.token.clone()) {
            self.leave(&token, now);
            self.remember(token, Admission::Removed);
            self.open_until = 0;
        }
    }

    /// The club and its rooms forget the name. Results stay, under the member's number.
    ///
    /// Nobody takes the place of a last organiser, since that could be any child. The door shuts instead.
    pub(super) fn leave(&mut self, token: &Token, now: Millis) {
        self.knocks.retain(|knock| knock.token != *token);
        let Some(id) = self.holder(token).map(|member| member.id) else {
            return;
        };
        self.members.retain(|member| member.id != id);
        self.rebook_tables_of(id, now);
        if self.members.iter().all(|member| !member.is_organiser) {
            self.open_until = 0;
        }
        if self.is_closed() {
            self.close(now);
        }
    }

    /// Deletes all but the list of rooms that have yet to forget their players.
    pub(super) fn close(&mut self, now: Millis) {
        (self.name, self.tournament) = (ClubName::default(), None);
        (
            self.members,
            self.knocks,
            self.departed,
            self.games,
            self.past,
        ) = Default::default();
        self.tables.iter_mut().for_each(|table| table.retire(now));
    }

    pub(super) fn remember(&mut self, token: Token, why: Admission) {
        self.departed.push((token, why));
        if self.departed.len() > MOST_DEPARTED {
            self.departed.remove(0);
        }
    }

    fn rebook_tables_of(&mut self, id: MemberId, now: Millis) {
        let own = self
            .tables
            .iter_mut()
            .filter(|table| table.players.contains(&id));
        own.for_each(|table| table.rebook(now));
    }
}
