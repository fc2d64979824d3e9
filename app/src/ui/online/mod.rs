//! The Online tab. It draws the view of `crate::online`, and `driver` carries out its effects.

mod companion;
pub mod driver;
mod game;
mod home;
mod invite;
mod room;

pub use companion::Companion;
pub use home::OnlineHome;
pub use room::RoomPage;
