//! The object of one offer, or of one address's allowance. Neither outlives a link.

use std::time::Duration;

use protocol::{
    Millis, decode, encode,
    handover::{self, Denial, MoveCode, Reply, Terms},
};
use referee::handover::{Allowance, Charge, Effect, Offer};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use worker::{DurableObject, Env, Request, Response, Result, State, durable_object};

use crate::{faults::failure, platform};

const KEY: &str = "state";

/// What the route asks of an object.
#[derive(Serialize, Deserialize)]
pub enum Errand {
    Offer(MoveCode, handover::Request),
    Allowance(Charge),
}

#[durable_object(alarm)]
pub struct Handover {
    state: State,
    life: Millis,
}

impl DurableObject for Handover {
    fn new(state: State, env: Env) -> Handover {
        let life = platform::limits(&env).handover;
        Handover { state, life }
    }

    async fn fetch(&self, mut request: Request) -> Result<Response> {
        let errand = decode(&request.text().await?).ok_or(failure("the errand is not known"))?;
        let reply = match errand {
            Errand::Allowance(charge) => self.charge(charge).await?,
            Errand::Offer(code, handover::Request::Open(terms)) => self.open(code, terms).await?,
            Errand::Offer(_, handover::Request::Owner { owner, step, .. }) => {
                (self.step(|offer, now| offer.owner(&owner, step, now))).await?
            }
            Errand::Offer(_, handover::Request::Taker { taker, step, .. }) => {
                (self.step(|offer, now| offer.taker(&taker, step, now))).await?
            }
        };
        let status = match reply {
            Reply::Refused(denial) => denial.status(),
            _ => 200,
        };
        let mut response = Response::ok(encode(&reply))?.with_status(status);
        (response.headers_mut()).set("Content-Type", "application/json")?;
        Ok(response)
    }

    async fn alarm(&self) -> Result<Response> {
        self.state.storage().delete_all().await?;
        Response::empty()
    }
}

impl Handover {
    async fn read<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        let text: Option<String> = self.state.storage().get(KEY).await?;
        Ok(text.as_deref().and_then(decode))
    }

    /// Stores a state that is to go when a link made now would.
    async fn keep(&self, state: &impl Serialize) -> Result<()> {
        let storage = self.state.storage();
        storage.put(KEY, encode(state)).await?;
        storage.set_alarm(Duration::from_millis(self.life)).await
    }

    async fn charge(&self, charge: Charge) -> Result<Reply> {
        let before: Allowance = self.read().await?.unwrap_or_default();
        let mut allowance = before.clone();
        let outcome = allowance.charge(charge, platform::now(), self.life);
        if allowance != before {
            self.keep(&allowance).await?;
        }
        Ok(outcome.map_or_else(Reply::Refused, |()| Reply::Done))
    }

    async fn open(&self, code: MoveCode, terms: Terms) -> Result<Reply> {
        if self.read::<Offer>().await?.is_some() {
            return Ok(Reply::Refused(Denial::CodeInUse));
        }
        match Offer::open(terms, platform::now() + self.life) {
            Ok(offer) => self.keep(&offer).await?,
            Err(denial) => return Ok(Reply::Refused(denial)),
        }
        let minutes = self.life.div_ceil(60_000);
        Ok(Reply::Opened { code, minutes })
    }

    async fn step(
        &self,
        step: impl FnOnce(&mut Offer, Millis) -> std::result::Result<Effect, Denial>,
    ) -> Result<Reply> {
        let Some(before) = self.read::<Offer>().await? else {
            return Ok(Reply::Refused(Denial::Gone));
        };
        let (storage, mut offer) = (self.state.storage(), before.clone());
        let reply = match step(&mut offer, platform::now()) {
            Err(denial) => Reply::Refused(denial),
            Ok(Effect::Reply(reply)) => reply,
            Ok(Effect::Store { key, text }) => {
                storage.put(&key, text).await.map(|()| Reply::Done)?
            }
            Ok(Effect::Send {
                key,
                revision,
                count,
            }) => {
                let text = (storage.get(&key).await?).ok_or(failure("a part is missing"))?;
                Reply::Part {
                    revision,
                    count,
                    text,
                }
            }
            Ok(Effect::Erase) => storage.delete_all().await.map(|()| Reply::Done)?,
        };
        if offer != before {
            storage.put(KEY, encode(&offer)).await?;
        }
        Ok(reply)
    }
}
