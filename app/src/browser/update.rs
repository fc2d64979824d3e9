//! The service worker, and the switch to a new build.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

use super::{Listener, ignore_failure, page, property, window};

thread_local! {
    static REGISTRATION: RefCell<Option<ServiceWorkerRegistration>> = const { RefCell::new(None) };
}

/// Absent on plain `http://` and in some private windows.
fn container() -> Option<ServiceWorkerContainer> {
    property(&window().navigator(), "serviceWorker").map(JsCast::unchecked_into)
}

/// Makes the app work offline, and calls back once a newer build is stored and ready.
pub fn register(on_ready: impl FnMut(()) + Clone + 'static) {
    let Some(container) = container() else { return };
    spawn_local(async move {
        let Ok(registration) = JsFuture::from(container.register("/sw.js")).await else {
            return;
        };
        let Ok(registration) = registration.dyn_into::<ServiceWorkerRegistration>() else {
            return;
        };
        REGISTRATION.set(Some(registration.clone()));
        watch(&registration, on_ready.clone());
        let found = registration.clone();
        Listener::new(&registration, "updatefound", move |_| {
            watch(&found, on_ready.clone())
        })
        .forget();
        // An installed app can stay open for weeks without loading a page.
        page::on_visibility(move |visible| {
            if visible && window().navigator().on_line() {
                registration.update().into_iter().for_each(ignore_failure);
            }
        })
        .forget();
    });
}

fn watch(registration: &ServiceWorkerRegistration, mut on_ready: impl FnMut(()) + 'static) {
    let watched = registration.clone();
    let mut check = move || {
        if watched.waiting().is_some() && watched.active().is_some() {
            on_ready(());
        }
    };
    check();
    if let Some(worker) = registration.installing() {
        Listener::new(&worker, "statechange", move |_| check()).forget();
    }
}

/// Calls back when a service worker takes this page over, and so begins to store what it fetches.
pub fn on_takeover(mut callback: impl FnMut(()) + 'static) -> Option<Listener> {
    let container = container()?;
    Some(Listener::new(&container, "controllerchange", move |_| {
        callback(())
    }))
}

/// Reloads this tab into the newer build. Other tabs go on with theirs.
pub fn switch() {
    match REGISTRATION.with_borrow(|registration| registration.as_ref()?.waiting()) {
        Some(worker) => {
            Listener::once(&worker, "statechange", |_| page::reload()).forget();
            let _ = worker.post_message(&"activate".into());
        }
        None => page::reload(),
    }
}
