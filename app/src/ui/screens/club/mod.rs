//! A club, and the widgets of a tournament. The widgets know nothing of the network.

mod badge;
pub mod pairings;
pub mod podium;
pub mod projector;
pub mod standings;
