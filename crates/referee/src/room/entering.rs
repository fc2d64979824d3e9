//! How a socket gets its place in a room, and whom it displaces.

use protocol::{
    ErrorCode, Token,
    club::MAX_MEMBERS,
    is_invite_setup,
    room::{Arrival, Pace, Role},
};
use rules::Setup;

use super::{handling::Handling, sockets::Visitor, state::RoomState};

/// How many of one player's tabs may listen at once.
const MAX_LISTENERS: u64 = 16;

impl Handling<'_> {
    /// `random` picks who starts, and names the room.
    pub fn pair(&mut self, [mut south, mut north]: [Token; 2], random: u64) {
        if random % 2 == 1 {
            (south, north) = (north, south);
        }
        let mut record = RoomState::new(Pace::Quick, Setup::STANDARD, south, random, self.now);
        if record.admit(north, true, self.now) == Ok(Role::North) {
            self.room.record = Some(record);
        }
    }

    /// `random` names a room that this creates.
    pub fn greet(
        &mut self,
        from: usize,
        arrival: Arrival,
        is_admitted: bool,
        random: u64,
    ) -> Result<(), ErrorCode> {
        let Arrival {
            hello,
            person,
            pace,
            is_looking,
            is_listening,
        } = arrival;
        let earlier = (self.room.peers[from].place.as_ref()).map(|visitor| visitor.role);
        self.owed_snapshot = Some(from);
        if earlier.is_some_and(|role| role != Role::Watcher) {
            return Ok(());
        }
        let (is_seated, now) = (self.room.is_seated(&hello.token), self.now);
        if earlier.is_none() && !is_seated && !is_admitted {
            return Err(ErrorCode::RateLimited);
        }
        let id = self.room.record.as_ref().map(|record| &record.id);
        if hello.room.is_some() && hello.room.as_ref() != id {
            return Err(ErrorCode::UnknownCode);
        }
        if let Some(setup) = hello.create.filter(|_| !is_seated) {
            self.create(
                pace.unwrap_or(Pace::Relaxed),
                setup.0,
                hello.token.clone(),
                random,
            )?;
        }
        let record = self.record()?;
        // An app that does not know the game could not read its snapshots.
        let game = record.game.setup().variant();
        let is_creator = hello.create.is_some_and(|setup| setup.0.variant() == game);
        if hello.batch < game.description().batch && !is_creator {
            return Err(ErrorCode::TooOld);
        }
        let role = record.admit(hello.token.clone(), !is_listening, now)?;
        if let Some(side) = role.side() {
            record.introduce(side, person);
        }
        self.room.peers[from].place = Some(Visitor {
            role,
            tab: hello.tab,
            token: hello.token,
            reacted: None,
            is_hidden: !is_looking,
            is_listening,
            told: None,
            shown: 0,
        });
        self.make_way(from)
    }

    fn create(&mut self, pace: Pace, setup: Setup, host: Token, id: u64) -> Result<(), ErrorCode> {
        if self.room.record.is_some() {
            return Err(ErrorCode::CodeTaken);
        }
        if pace == Pace::Quick || !is_invite_setup(&setup) {
            return Err(ErrorCode::BadSetup);
        }
        self.room.record = Some(RoomState::new(pace, setup, host, id, self.now));
        Ok(())
    }

    /// Closes the sockets that `newcomer` replaces. A seat is played from the newest socket that does
    /// more than listen.
    pub fn make_way(&mut self, newcomer: usize) -> Result<(), ErrorCode> {
        let new = self.room.peers[newcomer]
            .place
            .clone()
            .ok_or(ErrorCode::HelloFirst)?;
        let (limits, mut onlookers) = (self.room.limits, 0);
        let is_onlooker = |visitor: &Visitor| visitor.role == Role::Watcher || visitor.is_listening;
        for peer in self.room.peers_in(new.role) {
            let state = &self.room.peers[peer];
            let Some(other) = state.place.as_ref().filter(|_| peer != newcomer) else {
                continue;
            };
            if other.tab == new.tab || (is_onlooker(other) && state.is_silent(&limits, self.now)) {
                self.close(peer);
            } else if is_onlooker(other) {
                onlookers += 1;
            } else if !is_onlooker(&new) {
                self.dismiss(peer, ErrorCode::TakenOver);
            }
        }
        let most = match new.role.side() {
            Some(_) => MAX_LISTENERS,
            None if self.record()?.club.is_some() => limits.watchers.max(MAX_MEMBERS as u64),
            None => limits.watchers,
        };
        match is_onlooker(&new) && onlookers >= most {
            true => Err(ErrorCode::RoomFull),
            false => Ok(()),
        }
    }
}
