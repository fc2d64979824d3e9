//! The conversation of a move: its requests, and the hashes that both devices must make alike.
//!
//! Each hash is SHA-256 of a purpose (`key`, `pass`, `promise` or `check`), a zero byte and the data.
//! Encrypted data starts with its nonce of 12 bytes, and travels as Base64, as keys do.

use protocol::{
    Token, encode,
    handover::{PATH, Reply, Request},
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::RequestInit;

use super::{call, crypto, network, property, window};
use crate::moving::{self, Problem, Secret, parcel};

/// Enough for one part on a slow phone line. Without it a dead connection would hang for minutes.
const PATIENCE_MS: u32 = 60_000;

pub async fn ask(request: &Request) -> Result<Reply, Problem> {
    moving::reply(post(&encode(request)).await)
}

async fn post(body: &str) -> Option<(u16, String)> {
    let init = RequestInit::new();
    init.set_method("POST");
    init.set_body(&body.into());
    let signal = property(&window(), "AbortSignal")
        .and_then(|signals| call(&signals, "timeout", &JsValue::from(PATIENCE_MS)));
    init.set_signal(signal.as_ref().map(JsCast::unchecked_ref));
    network::fetch(PATH, &init).await
}

async fn hash(purpose: &str, data: &[u8]) -> Result<[u8; 32], Problem> {
    crypto::hash(purpose, data).await.ok_or(Problem::CannotSeal)
}

/// What shows the server that its bearer has the link, without giving it the key.
pub async fn pass(secret: &Secret) -> Result<Token, Problem> {
    let hash = hash("pass", secret).await?;
    Ok(Token::new(std::array::from_fn(|place| hash[place])))
}

/// Binds the old device to its key before it sees the new one's. So nobody in between can try keys
/// until the two check numbers happen to agree.
pub async fn promise(public_key: &[u8]) -> Result<String, Problem> {
    Ok(parcel::to_text(&hash("promise", public_key).await?))
}

/// Four digits that are the same on both devices if they share this secret.
pub async fn check_number(shared: &[u8]) -> Result<String, Problem> {
    let [a, b, c, d, ..] = hash("check", shared).await?;
    Ok(format!("{:04}", u32::from_le_bytes([a, b, c, d]) % 10_000))
}

/// Tells whether a parcel is the one that was last sent.
pub async fn fingerprint(text: &str) -> Result<[u8; 32], Problem> {
    hash("parcel", text.as_bytes()).await
}
