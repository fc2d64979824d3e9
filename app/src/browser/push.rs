//! Web Push, and the badge on the app's icon.

use js_sys::{JSON, Promise};
use protocol::sync::{PUSH_KEY_PATH, Subscription};
use serde::Deserialize;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Notification, NotificationPermission, PushManager, PushSubscription,
    PushSubscriptionOptionsInit, ServiceWorkerRegistration,
};

use super::{Listener, call, ignore_failure, is_live, network, property, window};

pub enum Failure {
    /// The player, or the browser's settings, said no.
    Refused,
    Unreachable,
}

#[derive(Deserialize)]
struct Address {
    endpoint: String,
    keys: Keys,
}

#[derive(Deserialize)]
struct Keys {
    p256dh: String,
    auth: String,
}

/// False in a chat app's browser, and on an iPhone outside the installed app.
pub fn is_supported() -> bool {
    let has = |name| property(&window(), name).is_some();
    is_live()
        && has("PushManager")
        && has("Notification")
        && property(&window().navigator(), "serviceWorker").is_some()
}

pub fn is_allowed() -> bool {
    is_supported() && Notification::permission() == NotificationPermission::Granted
}

/// Asks for permission at once, which must be in a tap, and then subscribes.
pub fn subscribe(language: &'static str) -> impl Future<Output = Result<Subscription, Failure>> {
    let asked = Notification::request_permission().map(JsFuture::from);
    async move {
        if let Ok(asked) = asked {
            let _ = asked.await;
        }
        if !is_allowed() {
            return Err(Failure::Refused);
        }
        let Address {
            endpoint,
            keys: Keys { p256dh, auth },
        } = address().await.ok_or(Failure::Unreachable)?;
        Ok(Subscription {
            endpoint,
            p256dh,
            auth,
            language: language.into(),
            site: String::new(),
        })
    }
}

/// The rooms are told too, but this holds even for one that cannot be reached.
pub async fn unsubscribe() -> Option<()> {
    let current = JsFuture::from(manager().await?.get_subscription().ok()?)
        .await
        .ok()?;
    ignore_failure(
        current
            .dyn_into::<PushSubscription>()
            .ok()?
            .unsubscribe()
            .ok()?,
    );
    Some(())
}

async fn address() -> Option<Address> {
    let options = PushSubscriptionOptionsInit::new();
    options.set_user_visible_only(true);
    options.set_application_server_key_opt_str(Some(
        &network::request("GET", PUSH_KEY_PATH, None).await.ok()?,
    ));
    let made = JsFuture::from(manager().await?.subscribe_with_options(&options).ok()?).await;
    serde_json::from_str(&JSON::stringify(&made.ok()?).ok()?.as_string()?).ok()
}

async fn manager() -> Option<PushManager> {
    let ready = is_supported().then(|| window().navigator().service_worker().ready().ok())??;
    let registration: ServiceWorkerRegistration =
        JsFuture::from(ready).await.ok()?.unchecked_into();
    registration.push_manager().ok()
}

/// Calls back with what the service worker posts: nothing when a push has come, and a table's path when
/// its notification is tapped.
pub fn on_push(mut callback: impl FnMut(Option<String>) + 'static) -> Option<Listener> {
    let container: web_sys::EventTarget =
        property(&window().navigator(), "serviceWorker")?.unchecked_into();
    Some(Listener::new(&container, "message", move |event| {
        callback(property(event, "data").and_then(|path| path.as_string()))
    }))
}

pub fn set_badge(count: usize) {
    let set = call(&window().navigator(), "setAppBadge", &count.into());
    set.map(Promise::unchecked_from_js)
        .into_iter()
        .for_each(ignore_failure);
}
