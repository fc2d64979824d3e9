//! A club, and the widgets of a tournament. The widgets know nothing of the network.

mod badge;
mod door;
mod fields;
mod founding;
mod games;
mod home;
mod invitation;
mod members;
mod organising;
mod page;
pub mod pairings;
pub mod podium;
mod projected;
pub mod projector;
mod requests;
mod rounds;
pub mod standings;

pub use page::ClubPage;
