//! Keeping the screen on.

use std::{cell::RefCell, rc::Rc};

use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{Listener, call, document, property, window};

/// It holds until it is dropped, or the page is hidden.
///
/// A browser may refuse it, as Safari does outside a tap, or take it back. Each tap then asks again.
pub struct WakeLock {
    _granted: Rc<Granted>,
    _taps: Listener,
}

#[derive(Default)]
struct Granted(RefCell<Option<JsValue>>);

impl WakeLock {
    pub fn hold() -> WakeLock {
        let granted = Rc::new(Granted::default());
        request(&granted);
        let held = Rc::downgrade(&granted);
        let taps = Listener::new(&document(), "pointerup", move |_| {
            let is_held = |lock: &JsValue| property(lock, "released").is_none();
            if let Some(granted) = held
                .upgrade()
                .filter(|granted| !granted.0.borrow().as_ref().is_some_and(is_held))
            {
                request(&granted);
            }
        });
        WakeLock {
            _granted: granted,
            _taps: taps,
        }
    }
}

fn request(granted: &Rc<Granted>) -> Option<()> {
    let asked = call(
        &property(&window().navigator(), "wakeLock")?,
        "request",
        &"screen".into(),
    )?;
    let granted = Rc::downgrade(granted);
    spawn_local(async move {
        // Whichever lock nobody keeps is dropped here, and so released.
        let lock = Granted(RefCell::new(
            JsFuture::from(asked.unchecked_into::<Promise>()).await.ok(),
        ));
        if let Some(kept) = granted.upgrade().filter(|_| lock.0.borrow().is_some()) {
            kept.0.swap(&lock.0);
        }
    });
    Some(())
}

impl Drop for Granted {
    fn drop(&mut self) {
        if let Some(lock) = self.0.get_mut() {
            call(lock, "release", &JsValue::UNDEFINED);
        }
    }
}
