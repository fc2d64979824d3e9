//! Plain requests and responses.

use std::cell::RefCell;

use futures_util::StreamExt;
use protocol::{ErrorCode, Refusal, encode, room::Reply};
use worker::{Env, Method, Request, RequestInit, Response, Result};

use crate::platform;

thread_local! {
    /// Counts in this isolate's memory alone: asking the Gate would double what these requests cost.
    static TRIES: RefCell<referee::Gate> = RefCell::default();
}

pub fn refuse(code: ErrorCode, status: u16) -> Result<Response> {
    refuse_because(code, status, code.to_string())
}

pub fn refuse_large(most_bytes: usize) -> Result<Response> {
    let cause = format!("this request's body has at most {most_bytes} bytes");
    refuse_because(ErrorCode::TooLarge, 413, cause)
}

/// For a `cause` that the code's usual words would misname.
pub fn refuse_because(code: ErrorCode, status: u16, cause: String) -> Result<Response> {
    let refusal = Refusal {
        message: cause,
        ..code.into()
    };
    let mut response = Response::error(encode(&Reply::Error(refusal)), status)?;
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
pub async fn body(request: &mut Request, most_bytes: usize) -> Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    // A request with no body has no stream.
    if let Ok(mut chunks) = request.stream() {
        while let Some(chunk) = chunks.next().await {
            body.extend(chunk?);
            if body.len() > most_bytes {
                return Ok(None);
            }
        }
    }
    Ok(Some(body))
}

/// A request from the Worker, or one object, to another.
pub fn call(method: Method, path: &str, body: String) -> Result<Request> {
    let mut init = RequestInit::new();
    init.with_method(method).with_body(Some(body.into()));
    Request::new_with_init(&format!("https://object{path}"), &init)
}
