//! What goes into [`Online`](super::Online), and what comes out.

use protocol::{
    ClubCode, ClubId, ErrorCode, Millis, Person, RoomCode, Token,
    client::{self, Action},
    club::{Founding, Request},
    room::{Pace, Reaction},
    sync::Profile,
};
use rules::Setup;

use crate::{
    play::{Finished, Who, link},
    route::{Page, Route},
    save::{Membership, Seat},
};

/// Names one client's socket, however often that is reopened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Channel(pub(super) u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    /// A room's page. Its address may hold no code.
    Room(Option<RoomCode>),
    /// A club's page. Its address may hold no code.
    Club {
        code: Option<ClubCode>,
        is_projected: bool,
    },
    /// The Online tab's first page.
    Home,
    #[default]
    Elsewhere,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// This is what storage holds, at the start or after another tab has changed it.
    Loaded(Vec<Seat>, Vec<Membership>, Profile),
    /// The player has changed their name, face or notifications.
    Profile(Profile),
    /// This tab was connected to these rooms before it was reloaded.
    Rejoin(Vec<RoomCode>),
    Shown(Screen),
    Invite(Setup, Pace),
    /// Gives a seat up for good, and has its room forget the player.
    Remove(RoomCode),
    /// The same for every seat and club, after all else has been erased. No result is recorded.
    RemoveAll,
    /// Whether the player is being asked which of two names to keep.
    ChoosingName(bool),
    /// Looks for a quick match, under the token that this browser's tabs share.
    Search(Token),
    CancelSearch,
    /// Gets up from the tables at which time runs. The seats stay this browser's.
    Leave,
    Act(RoomCode, Action),
    CreateClub(Founding),
    InClub(ClubId, ClubAction),
    /// The body of the answer to [`Effect::Sync`] with this number, or `None` if there was none.
    Synced(u32, Option<String>),
    /// A push says that this table has news.
    Nudged(RoomCode),
    /// Asks again at a room that has turned this tab away.
    Retry(RoomCode),
    /// Closes the reminder of a room.
    Dismiss(RoomCode),
    Socket(Channel, SocketEvent),
    /// The time of [`Effect::WakeAt`] has come. An early or extra one does no harm.
    Tick,
    /// Whether the page is out of sight, as on a locked phone.
    Hidden(bool),
    /// The page became visible, or the network came or went.
    Resumed,
}

/// Something that the player does in a club.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClubAction {
    Join(Person),
    Ask(Request),
    /// Begins or ends the wait for an opponent.
    Seek(bool),
    /// Gives up whatever place the player has, with its tables. They are then as any newcomer.
    Leave,
    /// Hands the device to someone else, who is as any newcomer. The member keeps their place.
    Lend,
    /// Asks again at a club that has turned this tab away.
    Retry,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketEvent {
    Opened,
    Received(String),
    Closed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Open a socket to this path, in place of the channel's earlier one.
    Connect(Channel, String),
    Send(Channel, String),
    /// Close the socket, and report nothing more from it.
    Disconnect(Channel),
    /// Report [`Event::Tick`] at this time, in place of any earlier request.
    WakeAt(Millis),
    Save(Box<Seat>),
    Forget(RoomCode),
    SaveMembership(Box<Membership>),
    ForgetMembership(ClubId),
    SaveProfile(Profile),
    /// POST this to [`protocol::sync::PATH`], and report [`Event::Synced`] with the number.
    Sync(u32, String),
    /// A sound and a buzz: a friend has come, a match is made, or it is the player's turn.
    Chime,
    /// Another sound and a buzz: the player's time is running out.
    Warn,
    /// The push service no longer knows the profile's address, so get a new one.
    RenewPush,
    /// Add a game to the history.
    Record(Finished),
    /// Open an address as a new step in the browser's history.
    Go(String),
    /// Open an address in place of the present one.
    Redirect(String),
    Announce(News),
    /// Report [`Event::Search`].
    SearchAgain,
}

/// Something that the player is told once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Matched,
    /// The opponent never moved, so the search goes on.
    Requeued,
    /// A move against this opponent did not count.
    MoveRefused(Who),
    /// The player has this many seconds left.
    LowTime(u64),
    /// The opponent moved first, so what the player confirmed was not done.
    Overtaken,
    SeatDeclined,
    Joined(Who),
    TakeBackDeclined(Who),
    TakenBack,
    Reaction(Who, Reaction),
    /// A club has a game for the player.
    ClubTable,
    /// This newcomer waits to be let in.
    Knock(Who),
    LetIn,
    /// A round has begun with no opponent for the player.
    FreeRound,
    ClubRefused(ErrorCode),
}

impl Screen {
    pub fn of(route: &Route) -> Screen {
        match &route.page {
            Page::Club(code) => Screen::Club {
                code: ClubCode::find(&link::decode(code)).ok(),
                is_projected: route
                    .query
                    .get("view")
                    .is_some_and(|view| view == "projector"),
            },
            Page::Join(code) => Screen::Room(RoomCode::find(&link::decode(code)).ok()),
            Page::Online => Screen::Home,
            _ => Screen::Elsewhere,
        }
    }
}

/// The address of a club's page, or of its view for a projector.
pub fn club_path(code: ClubCode, is_projected: bool) -> String {
    code.path() + if is_projected { "?view=projector" } else { "" }
}

impl SocketEvent {
    pub(super) fn for_client(&self) -> client::Event<'_> {
        match self {
            SocketEvent::Opened => client::Event::Opened,
            SocketEvent::Received(text) => client::Event::Received(text),
            SocketEvent::Closed => client::Event::Closed,
        }
    }
}
