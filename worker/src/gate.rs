//! The one object that counts tries per address. It keeps them in memory, and stores nothing.

use std::cell::RefCell;

use referee::Limits;
use worker::{DurableObject, Env, Request, Response, Result, State, console_error, durable_object};

use crate::platform;

#[durable_object(fetch)]
pub struct Gate {
    counts: RefCell<referee::Gate>,
    limits: Limits,
}

impl DurableObject for Gate {
    fn new(_: State, env: Env) -> Gate {
        Gate {
            counts: RefCell::default(),
            limits: platform::limits(&env),
        }
    }

    async fn fetch(&self, request: Request) -> Result<Response> {
        let address = request.headers().get("Address")?.unwrap_or_default();
        let is_admitted = (self.counts.borrow_mut()).admit(&address, &self.limits, platform::now());
        Ok(Response::empty()?.with_status(if is_admitted { 204 } else { 429 }))
    }
}

/// Counts a try from `address`. If the gate is out of order, play goes on without it.
pub async fn admits(env: &Env, address: &str) -> bool {
    let answer = async {
        let mut request = Request::new("https://gate/", worker::Method::Post)?;
        request.headers_mut()?.set("Address", address)?;
        let gate = env.durable_object("GATE")?.get_by_name("gate")?;
        gate.fetch_with_request(request).await
    };
    match answer.await {
        Ok(response) => response.status_code() != 429,
        Err(error) => {
            console_error!("the gate did not answer: {error}");
            true
        }
    }
}
