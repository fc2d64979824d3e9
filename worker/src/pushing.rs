//! Posting to the browsers' push services.

use protocol::{RoomCode, sync::Subscription};
use referee::room::Push;
use worker::{
    AbortSignal, Env, Fetch, Headers, Method, Request, RequestInit, RequestRedirect, Result,
    js_sys::Uint8Array, web_sys,
};

use crate::{faults::failure, keys, platform};

/// A pending post keeps its room awake.
const TIMEOUT_MS: u32 = 5000;

pub fn is_deliverable(env: &Env, to: &Subscription) -> bool {
    let test_origin = env
        .var("PUSH_TEST_ORIGIN")
        .ok()
        .map(|origin| origin.to_string());
    push::is_deliverable(to, test_origin.as_deref())
}

/// Returns whether the address is worth keeping.
pub async fn send(env: &Env, push: &Push, room: RoomCode) -> Result<bool> {
    let key = keys::server_key(env).await?;
    let post = push::post(
        push,
        room,
        &key,
        &platform::random_bytes()?,
        platform::now(),
    );
    let Some(post) = post.filter(|_| is_deliverable(env, &push.to)) else {
        return Ok(false);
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
    let timeout = AbortSignal::from(web_sys::AbortSignal::timeout_with_u32(TIMEOUT_MS));
    let response = Fetch::Request(Request::new_with_init(&post.url, &init)?)
        .send_with_signal(&timeout)
        .await
        // The error may quote the player's push address.
        .map_err(|_| failure("the push service did not answer"))?;
    match response.status_code() {
        200..300 => Ok(true),
        404 | 410 => Ok(false),
        status => Err(failure(format!("the push service answered {status}"))),
    }
}
