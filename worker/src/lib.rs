//! The Cloudflare Worker behind `/api/`. It checks each request, and hands its socket to a Durable
//! Object. The objects load, ask `referee`, store and send; they decide nothing themselves.

mod calls;
mod club;
mod faults;
mod gate;
mod handover;
mod http;
mod inbox;
mod keys;
mod lobby;
mod platform;
mod pushing;
mod record;
mod room;
mod sockets;
mod tables;

use protocol::{ErrorCode, inbox::InboxId, sync, version};
use worker::{Context, Env, Method, Request, Response, Result, Url, WebSocketPair, event};

const ROOM_PATH: &str = "/api/room/";

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    let is_socket = request.headers().has("Upgrade")?;
    route(request, &env).await.or_else(|error| {
        let code = faults::report("a request failed", &error);
        match is_socket {
            true => refuse_socket(code),
            false => http::refuse(code, 503),
        }
    })
}

async fn route(request: Request, env: &Env) -> Result<Response> {
    let url = request.url()?;
    if url.path() == "/api/health" {
        return Response::ok("ok");
    }
    if is_foreign(request.headers().get("Origin")?, &url) {
        return http::refuse(ErrorCode::ForeignOrigin, 403);
    }
    let (route, name) = url
        .path()
        .split_at(url.path().rfind('/').map_or(0, |slash| slash + 1));
    let served = match (route, name) {
        (ROOM_PATH | protocol::club::PATH | protocol::inbox::PATH, _) => version::ROOM,
        ("/api/", "lobby") => version::LOBBY,
        _ => return plain(request, &url, env).await,
    };
    let upgrade = request.headers().get("Upgrade")?;
    if !upgrade.is_some_and(|upgrade| upgrade.eq_ignore_ascii_case("websocket")) {
        return http::refuse(ErrorCode::BadRoute, 426);
    }
    if let Err(refusal) = version::admit(sockets::version(&url), served) {
        return refuse_socket(refusal);
    }
    let object = match route {
        ROOM_PATH => name.parse().ok().map(|code| calls::room(env, code)),
        protocol::club::PATH => name.parse().ok().map(|id| calls::club(env, id)),
        protocol::inbox::PATH if !http::admits(&request, env)? => {
            return refuse_socket(ErrorCode::RateLimited);
        }
        protocol::inbox::PATH => InboxId::try_from(name.to_owned())
            .ok()
            .map(|id| inbox::stub(env, &id)),
        _ => Some(lobby::stub(env)),
    };
    match object {
        Some(object) => object?.fetch_with_request(request).await,
        None => refuse_socket(ErrorCode::UnknownCode),
    }
}

/// The routes that are no sockets.
async fn plain(mut request: Request, url: &Url, env: &Env) -> Result<Response> {
    if !http::admits(&request, env)? {
        return http::refuse(ErrorCode::RateLimited, 429);
    }
    if url.path().starts_with("/api/handover") {
        return handover::route(request, env).await;
    }
    let Some(body) = http::body(&mut request, sync::MAX_BODY_BYTES).await? else {
        return http::refuse_large(sync::MAX_BODY_BYTES);
    };
    let body = String::from_utf8_lossy(&body);
    match (request.method(), url.path()) {
        (Method::Post, sync::PATH) => tables::sync(env, &body, url).await,
        (Method::Get, sync::PUSH_KEY_PATH) => Response::ok(keys::server_key(env).await?.public()),
        _ => http::refuse(ErrorCode::BadRoute, 404),
    }
}

/// Browsers always name the page's origin. A program that names none could as well forge it.
fn is_foreign(origin: Option<String>, own: &Url) -> bool {
    origin.is_some_and(|origin| {
        !Url::parse(&origin)
            .is_ok_and(|page| page.host() == own.host() && page.port() == own.port())
    })
}

/// A page cannot read why an upgrade failed, so it gets a socket that says so and closes.
fn refuse_socket(code: ErrorCode) -> Result<Response> {
    let WebSocketPair { client, server } = WebSocketPair::new()?;
    server.accept()?;
    sockets::dismiss(&server, code);
    Response::from_websocket(client)
}
