//! What a club tells of itself. It comes in parts, and a part is sent only when it has changed.

use rules::{Game, Setup, Side};
use serde::{Deserialize, Serialize};
use tournament::Tournament;

use super::{GamePlace, MemberId, RoundId};
use crate::{
    ClubCode, ClubName, Ending, Millis, Name, Person, RoomCode, WireSetup,
    room::Pace,
    wire::{SideForm, is_default},
};

/// Anyone with the code gets [`Part::Own`]. The others are for members.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Own(Own),
    About(About),
    Members(Vec<Member>),
    Presence(Presence),
    /// The one under way, or else the last.
    Tournament(Option<ClubTournament>),
    Tables(Vec<OpenTable>),
    /// The latest few, oldest first.
    Games(Vec<PlayedGame>),
    /// The tournaments before that, oldest first.
    Past(Vec<ClubTournament>),
}

/// All the parts, as they were last told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// `None` until the club has answered.
    pub own: Option<Own>,
    pub about: Option<About>,
    pub members: Vec<Member>,
    pub presence: Presence,
    pub tournament: Option<ClubTournament>,
    pub tables: Vec<OpenTable>,
    pub games: Vec<PlayedGame>,
    pub past: Vec<ClubTournament>,
}

/// What concerns one token.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Own {
    pub club: ClubName,
    pub admission: Admission,
    /// The member's tables whose games are under way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<OwnTable>,
    /// The number of the last table that the member was given.
    #[serde(skip_serializing_if = "is_default")]
    pub last_table: u32,
    /// The round under way, if it has no opponent for the member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub free_round: Option<RoundId>,
    /// Whether a tournament is under way, so that a member at a table hears of its end.
    #[serde(skip_serializing_if = "is_default")]
    pub is_tournament_running: bool,
    /// Only an organiser is told.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub knocks: Vec<Knock>,
    #[serde(skip_serializing_if = "is_default")]
    pub push_stamp: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Admission {
    #[default]
    Outside,
    /// An organiser has yet to answer.
    Waiting,
    Member(MemberId),
    TurnedAway,
    Removed,
    /// The member's place is on another device now.
    Moved,
    /// The club is no more. A page says this of one that it knew, once the code is unknown.
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnTable {
    pub code: RoomCode,
    pub opponent: MemberId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<GamePlace>,
    /// Whether the member is to be taken there: they asked for it, or it begins a round.
    pub summons: bool,
}

/// Someone who waits to be let in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knock {
    pub number: u32,
    pub person: Person,
    /// The member who has the same name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namesake: Option<MemberId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    pub code: ClubCode,
    pub setup: WireSetup,
    pub pace: Pace,
    /// Whether anyone with the link can join without an organiser's word.
    pub is_open: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub person: Person,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_organiser: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sits_out: bool,
    /// From friendly games and past tournaments. A win is two, and a draw one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half_points: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    pub here: Vec<MemberId>,
    /// Those of them who wait for an opponent.
    pub seeking: Vec<MemberId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClubTournament {
    pub number: u32,
    pub rounds: Tournament,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finished_at: Option<Millis>,
}

/// A table whose game is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenTable {
    pub code: RoomCode,
    /// South and North.
    pub players: [MemberId; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<GamePlace>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedGame {
    /// South and North.
    pub players: [MemberId; 2],
    #[serde(with = "SideForm")]
    pub opener: Side,
    pub moves: String,
    pub ending: Ending,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<GamePlace>,
}

impl View {
    pub fn apply(&mut self, part: Part) {
        match part {
            // Names are for members only, so a device keeps none once it is no member's.
            Part::Own(own) if !matches!(own.admission, Admission::Member(_)) => {
                *self = View {
                    own: Some(own),
                    ..View::default()
                }
            }
            Part::Own(own) => self.own = Some(own),
            Part::About(about) => self.about = Some(about),
            Part::Members(members) => self.members = members,
            Part::Presence(presence) => self.presence = presence,
            Part::Tournament(tournament) => self.tournament = tournament,
            Part::Tables(tables) => self.tables = tables,
            Part::Games(games) => self.games = games,
            Part::Past(past) => self.past = past,
        }
    }

    /// The parts that make this view again, but for who is here, which is soon untrue.
    pub fn lasting_parts(&self) -> Vec<Part> {
        let View {
            own,
            about,
            members,
            tournament,
            tables,
            games,
            past,
            presence: _,
        } = self.clone();
        let shared = [
            Part::Members(members),
            Part::Tournament(tournament),
            Part::Tables(tables),
            Part::Games(games),
            Part::Past(past),
        ];
        (own.map(Part::Own)
            .into_iter()
            .chain(about.map(Part::About))
            .chain(shared))
        .collect()
    }

    pub fn admission(&self) -> Option<Admission> {
        self.own.as_ref().map(|own| own.admission)
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn own_id(&self) -> Option<MemberId> {
        match self.admission()? {
            Admission::Member(id) => Some(id),
            _ => None,
        }
    }

    pub fn me(&self) -> Option<&Member> {
        self.member(self.own_id()?)
    }

    pub fn own_tables(&self) -> &[OwnTable] {
        self.own.as_ref().map_or(&[], |own| &own.tables)
    }

    pub fn knocks(&self) -> &[Knock] {
        self.own.as_ref().map_or(&[], |own| &own.knocks)
    }

    pub fn running_tournament(&self) -> Option<&ClubTournament> {
        (self.tournament.as_ref()).filter(|tournament| tournament.finished_at.is_none())
    }

    /// Those whom a round would pair now.
    pub fn players(&self, with_absent: bool) -> impl Iterator<Item = &Member> {
        let plays = move |member: &&Member| {
            !member.sits_out && (with_absent || self.presence.here.contains(&member.id))
        };
        self.members.iter().filter(plays)
    }

    /// Every member with their half points from all the club's games, the best first.
    pub fn ranking(&self) -> Vec<(&Member, u32)> {
        let latest = (self.tournament.as_ref()).map_or(Vec::new(), |held| held.rounds.standings());
        let mut ranking = Vec::new();
        for member in &self.members {
            let standing = latest.iter().find(|standing| standing.player == member.id);
            let lately = standing.map_or(0, |standing| standing.half_points);
            let points = member.half_points.saturating_add(lately);
            let place = ranking.partition_point(|&(_, other)| other >= points);
            ranking.insert(place, (member, points));
        }
        ranking
    }

    /// The member's name, or an empty one if they have left.
    pub fn name(&self, id: MemberId) -> Name {
        (self.member(id)).map_or_else(Name::default, |member| member.person.name.clone())
    }
}

impl ClubTournament {
    pub fn last_round(&self) -> RoundId {
        RoundId(self.number, self.rounds.rounds().len().saturating_sub(1))
    }
}

impl PlayedGame {
    /// `setup` is its club's.
    pub fn replay(&self, setup: Setup) -> Option<Game> {
        let opener = self.opener;
        Game::replay(Setup { opener, ..setup }, &self.moves).ok()
    }
}
