//! The frame around every screen, Settings, and loading the screens on demand.

mod banner;
mod data;
pub mod frame;
mod game_files;
mod idle_reviews;
mod later;
pub mod prerender;
mod settings;
