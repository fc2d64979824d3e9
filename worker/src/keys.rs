//! The one object that makes and keeps the server's key for Web Push, so that a host sets up nothing.

use std::cell::OnceCell;

use push::ServerKey;
use worker::{DurableObject, Env, Request, Response, Result, State, durable_object};

use crate::platform;

const KEY: &str = "push";

thread_local! {
    static KNOWN: OnceCell<ServerKey> = const { OnceCell::new() };
}

#[durable_object(fetch)]
pub struct Keys {
    state: State,
}

impl DurableObject for Keys {
    fn new(state: State, _: Env) -> Keys {
        Keys { state }
    }

    /// Answers with the secret. The Worker forwards no request here.
    async fn fetch(&self, _: Request) -> Result<Response> {
        let mut secret: Vec<u8> = self.state.storage().get(KEY).await?.unwrap_or_default();
        while ServerKey::new(&secret).is_none() {
            secret = platform::random_bytes::<32>()?.into();
            self.state.storage().put(KEY, &secret).await?;
        }
        Response::from_bytes(secret)
    }
}

/// It never changes, so each isolate asks once.
pub async fn server_key(env: &Env) -> Result<ServerKey> {
    if let Some(key) = KNOWN.with(|known| known.get().cloned()) {
        return Ok(key);
    }
    let keys = env.durable_object("KEYS")?.get_by_name("keys")?;
    let secret = keys.fetch_with_str("https://keys/").await?.bytes().await?;
    let key = ServerKey::new(&secret).ok_or("the stored push key is no key")?;
    Ok(KNOWN.with(|known| known.get_or_init(|| key).clone()))
}
