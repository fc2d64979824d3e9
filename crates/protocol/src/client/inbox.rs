use super::{
    Connection, Effect, Event, Notice,
    link::{Cue, Link},
};
use crate::{
    Millis, PING, decode, encode,
    inbox::{InboxId, Reply, Request},
};

const HEARTBEAT: Millis = 30_000;

/// The socket to a player's inbox. The [module's page](super) says how to drive it.
///
/// It reports [`Notice::Changed`] with every room when it connects, and then with each that changes.
pub struct InboxClient {
    link: Link,
}

impl InboxClient {
    pub fn new(id: &InboxId, seed: u64) -> InboxClient {
        let link = Link::new(id.path(), seed).with_slow_heartbeat(HEARTBEAT);
        InboxClient { link }
    }

    pub fn connection(&self) -> Connection {
        self.link.connection()
    }

    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis) -> Vec<Effect> {
        match self.link.handle(event, now) {
            // A socket that still answers has missed nothing.
            Cue::Nothing | Cue::Refresh => {}
            Cue::Greet => self.link.ask(encode(&Request::Listen {}), now),
            Cue::Beat => self.link.beat(PING.into(), false, now),
            Cue::Pong => self.link.answered(now),
            Cue::Read(text) => match decode(text) {
                Some(Reply::Changed { rooms }) => {
                    self.link.answered(now);
                    self.link
                        .effects
                        .push(Effect::Notice(Notice::Changed(rooms)));
                }
                Some(Reply::Error(refusal)) if refusal.code.is_final() => {
                    self.link.stop(refusal.code);
                }
                Some(Reply::Error(_)) | None => {}
            },
        }
        self.link.flush(None)
    }
}
