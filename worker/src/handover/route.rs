use protocol::{
    ErrorCode, encode,
    handover::{self, MAX_BODY_BYTES, MoveCode, PATH},
};
use referee::handover::Charge;
use worker::{Env, Method, Request, Response, Result};

use super::object::Errand;
use crate::{http, platform};

pub async fn route(mut request: Request, env: &Env) -> Result<Response> {
    if request.method() != Method::Post || request.path() != PATH {
        return http::refuse(ErrorCode::BadRoute, 404);
    }
    let Some(body) = http::body(&mut request, MAX_BODY_BYTES).await? else {
        return http::refuse_large(MAX_BODY_BYTES);
    };
    let Some(asked) = protocol::decode(&String::from_utf8_lossy(&body)) else {
        return http::refuse(ErrorCode::BadMessage, 400);
    };
    let code = match &asked {
        // Whoever could choose a code would learn which are in use.
        handover::Request::Open(_) => MoveCode::generate(platform::random()?),
        handover::Request::Owner { code, .. } | handover::Request::Taker { code, .. } => *code,
    };
    let address = request.headers().get("CF-Connecting-IP")?;
    let allowance = format!(
        "address {}",
        referee::handover::address_key(&address.unwrap_or_default())
    );
    let (cost, refund) = Charge::around(&asked, code);
    if let Some(cost) = cost {
        let answer = send(env, &allowance, Errand::Allowance(cost)).await?;
        if answer.status_code() != 200 {
            return Ok(answer);
        }
    }
    let answer = send(env, &format!("offer {code}"), Errand::Offer(code, asked)).await?;
    if let Some(refund) = refund.filter(|_| answer.status_code() == 200) {
        send(env, &allowance, Errand::Allowance(refund)).await?;
    }
    Ok(answer)
}

async fn send(env: &Env, object: &str, errand: Errand) -> Result<Response> {
    let object = env.durable_object("HANDOVER")?.get_by_name(object)?;
    let call = http::call(Method::Post, "/", encode(&errand))?;
    object.fetch_with_request(call).await
}
