//! The clock, entropy and settings that `referee` takes as arguments.

use std::{pin::pin, time::Duration};

use futures_util::future::{Either, select};
use protocol::Millis;
use referee::Limits;
use worker::{Date, Delay, Env, Result, Storage, js_sys::Reflect};

use crate::faults::{self, failure};

pub fn now() -> Millis {
    Date::now().as_millis()
}

pub fn random() -> Result<u64> {
    getrandom::u64().map_err(failure)
}

pub fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(failure)?;
    Ok(bytes)
}

/// `None` if the work takes longer than this. The timer ends with the work, so it keeps no object awake.
pub async fn within<T>(patience: Duration, work: impl Future<Output = T>) -> Option<T> {
    match select(pin!(work), pin!(Delay::from(patience))).await {
        Either::Left((result, _)) => Some(result),
        Either::Right(_) => None,
    }
}

pub async fn set_alarm(storage: &Storage, time: Millis) -> Result<()> {
    (storage.set_alarm(Duration::from_millis(time.saturating_sub(now())))).await
}

/// A bad variable is logged, and the defaults are used, so that games in progress go on.
pub fn limits(env: &Env) -> Limits {
    let lookup = |name: &str| {
        let value = Reflect::get(env, &name.into()).ok()?;
        let number = value.as_f64().map(|number| number.to_string());
        number.or_else(|| value.as_string())
    };
    Limits::from_variables(lookup).unwrap_or_else(|error| {
        faults::report("the default limits are in use", &failure(error));
        Limits::default()
    })
}
