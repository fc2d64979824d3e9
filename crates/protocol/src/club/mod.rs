//! The messages of a club. `docs/protocol.md` describes them.

mod view;

use serde::{Deserialize, Serialize};
use tournament::Score;
pub use view::{
    About, Admission, ClubTournament, Knock, Member, OpenTable, Own, OwnTable, Part, PlayedGame,
    Presence, View,
};

use crate::{
    ClubCode, ClubId, ClubName, Name, Person, Refusal, Token, VERSION, WireSetup, room::Pace,
    sync::Subscription, wire::is_default,
};

pub const PATH: &str = "/api/club/";
pub const MAX_MEMBERS: usize = 64;

/// A member's number. A club never uses one twice.
pub type MemberId = tournament::Player;

/// The path of a club's socket.
pub fn path(id: ClubId) -> String {
    format!("{PATH}{id}?v={VERSION}")
}

/// From a page to a club. Any of them can safely be repeated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// The first message on a socket.
    Enter {
        ticket: Ticket,
        stance: Stance,
    },
    Look(Stance),
    /// Asks for whatever has changed, and makes the club look at who has fallen silent.
    Check {},
    /// Where the member's pushes go. [`Own::push_stamp`] repeats the stamp.
    Reach {
        push: Option<Subscription>,
        stamp: u32,
    },
    /// Joins, or waits for an organiser if the club is not open or a member has this name.
    Join(Person),
    /// Makes a table with this member, unless the two have a friendly game under way.
    Offer {
        to: MemberId,
    },
    /// Asks for a finished game of the present tournament.
    Recall {
        place: GamePlace,
    },
    /// Whether the member stays out of the rounds to come.
    SitOut {
        sits_out: bool,
    },

    // Only an organiser may send the rest.
    /// Pairs those who are here, or `with_absent` all. Begins a tournament if none is under way.
    StartRound {
        after: Option<RoundId>,
        with_absent: bool,
    },
    /// Stops the round's games. Those without a result give no points.
    EndRound {
        round: RoundId,
    },
    /// Sets or corrects a result, and stops its game if that is under way. Without a score, a game of the present round is played again.
    SetScore {
        place: GamePlace,
        score: Option<Score>,
    },
    /// Ends the tournament after this round. One without any result is dropped.
    Finish {
        round: RoundId,
    },
    /// Makes a newcomer a member, or gives them the place of one who has lost their device.
    LetIn {
        knock: u32,
        place_of: Option<MemberId>,
    },
    TurnAway {
        knock: u32,
    },
    Rename {
        member: MemberId,
        name: Name,
    },
    /// Also shuts the door, or they could walk back in.
    Remove {
        member: MemberId,
    },
    Appoint {
        member: MemberId,
        is_organiser: bool,
    },
    /// Opens the club to its link for a while, and lets in those who wait. Or shuts it.
    OpenDoor {
        is_open: bool,
    },
    ChangeLink {
        from: ClubCode,
    },
    /// Deletes the club.
    Close {},
}

/// From a club to a page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// The parts that this socket has not been told as they are now.
    Club {
        parts: Vec<Part>,
        /// Whether this answers the oldest unanswered request that [is a deed](Request::is_deed).
        #[serde(default, skip_serializing_if = "is_default")]
        is_answer: bool,
    },
    Game(PlayedGame),
    Error(Refusal),
}

/// All that is needed to get into a club, and back into it. It holds secrets, so it belongs in no export.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// A token that the club knows gets in with an older code too.
    pub code: ClubCode,
    /// It also owns the member's seat at each of the club's tables.
    pub token: Token,
    /// Makes the club if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub create: Option<Founding>,
    /// The place of any of these, which other devices have handed over, passes to `token`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub formers: Vec<Token>,
    /// These leave the club, which forgets their names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leavers: Vec<Token>,
    /// These have handed the device to someone else. They stay members, and the tokens stop working.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lenders: Vec<Token>,
    /// The newest batch of games that the sender knows. A club with a later game answers `too_old`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub batch: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Founding {
    pub name: ClubName,
    pub setup: WireSetup,
    pub pace: Pace,
    pub organiser: Person,
}

/// What a page is doing about its club.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stance {
    pub focus: Focus,
    /// The member wants an opponent now. It is their [`Own::last_table`], so the wish ends with their next table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeks_after: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Focus {
    /// The club's page is in sight. Only such a socket is told what does not concern its own member.
    Club,
    /// The member has just been there, and is at a board or on another screen.
    Nearby,
    /// The member has just been there, and the app is out of sight.
    Hidden,
    /// The member is not here. The socket only listens for tables and newcomers.
    #[default]
    Away,
}

/// A tournament's number, and the index of one of its rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundId(pub u32, pub usize);

/// A round, the index of one of its pairings, and that of one of the pairing's two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GamePlace(pub RoundId, pub usize, pub usize);

impl Request {
    /// Whether a page must send it again until it is answered. The others say nothing that the next `enter` does not.
    pub fn is_deed(&self) -> bool {
        !matches!(
            self,
            Request::Enter { .. } | Request::Look(_) | Request::Check {}
        )
    }
}

impl Ticket {
    /// How many tokens each list may have, so that the first message stays within its limit.
    pub const MOST_LISTED: usize = 6;

    pub fn new(code: ClubCode, token: Token) -> Ticket {
        Ticket {
            code,
            token,
            create: None,
            formers: Vec::new(),
            leavers: Vec::new(),
            lenders: Vec::new(),
            batch: 0,
        }
    }

    /// Whether it has something to tell that the club is not known to have heard.
    pub fn has_errand(&self) -> bool {
        self.create.is_some()
            || [&self.formers, &self.leavers, &self.lenders]
                .iter()
                .any(|list| !list.is_empty())
    }
}

impl Focus {
    pub fn is_here(self) -> bool {
        self != Focus::Away
    }

    pub fn is_in_sight(self) -> bool {
        matches!(self, Focus::Club | Focus::Nearby)
    }
}
