//! The clock, entropy, and what the device says about its user.

use js_sys::Date;
use wasm_bindgen::UnwrapThrowExt;

use super::{Listener, is_live, property, window};

/// Milliseconds since 1970, or 0 while prerendering.
pub fn now() -> u64 {
    if is_live() { Date::now() as u64 } else { 0 }
}

/// Today's date here, in days since 1970.
pub fn today() -> u32 {
    let offset = Date::new_0().get_timezone_offset() * 60_000.0;
    ((Date::now() - offset) / 86_400_000.0) as u32
}

/// Today as `2026-12-25`.
pub fn iso_today() -> String {
    let midnight = Date::new(&(f64::from(today()) * 86_400_000.0).into());
    String::from(midnight.to_iso_string())
        .chars()
        .take(10)
        .collect()
}

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    // It fails only without `crypto.getRandomValues`, which is older than wasm.
    getrandom::fill(&mut bytes).unwrap_throw();
    bytes
}

pub fn random() -> u32 {
    u32::from_le_bytes(random_bytes())
}

pub fn random_id() -> String {
    format!("{:016x}", u64::from_le_bytes(random_bytes()))
}

pub fn prefers_reduced_motion() -> bool {
    matches_media("(prefers-reduced-motion: reduce)")
}

pub fn matches_media(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
}

/// Tells whether a media query matches, each time that this changes.
pub fn on_media_change(
    query: &'static str,
    mut callback: impl FnMut(bool) + 'static,
) -> Option<Listener> {
    let list = window().match_media(query).ok()??;
    Some(Listener::new(&list, "change", move |_| {
        callback(matches_media(query))
    }))
}

pub fn can_vibrate() -> bool {
    property(&window().navigator(), "vibrate").is_some()
}

/// Whether the page has had the gesture without which vibration is refused.
fn has_had_gesture() -> bool {
    let activation = property(&window().navigator(), "userActivation");
    activation.is_none_or(|activation| property(&activation, "hasBeenActive").is_some())
}

pub fn vibrate(milliseconds: u32) {
    if can_vibrate() && has_had_gesture() {
        window().navigator().vibrate_with_duration(milliseconds);
    }
}
