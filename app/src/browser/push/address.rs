//! The browser's address for Web Push, and what the service worker posts to the page.

use js_sys::JSON;
use protocol::{
    RoomCode, decode,
    sync::{PUSH_KEY_PATH, Subscription},
};
use serde::Deserialize;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Notification, NotificationPermission, PushSubscription, PushSubscriptionOptionsInit,
    ServiceWorkerRegistration,
};

use crate::browser::{Listener, is_live, network, property, window};

pub enum Failure {
    /// The player, or the browser's settings, said no.
    Blocked,
    /// The player has not allowed it, or closed the question without an answer.
    Unanswered,
    /// Our server could not be asked for its key.
    Unreachable,
    /// The browser gave no address, or only the one that is dead.
    NoAddress,
}

pub enum Posted {
    /// A push has come for this table.
    Pushed(RoomCode),
    /// The player has tapped a notification that leads to this path.
    Tapped(String),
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

/// Asks for permission at once, which must be in a tap, and then subscribes. The address has no language yet.
pub fn subscribe() -> impl Future<Output = Result<Subscription, Failure>> {
    let asked = Notification::request_permission().map(JsFuture::from);
    async move {
        let answer = async { asked.ok()?.await.ok() }.await;
        require_permission(
            answer
                .as_ref()
                .and_then(NotificationPermission::from_js_value),
        )?;
        new_address().await
    }
}

/// The browser's present address. If it has none, or only the `dead` one, this gets a new one without asking.
///
/// An installed iPhone app can deny having the permission that it has, so an address counts for more.
pub async fn renew(dead: Option<&String>) -> Result<Subscription, Failure> {
    let is_alive = |address: &Subscription| Some(&address.endpoint) != dead;
    let current = current().await;
    if let Some(address) = current
        .as_ref()
        .and_then(|current| read(current))
        .filter(is_alive)
    {
        return Ok(address);
    }
    if current.is_none() {
        require_permission(None)?;
    }
    unsubscribe().await;
    Some(new_address().await?)
        .filter(is_alive)
        .ok_or(Failure::NoAddress)
}

/// The rooms are told too, but this holds even for one that cannot be reached.
pub async fn unsubscribe() -> Option<()> {
    JsFuture::from(current().await?.unsubscribe().ok()?)
        .await
        .ok()
        .map(drop)
}

fn require_permission(answer: Option<NotificationPermission>) -> Result<(), Failure> {
    match answer.or_else(|| is_supported().then(Notification::permission)) {
        Some(NotificationPermission::Granted) => Ok(()),
        Some(NotificationPermission::Default) => Err(Failure::Unanswered),
        _ => Err(Failure::Blocked),
    }
}

async fn current() -> Option<PushSubscription> {
    let manager = registration().await?.push_manager().ok()?;
    let current = JsFuture::from(manager.get_subscription().ok()?)
        .await
        .ok()?;
    current.is_truthy().then(|| current.unchecked_into())
}

async fn new_address() -> Result<Subscription, Failure> {
    let key =
        (network::request("GET", PUSH_KEY_PATH, None).await).map_err(|_| Failure::Unreachable)?;
    let options = PushSubscriptionOptionsInit::new();
    options.set_user_visible_only(true);
    options.set_application_server_key_opt_str(Some(&key));
    let made = async {
        let manager = registration().await?.push_manager().ok()?;
        read(
            &JsFuture::from(manager.subscribe_with_options(&options).ok()?)
                .await
                .ok()?,
        )
    };
    made.await.ok_or(Failure::NoAddress)
}

fn read(subscription: &JsValue) -> Option<Subscription> {
    let Address {
        endpoint,
        keys: Keys { p256dh, auth },
    } = decode(&JSON::stringify(subscription).ok()?.as_string()?)?;
    Some(Subscription {
        endpoint,
        p256dh,
        auth,
        language: String::new(),
        site: String::new(),
    })
}

pub(super) async fn registration() -> Option<ServiceWorkerRegistration> {
    let ready = is_supported().then(|| window().navigator().service_worker().ready().ok())??;
    Some(JsFuture::from(ready).await.ok()?.unchecked_into())
}

pub fn on_posted(mut callback: impl FnMut(Posted) + 'static) -> Option<Listener> {
    let container: web_sys::EventTarget =
        property(&window().navigator(), "serviceWorker")?.unchecked_into();
    let posted = |data: JsValue| match data.as_string() {
        Some(path) => Some(Posted::Tapped(path)),
        None => Some(Posted::Pushed(
            property(&data, "pushed")?.as_string()?.parse().ok()?,
        )),
    };
    Some(Listener::new(&container, "message", move |event| {
        property(event, "data")
            .and_then(posted)
            .into_iter()
            .for_each(&mut callback);
    }))
}
