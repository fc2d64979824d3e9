//! All that lasts of a club. It is stored as it is, so this is a released format.

use protocol::{
    ClubCode, ClubName, Millis, Person, RoomCode, Token, WireSetup,
    club::{Admission, ClubTournament, Founding, GamePlace, MemberId, PlayedGame},
    encode,
    room::Pace,
    sync::Subscription,
};
use serde::{Deserialize, Serialize};

use crate::{Limits, RecordError, calls::Progress, record};

const NEWEST: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClubState {
    format: u32,
    pub(super) code: ClubCode,
    pub(super) name: ClubName,
    pub(super) setup: WireSetup,
    pub(super) pace: Pace,
    /// Until then anyone with the code joins at once.
    pub(super) open_until: Millis,
    /// When it was made, or last had a result.
    pub(super) played_at: Millis,
    /// In the order in which they joined. A club without any is closed, and is kept only until its rooms have heard.
    pub(super) members: Vec<MemberRecord>,
    pub(super) knocks: Vec<KnockRecord>,
    /// The latest tokens to have lost their places, so that their holders can be told why.
    pub(super) departed: Vec<(Token, Admission)>,
    pub(super) tables: Vec<TableRecord>,
    /// The latest, oldest first.
    pub(super) games: Vec<PlayedGame>,
    /// The one under way, or else the last. Its points join the members' when the next begins.
    pub(super) tournament: Option<ClubTournament>,
    pub(super) past: Vec<ClubTournament>,
    pub(super) counts: Counts,
}

/// How many there have ever been. Each new one takes the next number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Counts {
    pub members: MemberId,
    pub knocks: u32,
    pub tables: u32,
    pub tournaments: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct MemberRecord {
    pub id: MemberId,
    pub token: Token,
    pub person: Person,
    pub is_organiser: bool,
    pub sits_out: bool,
    pub half_points: u32,
    pub push: Option<Subscription>,
    pub push_stamp: u32,
    pub last_table: u32,
    pub last_opponent: Option<MemberId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct KnockRecord {
    pub number: u32,
    pub token: Token,
    pub person: Person,
    pub at: Millis,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TableRecord {
    pub number: u32,
    pub code: RoomCode,
    /// South and North.
    pub players: [MemberId; 2],
    pub purpose: Purpose,
    /// Rises whenever its room is to be told something.
    pub revision: u32,
    /// The revision that its room has answered. It is 0 until the room is made.
    pub booked: u32,
    /// The revision that gives each seat its holder's token. Before that the room would take them for a watcher.
    pub seated: [u32; 2],
    /// Its room is to be asked if it is still there. That takes no new revision, which would count as a visit.
    pub is_doubted: bool,
    pub progress: Progress,
    /// The number of its last game whose result has been counted, or is not to be.
    pub counted: u32,
    pub stopped_game: u32,
    /// Its room is to forget both players, and then the club forgets it.
    pub is_retired: bool,
    /// When it was last changed or heard of.
    pub news_at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Purpose {
    /// South has offered North a game.
    Offer,
    PlayNow,
    Tournament(GamePlace),
}

impl ClubState {
    /// # Errors
    /// When `text` is not what [`Effect::Store`](crate::room::Effect::Store) gave, in this release or an earlier one.
    pub fn parse(text: &str) -> Result<ClubState, RecordError> {
        record::parse(text, NEWEST)
    }

    pub fn to_text(&self) -> String {
        encode(self)
    }

    /// A club that has yet to be given its first member.
    pub(super) fn new(
        code: ClubCode,
        founding: &Founding,
        limits: &Limits,
        now: Millis,
    ) -> ClubState {
        ClubState {
            format: NEWEST,
            code,
            name: founding.name.clone(),
            setup: founding.setup,
            pace: founding.pace,
            open_until: now + limits.club_open,
            played_at: now,
            members: Vec::new(),
            knocks: Vec::new(),
            departed: Vec::new(),
            tables: Vec::new(),
            games: Vec::new(),
            tournament: None,
            past: Vec::new(),
            counts: Counts::default(),
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.members.is_empty()
    }

    pub(super) fn expiry(&self, limits: &Limits) -> Millis {
        self.played_at.saturating_add(limits.club_life)
    }

    pub(super) fn member(&self, id: MemberId) -> Option<&MemberRecord> {
        self.members.iter().find(|member| member.id == id)
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Option<&mut MemberRecord> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    pub(super) fn holder(&self, token: &Token) -> Option<&MemberRecord> {
        self.members.iter().find(|member| member.token == *token)
    }

    pub(super) fn admission(&self, token: &Token) -> Admission {
        let is_waiting = self.knocks.iter().any(|knock| knock.token == *token);
        let departure = self.departed.iter().find(|(former, _)| former == token);
        match (self.holder(token), departure) {
            (Some(member), _) => Admission::Member(member.id),
            _ if is_waiting => Admission::Waiting,
            (_, Some(&(_, why))) => why,
            (None, None) => Admission::Outside,
        }
    }
}

impl TableRecord {
    pub fn place(&self) -> Option<GamePlace> {
        match self.purpose {
            Purpose::Tournament(place) => Some(place),
            Purpose::Offer | Purpose::PlayNow => None,
        }
    }

    /// Whether a game is under way there, or will be once its room is made.
    pub fn is_unfinished(&self) -> bool {
        !self.progress.is_over && self.progress.game > self.stopped_game
    }

    pub fn is_open(&self) -> bool {
        self.booked > 0 && self.is_unfinished()
    }

    pub fn owes_booking(&self) -> bool {
        self.booked < self.revision || self.is_doubted
    }

    pub fn seat_of(&self, id: MemberId) -> Option<usize> {
        self.players.iter().position(|&player| player == id)
    }

    /// Has its room told again how it is to be.
    pub fn rebook(&mut self, now: Millis) {
        (self.revision, self.news_at) = (self.revision + 1, now);
    }

    /// Ends the game under way. If it has ended already, its result may still come.
    pub fn stop(&mut self, now: Millis) {
        if self.is_unfinished() {
            self.stopped_game = self.progress.game;
            self.rebook(now);
        }
    }

    pub fn retire(&mut self, now: Millis) {
        if !std::mem::replace(&mut self.is_retired, true) {
            self.stopped_game = u32::MAX;
            self.rebook(now);
        }
    }
}
