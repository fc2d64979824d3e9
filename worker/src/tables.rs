//! News of many tables in one request, so that an app needs no socket for each.

use futures_util::future::join_all;
use protocol::{
    ErrorCode, decode, encode,
    sync::{self, Answer, MAX_REQUESTS, MAX_SEATS},
};
use worker::{Env, Response, Result, Url};

use crate::{faults, http, pushing, room};

pub async fn sync(env: &Env, body: &str, url: &Url) -> Result<Response> {
    let Some(sync::Request { mut profile, seats }) = decode(body) else {
        return http::refuse(ErrorCode::BadMessage, 400);
    };
    if seats.len() > MAX_SEATS || seats.iter().any(|seat| seat.requests.len() > MAX_REQUESTS) {
        let cause = format!(
            "a request has at most {MAX_SEATS} seats, each with at most {MAX_REQUESTS} requests"
        );
        return http::refuse_because(ErrorCode::TooLarge, 413, cause);
    }
    if let Some(push) = &mut profile.push {
        push.site = url.origin().ascii_serialization();
    }
    profile.push.take_if(|to| !pushing::is_deliverable(env, to));
    let answers = join_all(seats.iter().map(|seat| room::sync(env, seat, &profile))).await;
    let or_unavailable = |answer: Result<Answer>| {
        answer.unwrap_or_else(|error| {
            faults::report("a room did not answer", &error);
            Answer::Error(ErrorCode::Unavailable)
        })
    };
    Response::ok(encode(
        &answers.into_iter().map(or_unavailable).collect::<Vec<_>>(),
    ))
}
