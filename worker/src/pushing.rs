//! Posting to the browsers' push services.

use std::time::Duration;

use protocol::sync::Subscription;
use push::Notification;
use referee::room::Delivery;
use worker::{
    AbortController, Env, Fetch, Headers, Method, Request, RequestInit, RequestRedirect, Result,
    js_sys::Uint8Array,
};

use crate::{
    faults::{self, failure},
    keys, platform,
};

/// A pending post keeps its object awake.
const PATIENCE: Duration = Duration::from_secs(5);

pub fn is_deliverable(env: &Env, to: &Subscription) -> bool {
    let test_origin = env
        .var("PUSH_TEST_ORIGIN")
        .ok()
        .map(|origin| origin.to_string());
    push::is_deliverable(to, test_origin.as_deref())
}

/// Returns why the push was not delivered, if it was not.
pub async fn send(env: &Env, notification: &Notification) -> Option<Delivery> {
    post(env, notification).await.unwrap_or_else(|error| {
        faults::report("a push failed", &error);
        Some(Delivery::Later(0))
    })
}

async fn post(env: &Env, notification: &Notification) -> Result<Option<Delivery>> {
    let key = keys::server_key(env).await?;
    let post = push::post(
        notification,
        &key,
        &platform::random_bytes()?,
        platform::now(),
    );
    let Some(post) = post.filter(|_| is_deliverable(env, &notification.to)) else {
        return Ok(Some(Delivery::Gone));
    };
    let headers = Headers::new();
    for (name, value) in &post.headers {
        headers.set(name, value)?;
    }
    let mut init = RequestInit::new();
    init.with_method(Method::Post)
        .with_headers(headers)
        .with_redirect(RequestRedirect::Manual)
        .with_body(Some(Uint8Array::from(&post.body[..]).into()));
    let (fetch, abort) = (
        Fetch::Request(Request::new_with_init(&post.url, &init)?),
        AbortController::default(),
    );
    let answer = platform::within(PATIENCE, fetch.send_with_signal(&abort.signal())).await;
    // The error may quote the player's push address.
    let Some(Ok(response)) = answer else {
        abort.abort();
        return Err(failure("the push service did not answer"));
    };
    let (status, retry_after) = (
        response.status_code(),
        response.headers().get("Retry-After")?,
    );
    let undelivered = push::failure(status, retry_after.as_deref());
    if let Some(Delivery::Later(_)) = undelivered {
        faults::report(
            "a push failed",
            &failure(format!("the push service answered {status}")),
        );
    }
    Ok(undelivered)
}
