//! localStorage.

use gloo_storage::{LocalStorage, SessionStorage, Storage};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::JsCast;
use web_sys::StorageEvent;

use super::{Listener, ignore_failure, property, window};
use crate::save::Store;

/// `None` when the browser blocks storage.
pub fn open() -> Option<Box<dyn Store>> {
    // `gloo_storage` would throw past Rust.
    window().local_storage().ok()??;
    Some(Box::new(LocalStorage))
}

/// A value of this tab's, which outlives a reload.
pub fn tab_value<T: DeserializeOwned>(key: &str) -> Option<T> {
    let text = has_session().then(|| SessionStorage::raw().get_item(key).ok())???;
    json::decode(&text).ok()
}

pub fn set_tab_value(key: &str, value: &impl Serialize) {
    if has_session() {
        let _ = SessionStorage::set(key, value);
    }
}

fn has_session() -> bool {
    matches!(window().session_storage(), Ok(Some(_)))
}

/// Calls back with each key that another tab changes, or `None` when it clears them all.
pub fn on_change(mut callback: impl FnMut(Option<String>) + 'static) -> Listener {
    Listener::new(&window(), "storage", move |event| {
        if let Some(change) = event.dyn_ref::<StorageEvent>() {
            callback(change.key());
        }
    })
}

/// Asks the browser not to evict what is stored. It may refuse.
pub fn ask_to_persist() {
    let navigator = window().navigator();
    if property(&navigator, "storage").is_some()
        && let Ok(answer) = navigator.storage().persist()
    {
        ignore_failure(answer);
    }
}

/// Values pass as text, since a damaged one must be kept to the letter.
impl Store for LocalStorage {
    fn get(&self, key: &str) -> Option<String> {
        Self::raw().get_item(key).ok()?
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        Self::raw().set_item(key, text).is_ok()
    }

    fn remove(&mut self, key: &str) {
        Self::delete(key);
    }

    fn keys(&self) -> Vec<String> {
        let keys = js_sys::Object::keys(Self::raw().unchecked_ref::<js_sys::Object>());
        keys.iter().filter_map(|key| key.as_string()).collect()
    }
}
