//! Plain requests and responses.

use std::cell::RefCell;

use futures_util::StreamExt;
use protocol::{ErrorCode, encode, room::Reply, sync::MAX_BODY_BYTES};
use worker::{Env, Method, Request, RequestInit, Response, Result};

use crate::platform;

thread_local! {
    /// Counts in this isolate's memory alone: asking the Gate would double what these requests cost.
    static TRIES: RefCell<referee::Gate> = RefCell::default();
}

pub fn refuse(code: ErrorCode, status: u16) -> Result<Response> {
    let mut response = Response::error(encode(&Reply::Error(code.into())), status)?;
    (response.headers_mut()).set("Content-Type", "application/json")?;
    Ok(response)
}

/// Counts a request, and says whether its address is within its limit.
pub fn admits(request: &Request, env: &Env) -> Result<bool> {
    let address = request
        .headers()
        .get("CF-Connecting-IP")?
        .unwrap_or_default();
    Ok(TRIES
        .with_borrow_mut(|tries| tries.admit(&address, &platform::limits(env), platform::now())))
}

/// `None` if it is too large, which is seen without reading the rest.
pub async fn body(request: &mut Request) -> Result<Option<String>> {
    let mut body = Vec::new();
    // A request with no body has no stream.
    if let Ok(mut chunks) = request.stream() {
        while let Some(chunk) = chunks.next().await {
            body.extend(chunk?);
            if body.len() > MAX_BODY_BYTES {
                return Ok(None);
            }
        }
    }
    Ok(Some(String::from_utf8_lossy(&body).into_owned()))
}

/// A request from the Worker, or one object, to another.
pub fn call(method: Method, path: &str, body: String) -> Result<Request> {
    let mut init = RequestInit::new();
    init.with_method(method).with_body(Some(body.into()));
    Request::new_with_init(&format!("https://object{path}"), &init)
}
