//! Moving a player to another device: the route, and the objects behind it.

mod object;
mod route;

pub use route::route;
