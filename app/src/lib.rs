//! The Mancala web app.
//!
//! `play` and `save` are free of the DOM and run under `cargo test`. `browser` holds all of the
//! web-sys. `ui` draws the screens, in the browser and, for the first paint, at build time.

mod browser;
mod lang;
mod named;
pub mod play;
pub mod prerender;
pub mod save;
mod ui;

use dioxus::core::VirtualDom;

/// Clears the prerendered page, and returns the app that is to take its place.
pub async fn start() -> VirtualDom {
    browser::crash::report_panics();
    // The prerendered page stays on show until its screen can be drawn.
    let later = match ui::Route::parse(&browser::page::address()).page {
        ui::Page::Play => None,
        // It can be read as it is, which is better than any message.
        ui::Page::Learn => Some(ui::later::keep_downloading(|| {}).await),
        _ => ui::later::download().await.ok(),
    };
    let seen = ui::PicturesSeen::count();
    browser::page::clear_prerendered();
    VirtualDom::new_with_props(ui::live_app, later).with_root_context(seen)
}
