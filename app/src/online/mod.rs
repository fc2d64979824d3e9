//! All of this tab's online play as one value, free of the DOM.
//!
//! [`Online::handle`] takes an [`Event`] and the time, and returns [`Effect`]s. A driver carries
//! those out in order, and then draws [`Online::view`]. Each socket is a `protocol` client's.

mod controller;
mod events;
mod line;
mod search;
mod seat;
mod syncing;
mod view;

pub use controller::Online;
pub use events::{Channel, Effect, Event, News, Screen, SocketEvent};
pub use view::{Engagements, Live, OnlineView, Reminder, SeatPhase, SeatView, Standing, is_timed};
