//! The object behind one link that hands tables to another device. It keeps a text until that is
//! taken, once, or its time is up.

use std::time::Duration;

use protocol::{ErrorCode, Token, handover::PATH, sync::MAX_BODY_BYTES};
use worker::{DurableObject, Env, Method, Request, Response, Result, State, durable_object};

use crate::{http, platform};

const KEY: &str = "parcel";

#[durable_object(alarm)]
pub struct Handover {
    state: State,
    life: Duration,
}

pub async fn route(mut request: Request, env: &Env) -> Result<Response> {
    let path = request.path();
    let secret =
        (path.strip_prefix(PATH)).filter(|secret| Token::try_from(secret.to_string()).is_ok());
    let (method @ (Method::Put | Method::Post), Some(secret)) = (request.method(), secret) else {
        return http::refuse(ErrorCode::BadRoute, 404);
    };
    let Some(body) = http::body(&mut request, MAX_BODY_BYTES).await? else {
        return http::refuse_large(MAX_BODY_BYTES);
    };
    let body = String::from_utf8_lossy(&body).into_owned();
    let object = env.durable_object("HANDOVER")?.get_by_name(secret)?;
    object
        .fetch_with_request(http::call(method, "/", body)?)
        .await
}

impl DurableObject for Handover {
    fn new(state: State, env: Env) -> Handover {
        Handover {
            state,
            life: Duration::from_millis(platform::limits(&env).handover),
        }
    }

    async fn fetch(&self, mut request: Request) -> Result<Response> {
        let (storage, parcel) = (self.state.storage(), request.text().await?);
        if request.method() == Method::Put {
            storage.put(KEY, parcel).await?;
            storage.set_alarm(self.life).await?;
            return Response::ok("");
        }
        let Some(parcel) = storage.get::<String>(KEY).await? else {
            return http::refuse(ErrorCode::UnknownCode, 404);
        };
        // An alarm that has failed for good is gone, and its parcel is still here.
        let is_in_time = storage.get_alarm().await?.is_some();
        storage.delete_all().await?;
        match is_in_time {
            true => Response::ok(parcel),
            false => http::refuse(ErrorCode::UnknownCode, 404),
        }
    }

    async fn alarm(&self) -> Result<Response> {
        self.state.storage().delete_all().await?;
        Response::empty()
    }
}
