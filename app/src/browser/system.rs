//! The clock, entropy, and what the device says about its user.

use js_sys::{Date, Object, Reflect};

use super::{property, window};

/// Milliseconds since 1970.
pub fn now() -> u64 {
    Date::now() as u64
}

/// Today's date here, in days since 1970.
pub fn today() -> u32 {
    let offset = Date::new_0().get_timezone_offset() * 60_000.0;
    ((Date::now() - offset) / 86_400_000.0) as u32
}

/// A day in a language's own words, with Western digits.
pub fn format_day(at: u64, language: &str) -> String {
    let options = Object::new();
    let _ = Reflect::set(&options, &"dateStyle".into(), &"medium".into());
    let locale = format!("{language}-IN-u-nu-latn");
    Date::new(&(at as f64).into())
        .to_locale_date_string(&locale, &options)
        .into()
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
    if let Ok(crypto) = window().crypto() {
        let _ = crypto.get_random_values_with_u8_array(&mut bytes);
    }
    bytes
}

pub fn random() -> u32 {
    u32::from_le_bytes(random_bytes())
}

pub fn random_id() -> String {
    format!("{:016x}", u64::from_le_bytes(random_bytes()))
}

/// The browser's language tags, favourite first.
pub fn languages() -> Vec<String> {
    let tags = window().navigator().languages();
    tags.iter().filter_map(|tag| tag.as_string()).collect()
}

pub fn prefers_reduced_motion() -> bool {
    matches_media("(prefers-reduced-motion: reduce)")
}

pub(super) fn matches_media(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(list)) if list.matches())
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
