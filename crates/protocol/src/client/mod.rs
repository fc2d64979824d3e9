//! The page's connection logic, as state machines that know no browser.
//!
//! A [`RoomClient`] plays or watches in one room, a [`ClubClient`] keeps a place in a club, a [`LobbyClient`] waits for a quick match, and an
//! [`InboxClient`] hears of changes at many tables. Each takes an [`Event`] and the time, and returns [`Effect`]s. Reconnecting, heartbeats,
//! resending and rolling back all happen inside, so a driver has only this to do:
//!
//! 1. Hold at most one socket and one timer, and carry out the effects in order.
//! 2. Report the socket's events, and none from a socket after [`Effect::Close`].
//! 3. Report [`Event::Tick`] whenever the timer fires. It also starts a client, except a room's, which
//!    [`RoomClient::attend`] starts.
//! 4. Report [`Event::Resumed`] when the page becomes visible or the network returns.
//! 5. Draw the client's state after every call. To leave, close the socket and drop the client.
//!
//! For the time use `Date.now()`, which goes on while a phone sleeps.
//!
//! ```
//! use protocol::{Person, Token, room::{Attention, Pace}};
//! use protocol::client::{Connection, Effect, Event, RoomClient, Ticket};
//! use rules::Setup;
//!
//! # let (secret_bytes, random, seed, now) = ([7; 16], 12345, 678, 0);
//! let ticket = Ticket::create(Setup::STANDARD, Token::new(secret_bytes), random);
//! let mut client = RoomClient::new(ticket, Some(Pace::Relaxed), seed);
//! for effect in client.attend(Some(Attention::Looking), &Person::default(), now) {
//!     match effect {
//!         Effect::Save(ticket) => { /* write it to storage */ }
//!         Effect::Open(path) => { /* new WebSocket(origin + path) */ }
//!         Effect::Send(text) => { /* socket.send(text) */ }
//!         Effect::Close => { /* drop the socket's listeners, and close it */ }
//!         Effect::WakeAt(time) => { /* replace the timer */ }
//!         Effect::Notice(notice) => { /* tell the player */ }
//!     }
//! }
//! assert_eq!(client.connection(), Some(Connection::Connecting));
//! ```

mod action;
mod club;
mod inbox;
mod link;
mod lobby;
mod room;
mod state;
mod table;
mod ticket;

use rules::Side;

pub use action::Action;
pub use club::ClubClient;
pub use inbox::InboxClient;
pub use lobby::{LobbyClient, LobbyView};
pub use room::RoomClient;
pub use table::{Countdown, Phase, Table};
pub use ticket::Ticket;

use crate::{ErrorCode, Millis, club::PlayedGame, inbox::Change, room::Reaction};

/// Something that the driver saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// The timer fired, or the client is to start. An early or extra tick does no harm.
    Tick,
    /// The socket opened.
    Opened,
    /// The socket delivered this text.
    Received(&'a str),
    /// The socket closed or failed, or could not be made.
    Closed,
    /// The page became visible, or the network returned. The socket may have died unnoticed.
    Resumed,
    /// The player asked to try again, or to take the seat back from another tab. Only this ends
    /// [`Connection::Stopped`].
    Retry,
}

/// Something that the driver must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Store this in place of the client's earlier ticket, whose code may differ.
    Save(Ticket),
    /// Open a socket to this path on the page's own origin. Any earlier socket has been closed.
    Open(String),
    Send(String),
    /// Close the socket, and report nothing more from it.
    Close,
    /// Report [`Event::Tick`] at this time, in place of any earlier request.
    WakeAt(Millis),
    Notice(Notice),
}

/// Something that happens once, and so is not part of a view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A player reacted. One's own reactions come back this way too.
    Reaction(Side, Reaction),
    /// A move that was on show did not count, and the view no longer has it.
    MoveRefused,
    /// A resignation or a freeing of the seat has come to nothing, because the opponent moved first.
    Overtaken,
    /// These rooms have news up to these revisions.
    Changed(Vec<Change>),
    /// The lobby found an opponent. Go on with a [`RoomClient`] for this ticket, which is saved.
    Matched(Ticket),
    /// A club has refused a request, or could not be reached with it.
    Refused(ErrorCode),
    /// A club has sent the game that it was asked for.
    Recalled(PlayedGame),
}

/// The state of one's own connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    /// The server has not answered yet.
    Connecting,
    Connected,
    /// The connection broke just now. That is common, and usually mends within a second.
    Reconnecting,
    /// Attempts keep failing: there is no network or no server. They go on.
    Unreachable,
    /// The server refused, for one of the reasons of [`ErrorCode::is_final`].
    Stopped(ErrorCode),
}
