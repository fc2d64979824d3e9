//! The Cloudflare Worker behind `/api/`. It checks each request, and hands its socket to a Durable
//! Object. The objects load, ask `referee`, store and send; they decide nothing themselves.

mod gate;
mod lobby;
mod platform;
mod room;
mod sockets;

use protocol::{ErrorCode, RoomCode, encode, room::Reply, version};
use worker::{Context, Env, Request, Response, Result, Url, WebSocketPair, event};

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    let url = request.url()?;
    if url.path() == "/api/health" {
        return Response::ok("ok");
    }
    let code = url.path().strip_prefix("/api/room/");
    if code.is_none() && url.path() != "/api/lobby" {
        return refuse_request(ErrorCode::BadRoute, 404);
    }
    let upgrade = request.headers().get("Upgrade")?;
    if !upgrade.is_some_and(|upgrade| upgrade.eq_ignore_ascii_case("websocket")) {
        return refuse_request(ErrorCode::BadRoute, 426);
    }
    if is_foreign(request.headers().get("Origin")?, &url) {
        return refuse_request(ErrorCode::ForeignOrigin, 403);
    }
    if let Err(refusal) = version::admit(sockets::version(&url), version::SPOKEN) {
        return refuse_socket(refusal);
    }
    let object = match code.map(str::parse::<RoomCode>) {
        Some(Err(_)) => return refuse_socket(ErrorCode::UnknownCode),
        Some(Ok(code)) => room::stub(&env, code)?,
        None => lobby::stub(&env)?,
    };
    object.fetch_with_request(request).await
}

/// Browsers always name the page's origin. A program that names none could as well forge it.
fn is_foreign(origin: Option<String>, own: &Url) -> bool {
    origin.is_some_and(|origin| {
        !Url::parse(&origin)
            .is_ok_and(|page| page.host() == own.host() && page.port() == own.port())
    })
}

fn refuse_request(code: ErrorCode, status: u16) -> Result<Response> {
    let mut response = Response::error(encode(&Reply::Error(code.into())), status)?;
    (response.headers_mut()).set("Content-Type", "application/json")?;
    Ok(response)
}

/// A page cannot read why an upgrade failed, so it gets a socket that says so and closes.
fn refuse_socket(code: ErrorCode) -> Result<Response> {
    let WebSocketPair { client, server } = WebSocketPair::new()?;
    server.accept()?;
    sockets::dismiss(&server, code);
    Response::from_websocket(client)
}
