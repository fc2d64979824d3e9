//! The Online tab. It draws the view of `crate::online`, and `driver` carries out its effects.

mod actions;
mod clubs;
mod companion;
pub mod driver;
mod game;
pub mod handover;
pub mod home;
pub mod identity;
mod invite;
mod menu;
mod name_question;
pub mod notify;
pub mod qr;
mod removal;
mod result;
mod room;
mod tables;

pub use companion::Companion;
pub use home::OnlineHome;
pub use room::{RoomPage, add_room_extras};
