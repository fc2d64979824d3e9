//! The Online tab. The connection logic is `protocol::client`; this drives it and draws its views.

mod driver;
mod home;
mod invite;
mod room;
pub mod search;
pub mod seats;
mod table;

pub use home::Online;
pub use room::{MY_TURN, RoomPage};
