//! The Mancala web app.
//!
//! `play` and `save` are free of the DOM and run under `cargo test`. `browser` holds all of the
//! web-sys. `ui` draws the screens, in the browser and, for the first paint, at build time.

mod browser;
mod lang;
mod named;
mod play;
pub mod prerender;
mod save;
mod ui;

/// Clears the prerendered page, and returns the root component that is to take its place.
pub fn start() -> fn() -> dioxus::core::Element {
    browser::crash::report_panics();
    browser::page::clear_prerendered();
    ui::LiveApp
}
