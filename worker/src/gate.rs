//! The one object that counts tries per address. It stores only wrong codes, for an hour.
//!
//! Cloudflare's Rate Limiting binding would save a round trip. But it counts for at most 60 seconds, and in
//! each location apart, so it cannot hold wrong codes to an hourly limit. Neither protects the daily quota,
//! since both run only once the request has been counted.

use std::{cell::RefCell, pin::pin, time::Duration};

use futures_util::future::{Either, select};
use protocol::{decode, encode};
use referee::{Limits, WrongCodes};
use serde::{Deserialize, Serialize};
use worker::{Delay, DurableObject, Env, Request, Response, Result, State, durable_object};

use crate::{
    faults::{self, failure},
    platform,
};

const KEY: &str = "wrong-codes";
/// Enough for a round trip to another continent.
const PATIENCE: Duration = Duration::from_millis(500);

#[durable_object(alarm)]
pub struct Gate {
    state: State,
    tries: RefCell<referee::Gate>,
    /// `None` until it has been read from storage.
    wrong_codes: RefCell<Option<WrongCodes>>,
    limits: Limits,
}

impl DurableObject for Gate {
    fn new(state: State, env: Env) -> Gate {
        Gate {
            state,
            tries: RefCell::default(),
            wrong_codes: RefCell::default(),
            limits: platform::limits(&env),
        }
    }

    async fn fetch(&self, request: Request) -> Result<Response> {
        let (address, now) = (
            request.headers().get("Address")?.unwrap_or_default(),
            platform::now(),
        );
        let mut wrong_codes = match self.wrong_codes.take() {
            Some(known) => known,
            None => (self.state.storage().get::<String>(KEY).await?)
                .and_then(|text| decode(&text))
                .unwrap_or_default(),
        };
        let attempt = request
            .headers()
            .get("Attempt")?
            .and_then(|text| decode(&text));
        let is_admitted = self.tries.borrow_mut().admit(&address, &self.limits, now)
            && (attempt == Some(Attempt::Queue) || wrong_codes.admits(&address, &self.limits, now));
        let is_due =
            is_admitted && attempt == Some(Attempt::WrongCode) && wrong_codes.count(&address, now);
        let text = is_due.then(|| encode(&wrong_codes));
        self.wrong_codes.replace(Some(wrong_codes));
        if let Some(text) = text {
            self.state.storage().put(KEY, text).await?;
            let rest = WrongCodes::PERIOD - now % WrongCodes::PERIOD;
            self.state
                .storage()
                .set_alarm(Duration::from_millis(rest))
                .await?;
        }
        Ok(Response::empty()?.with_status(if is_admitted { 204 } else { 429 }))
    }

    /// No address is kept past its hour.
    async fn alarm(&self) -> Result<Response> {
        self.state.storage().delete_all().await?;
        Response::empty()
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Attempt {
    Queue,
    Room,
    WrongCode,
}

impl Attempt {
    /// For a code of a room or a club.
    pub fn at_code(is_wrong: bool) -> Attempt {
        if is_wrong {
            Attempt::WrongCode
        } else {
            Attempt::Room
        }
    }
}

/// Counts a try from `address`. If the gate is slow or out of order, play goes on without it.
pub async fn admits(env: &Env, address: &str, attempt: Attempt) -> bool {
    let answer = async {
        let mut request = Request::new("https://gate/", worker::Method::Post)?;
        request.headers_mut()?.set("Address", address)?;
        request.headers_mut()?.set("Attempt", &encode(&attempt))?;
        let gate = env.durable_object("GATE")?.get_by_name("gate")?;
        gate.fetch_with_request(request).await
    };
    let answer = match select(pin!(answer), pin!(Delay::from(PATIENCE))).await {
        Either::Left((answer, _)) => answer,
        Either::Right(_) => Err(failure("it took too long")),
    };
    let answer = answer.inspect_err(|error| _ = faults::report("the gate did not answer", error));
    !answer.is_ok_and(|response| response.status_code() == 429)
}
