//! All of this tab's online play as one value, free of the DOM.
//!
//! [`Online::handle`] takes an [`Event`] and the time, and returns [`Effect`]s. A driver carries
//! those out in order, and then draws [`Online::view`]. Each socket is a `protocol` client's.

mod controller;
mod events;
mod inbox;
mod news;
mod search;
mod seat;
mod socket;
mod standing;
mod syncing;
mod view;

pub use controller::Online;
pub use events::{Channel, Effect, Event, News, Screen, SocketEvent};
pub use news::LOW_TIME;
pub use standing::Standing;
pub use view::{DEADLINE_WARNING, Engagements, OnlineView, Reminder, SeatView};
