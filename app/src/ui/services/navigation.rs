//! Moving between screens. Links are plain `<a>` elements, which the shell hands to [`go`].

use dioxus::prelude::*;

use crate::{browser::history, route::Route};

pub static ROUTE: GlobalSignal<Route> = Signal::global(Route::default);
/// Written when Back ends a detour, which is any part of the page with `data-detour`.
pub static BACKED_OUT: GlobalSignal<()> = Signal::global(|| ());

fn keeping_lang(address: &str) -> Route {
    let mut route = Route::parse(address);
    route.lang = route.lang.or(ROUTE.peek().lang);
    route
}

/// Opens an address as a new step in the browser's history.
pub fn go(address: &str) {
    let route = keeping_lang(address);
    if route != *ROUTE.peek() {
        history::push(&route.address());
        *ROUTE.write() = route;
    }
}

/// Opens an address in place of the current one, which Back then skips.
pub fn redirect(address: &str) {
    replace(keeping_lang(address));
}

/// Drops the language that the address asks for, so that the player's own choice holds.
pub fn forget_lang() {
    let route = ROUTE.peek().clone();
    if route.lang.is_some() {
        replace(Route {
            lang: None,
            ..route
        });
    }
}

fn replace(route: Route) {
    history::replace(&route.address());
    *ROUTE.write() = route;
}
