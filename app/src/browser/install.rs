//! Installing on the home screen.

use js_sys::Reflect;
use wasm_bindgen::JsValue;

use super::{Listener, call, ignore_failure, property, system::matches_media, window};

/// Where `boot.js` keeps the browser's offer, which can arrive before the wasm does.
const OFFER: &str = "installOffer";

pub fn is_installed() -> bool {
    matches_media("(display-mode: standalone)") || is_iphone_app()
}

/// Or an iPad, which calls itself a Mac, but unlike one has a touch screen.
pub fn is_iphone() -> bool {
    let navigator = window().navigator();
    let agent = navigator.user_agent().unwrap_or_default();
    agent.contains("iPhone")
        || agent.contains("iPad")
        || (agent.contains("Macintosh") && navigator.max_touch_points() > 1)
}

/// Such an app has storage of its own, and starts without Safari's.
pub fn is_iphone_app() -> bool {
    property(&window().navigator(), "standalone").is_some()
}

pub fn on_installed(mut callback: impl FnMut(()) + 'static) -> Listener {
    Listener::new(&window(), "appinstalled", move |_| callback(()))
}

/// Shows the browser's own install prompt. Returns false where there is none.
pub fn prompt() -> bool {
    let shown =
        property(&window(), OFFER).and_then(|offer| call(&offer, "prompt", &JsValue::UNDEFINED));
    let _ = Reflect::delete_property(&window(), &OFFER.into());
    shown
        .map(|answer| ignore_failure(js_sys::Promise::resolve(&answer)))
        .is_some()
}
