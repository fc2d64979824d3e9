//! The Mancala web app.
//!
//! `ui` draws the screens, in the browser and, for the first paint, at build time. `browser` holds
//! all of the web-sys. The rest is free of both, and runs under `cargo test`.

mod browser;
pub mod coach;
mod contact;
mod games;
mod lang;
pub mod moving;
mod named;
pub mod online;
mod order;
mod part;
pub mod play;
mod route;
pub mod save;
mod stage;
mod svg;
pub mod tournament;
mod ui;
mod words;

pub use ui::{prerender, start};
