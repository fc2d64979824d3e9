//! Web Push (RFC 8030, 8291 and 8292) as plain values: a [`Push`] becomes a [`Post`] for the host to
//! send. It knows no network, clock or entropy.

mod address;
mod crypto;
mod words;

pub use address::is_deliverable;
pub use crypto::ServerKey;
use protocol::{Millis, RoomCode};
use referee::room::Push;

/// How long a push service keeps a notice for a phone that is off, in seconds.
const TIME_TO_LIVE: u32 = 3 * 24 * 60 * 60;

pub struct Post {
    pub url: String,
    pub headers: [(&'static str, String); 5],
    pub body: Vec<u8>,
}

/// `random` must be secret and fresh. `None` if the address is not one that [`is_deliverable`] passes.
pub fn post(
    push: &Push,
    room: RoomCode,
    key: &ServerKey,
    random: &[u8; 48],
    now: Millis,
) -> Option<Post> {
    let to = &push.to;
    let audience = url::Url::parse(&to.endpoint).ok()?.origin();
    let (secret, salt) = random.split_at(32);
    Some(Post {
        url: to.endpoint.clone(),
        headers: [
            (
                "Authorization",
                key.authorisation(&audience.ascii_serialization(), &to.site, now),
            ),
            ("Content-Encoding", "aes128gcm".into()),
            ("TTL", TIME_TO_LIVE.to_string()),
            // A later notice of the same room replaces one that is undelivered.
            ("Topic", format!("{room}--")),
            ("Urgency", "high".into()),
        ],
        body: crypto::encrypt(words::payload(push, room).as_bytes(), to, secret, salt)?,
    })
}
