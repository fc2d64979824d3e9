//! Joins between the browser's callbacks and Dioxus.

use std::{cell::RefCell, rc::Rc};

use dioxus::{core::Runtime, prelude::*};

use crate::browser::{self, page, system, timer::sleep};

/// Long enough for the browser to draw what has changed.
const STEP_MS: u32 = 50;
const DATE_CHECK_MS: u32 = 30_000;

/// Wraps a callback so that it can use signals when the browser calls it, outside any render.
pub fn in_scope<A, R, F: FnMut(A) -> R + 'static>(
    callback: F,
) -> impl FnMut(A) -> R + Clone + use<A, R, F> {
    let runtime = Runtime::current();
    let scope = runtime.current_scope_id();
    let callback = Rc::new(RefCell::new(callback));
    move |argument| runtime.in_scope(scope, || callback.borrow_mut()(argument))
}

/// As [`in_scope`], for a callback that may outlive its screen.
pub fn in_root_scope<A, F: FnMut(A) + 'static>(callback: F) -> impl FnMut(A) + Clone + use<A, F> {
    Runtime::current().in_scope(ScopeId::ROOT, || in_scope(callback))
}

/// Holds listeners while the component lives. Prerendering makes none.
pub fn use_listeners<T: 'static>(listen: impl FnOnce() -> T) {
    use_hook(|| Rc::new(browser::is_live().then(listen)));
}

/// Counts up from `first` to `last`, so that a heavy screen can be drawn in short steps.
/// Prerendering has `last` at once.
pub fn use_steps(first: usize, last: usize) -> usize {
    let mut step = use_signal(|| if browser::is_live() { first } else { last });
    use_hook(|| {
        spawn(async move {
            while *step.peek() < last {
                sleep(STEP_MS).await;
                step += 1;
            }
        })
    });
    step()
}

/// Today's date in days since 1970, kept true past midnight and after the page has been away.
pub fn use_today() -> u32 {
    let mut today = use_signal(|| {
        if browser::is_live() {
            system::today()
        } else {
            0
        }
    });
    let mut refresh = move || {
        if *today.peek() != system::today() {
            today.set(system::today());
        }
    };
    use_listeners(|| {
        spawn(async move {
            loop {
                sleep(DATE_CHECK_MS).await;
                refresh();
            }
        });
        page::on_visibility(in_scope(move |_| refresh()))
    });
    today()
}

/// Whether the page can be seen.
pub fn use_visible() -> Signal<bool> {
    let mut is_visible = use_signal(|| !browser::is_live() || page::is_visible());
    use_listeners(|| page::on_visibility(in_scope(move |now| is_visible.set(now))));
    is_visible
}

/// Offers each key press to `on_key`, which returns whether it took it.
pub fn use_keys(mut on_key: impl FnMut(&str) -> bool + 'static) {
    let latest = use_callback(move |key: String| on_key(&key));
    use_listeners(|| page::on_key(move |key| latest.call(key)));
}
