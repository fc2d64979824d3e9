//! A lock that one of this browser's tabs holds at a time. Closing the tab lets it go.

use js_sys::{Array, Function, Promise};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::JsFuture;

use super::{property, window};

/// Dropping it lets the next tab have it.
pub struct Lock(Option<Function>);

/// Waits for the lock of this name. Where the browser gives none, it does not wait.
pub async fn acquire(name: &str) -> Lock {
    let mut lock = Lock(None);
    let held = Promise::new(&mut |release, _| lock.0 = Some(release));
    let mut requested = None;
    let granted = Promise::new(&mut |grant, _| {
        let held = held.clone();
        let hold = Closure::once_into_js(move || grant.call0(&JsValue::NULL).map(|_| held));
        requested = property(&window().navigator(), "locks").and_then(|locks| {
            let request: Function = property(&locks, "request")?.unchecked_into();
            request.call2(&locks, &name.into(), &hold).ok()
        });
    });
    if let Some(requested) = requested {
        let _ = JsFuture::from(Promise::race(&Array::of2(&granted, &requested))).await;
    }
    lock
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(release) = &self.0 {
            let _ = release.call0(&JsValue::NULL);
        }
    }
}
