//! The Online tab. The connection logic is `protocol::client`; this drives it and draws its views.

mod driver;
mod home;
mod invite;
mod reminder;
mod room;
mod search;
pub mod seats;
pub mod session;
mod table;

pub use home::Online;
pub use reminder::Reminder;
pub use room::RoomPage;

/// Whether this tab is in a room or a queue, which a reload would drop.
pub fn is_engaged() -> bool {
    session::ROOM().is_some() || search::SEARCH().is_some()
}
