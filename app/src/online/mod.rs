//! All of this tab's online play as one value, free of the DOM.
//!
//! [`Online::handle`] takes an [`Event`] and the time, and returns [`Effect`]s. A driver carries
//! those out in order, and then draws [`Online::view`]. Each socket is a `protocol` client's.

mod club;
mod club_life;
mod controller;
mod events;
mod inbox;
mod news;
mod projection;
mod search;
mod seat;
mod socket;
mod standing;
mod syncing;
mod view;

pub use controller::Online;
pub use events::{Channel, ClubAction, Effect, Event, News, Screen, SocketEvent, club_path};
pub use news::LOW_TIME;
pub use standing::Standing;
pub use view::{
    ClubView, DEADLINE_WARNING, Engagements, MOST_CLUBS, OnlineView, Reminder, SeatView,
};
