//! Keeping the screen on.

use js_sys::Promise;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{call, ignore_failure, property, window};

/// It holds until it is dropped, or the page is hidden.
pub struct WakeLock(Promise);

/// `None` where the browser has no such thing. It may also refuse, as to save the battery.
pub fn lock() -> Option<WakeLock> {
    let request: Promise = call(
        &property(&window().navigator(), "wakeLock")?,
        "request",
        &"screen".into(),
    )?
    .unchecked_into();
    ignore_failure(request.clone());
    Some(WakeLock(request))
}

impl Drop for WakeLock {
    fn drop(&mut self) {
        let granted = JsFuture::from(self.0.clone());
        spawn_local(async {
            if let Ok(lock) = granted.await {
                call(&lock, "release", &wasm_bindgen::JsValue::UNDEFINED);
            }
        });
    }
}
