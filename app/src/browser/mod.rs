//! Everything that touches the browser. Only [`is_live`] and `system::now` may be called while prerendering.

pub mod battery;
pub mod courier;
pub mod crash;
pub mod crypto;
pub mod engine;
pub mod files;
pub mod history;
pub mod install;
pub mod language;
pub mod lock;
pub mod network;
pub mod page;
pub mod picture;
pub mod push;
pub mod share;
pub mod sound;
pub mod storage;
pub mod system;
pub mod timer;
pub mod translation;
pub mod update;
pub mod wake;

use gloo_utils::{document, window};
use js_sys::Reflect;
use wasm_bindgen::{JsCast, JsValue};

/// A subscription, which ends when it is dropped.
pub type Listener = gloo_events::EventListener;

/// False while prerendering and under `cargo test`.
pub const fn is_live() -> bool {
    cfg!(target_arch = "wasm32")
}

/// A property that only some browsers have, if it is there and truthy.
fn property(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into())
        .ok()
        .filter(JsValue::is_truthy)
}

/// Calls a method that only some browsers have.
fn call(object: &JsValue, method: &str, argument: &JsValue) -> Option<JsValue> {
    let method: js_sys::Function = property(object, method)?.dyn_into().ok()?;
    method.call1(object, argument).ok()
}

/// Lets a promise fail without an error in the console.
fn ignore_failure(promise: js_sys::Promise) {
    wasm_bindgen_futures::spawn_local(async {
        let _ = wasm_bindgen_futures::JsFuture::from(promise).await;
    });
}
