//! The clock, entropy and settings that `referee` takes as arguments.

use protocol::Millis;
use referee::Limits;
use worker::{Date, Env, Error, Result, console_error, js_sys::Reflect};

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

/// A bad variable is logged, and the defaults are used, so that games in progress go on.
pub fn limits(env: &Env) -> Limits {
    let lookup = |name: &str| {
        let value = Reflect::get(env, &name.into()).ok()?;
        let number = value.as_f64().map(|number| number.to_string());
        number.or_else(|| value.as_string())
    };
    Limits::from_variables(lookup).unwrap_or_else(|error| {
        console_error!("{error}; using the default limits");
        Limits::default()
    })
}

pub fn failure(cause: impl ToString) -> Error {
    Error::RustError(cause.to_string())
}
