//! What a room tells of itself. Pairs of values are indexed by [`Side::index`].

use rules::Side;
use serde::{Deserialize, Serialize};

use crate::{
    Ending, Millis, Person, WireSetup,
    wire::{SideForm, is_default},
};

/// Declares [`Snapshot`], and its form on the wire, where the fields lie in two objects.
macro_rules! snapshot {
    (
        state { $($(#[doc = $state_doc:literal])* $state:ident: $state_type:ty,)+ }
        details { $($(#[doc = $details_doc:literal])* $details:ident: $details_type:ty,)+ }
        sparse { $($(#[doc = $sparse_doc:literal])* $sparse:ident: $sparse_type:ty,)+ }
    ) => {
        /// All that one token may know of a room.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "WireSnapshot", into = "WireSnapshot")]
        pub struct Snapshot {
            pub pace: Pace,
            $($(#[doc = $state_doc])* pub $state: $state_type,)+
            $($(#[doc = $details_doc])* pub $details: $details_type,)+
            $($(#[doc = $sparse_doc])* pub $sparse: $sparse_type,)+
        }

        #[derive(Serialize, Deserialize)]
        struct WireState {
            kind: WireKind,
            $($state: $state_type,)+
        }

        #[derive(Default, Serialize, Deserialize)]
        #[serde(default)]
        struct WireDetails {
            pace: Option<Pace>,
            can_ask: bool,
            $($details: $details_type,)+
            $(#[serde(skip_serializing_if = "is_default")] $sparse: $sparse_type,)+
        }

        impl From<WireSnapshot> for Snapshot {
            fn from(WireSnapshot { state, details }: WireSnapshot) -> Snapshot {
                Snapshot {
                    pace: match state.kind {
                        WireKind::Invite => details.pace.unwrap_or(Pace::Relaxed),
                        WireKind::Quick => Pace::Quick,
                    },
                    $($state: state.$state,)+
                    $($details: details.$details,)+
                    $($sparse: details.$sparse,)+
                }
            }
        }

        impl From<Snapshot> for WireSnapshot {
            fn from(from: Snapshot) -> WireSnapshot {
                let is_invite = from.pace != Pace::Quick;
                WireSnapshot {
                    state: WireState {
                        kind: if is_invite { WireKind::Invite } else { WireKind::Quick },
                        $($state: from.$state,)+
                    },
                    details: WireDetails {
                        pace: is_invite.then_some(from.pace),
                        can_ask: is_invite && from.guest > 0,
                        $($details: from.$details,)+
                        $($sparse: from.$sparse,)+
                    },
                }
            }
        }
    };
}

snapshot! {
    state {
        /// The room's id. Unlike its code, it is never used again.
        room: String,
        /// Rises with every stored change.
        revision: u32,
        you: Role,
        /// How many guests have sat down as North, counting the present one; 0 while that seat is free.
        guest: u32,
        /// The game's number, from 1.
        game: u32,
        setup: WireSetup,
        /// One digit per sowing.
        moves: String,
        ending: Option<Ending>,
        /// Who is at the table, and has been heard from lately.
        connected: [bool; 2],
        /// What the side to move has left, if its time is running. It stays at 0 once a claim is
        /// open. At a relaxed table it is absent until then.
        ms_left: Option<Millis>,
        /// Who has asked for a rematch.
        rematch: [bool; 2],
        score: Score,
        /// How long a client may go without sending anything.
        heartbeat_ms: Millis,
    }
    details {
        people: [Person; 2],
        /// Who gets pushes.
        notified: [bool; 2],
        /// Who has removed the table, for good.
        left: [bool; 2],
        /// How long ago the last move was made, or the game began or ended.
        idle_ms: Millis,
        /// What each has left on the clock. That of the side to move runs while `ms_left` is set.
        clocks: Option<[Millis; 2]>,
        /// Who has asked to take a move back.
        take_back: [bool; 2],
        /// Whether the player may ask that now.
        can_take_back: bool,
        /// How many moves have been taken back at this table.
        undone: u32,
        /// Whether one was in this game.
        assisted: bool,
        /// Told to the watcher who made it, and to the player who must answer.
        seat_ask: Option<SeatRequest>,
        /// Whether the watcher may ask for a seat now.
        can_ask_seat: bool,
        /// The host has sent this watcher away, so the free seat is not theirs to take.
        is_barred: bool,
        /// This watcher's seat has moved to another device.
        is_replaced: bool,
    }
    sparse {
        /// At a relaxed table, how long it is until the win can be claimed.
        claim_in_ms: Option<Millis>,
        /// When the game ended, on the server's clock.
        ended_at: Option<Millis>,
        /// Unless the page soon says that it has shown this, the player is sent a push.
        wants_shown: bool,
        /// The [`Profile::stamp`](crate::sync::Profile::stamp) that the room last got from the player.
        profile_stamp: u32,
        /// The push service no longer knows the address in that profile.
        is_push_gone: bool,
        /// The player's name and face came with the seat, from the device that had it before.
        is_person_inherited: bool,
        /// Present at a table that a club has made.
        club_game: Option<ClubGame>,
    }
}

#[derive(Serialize, Deserialize)]
struct WireSnapshot {
    state: WireState,
    #[serde(rename = "company")]
    details: WireDetails,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum WireKind {
    Invite,
    Quick,
}

/// How time runs in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// Between friends. Only after days of silence on a turn may the other end the game.
    Relaxed,
    /// Between friends. Each has a stock of time, and gains some with every sowing.
    Clock,
    /// Between strangers, with a limit on each move.
    Quick,
}

/// What a game is to its club.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClubGame {
    Friendly,
    /// It has no rematch, and whoever calls it off loses it.
    Tournament,
    /// The club has ended it with no result.
    Stopped,
}

/// A watcher's word that a seat is theirs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatRequest {
    pub number: u32,
    #[serde(with = "SideForm")]
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    South,
    North,
    Watcher,
}

impl Role {
    pub fn side(self) -> Option<Side> {
        match self {
            Role::South => Some(Side::South),
            Role::North => Some(Side::North),
            Role::Watcher => None,
        }
    }
}

impl From<Side> for Role {
    fn from(side: Side) -> Role {
        match side {
            Side::South => Role::South,
            Side::North => Role::North,
        }
    }
}

/// The results of a room's finished games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: [u32; 2],
    pub draws: u32,
}
