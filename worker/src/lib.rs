//! The Cloudflare Worker behind `/api/`.

use worker::{Context, Env, Request, Response, Result, event};

#[event(fetch)]
async fn fetch(request: Request, _: Env, _: Context) -> Result<Response> {
    match request.path().as_str() {
        "/api/health" => Response::ok("ok"),
        _ => Response::error("There is no such route.", 404),
    }
}
