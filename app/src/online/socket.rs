use protocol::{ErrorCode, Millis, Token, client, quota};

use super::events::{Channel, Effect};

const REST: Millis = 5 * 60 * 1000;

/// When to try a socket again, unasked, that the server has turned away.
pub fn rest_after(reason: ErrorCode, now: Millis) -> Millis {
    match reason {
        // Not all at midnight.
        ErrorCode::QuotaSpent => quota::next_renewal(now) + now % REST,
        _ => now + REST,
    }
}

/// A client, and what has been asked of the driver for it.
pub struct Socket<Client> {
    pub client: Client,
    pub channel: Channel,
    pub wake_at: Option<Millis>,
}

impl<Client> Socket<Client> {
    /// Whether an event for this channel, or with `None` for all, is for this socket.
    pub fn is_meant_by(&self, channel: Option<Channel>) -> bool {
        channel.is_none_or(|channel| channel == self.channel)
    }

    /// Passes on the client's effects that concern its socket, and returns the others.
    pub fn relay(
        &mut self,
        asked: Vec<client::Effect>,
        effects: &mut Vec<Effect>,
    ) -> Vec<client::Effect> {
        let mut others = Vec::new();
        for effect in asked {
            match effect {
                client::Effect::Open(path) => effects.push(Effect::Connect(self.channel, path)),
                client::Effect::Send(text) => effects.push(Effect::Send(self.channel, text)),
                client::Effect::Close => {
                    // A client that goes on asks for its next time after this.
                    self.wake_at = None;
                    effects.push(Effect::Disconnect(self.channel));
                }
                client::Effect::WakeAt(time) => self.wake_at = Some(time),
                other => others.push(other),
            }
        }
        others
    }
}

/// What every part of [`Online`](super::Online) draws on and adds to.
pub struct Context {
    pub now: Millis,
    pub effects: Vec<Effect>,
    channels: u32,
    entropy: Box<dyn FnMut() -> [u8; 16]>,
}

impl Context {
    pub fn new(entropy: Box<dyn FnMut() -> [u8; 16]>) -> Context {
        Context {
            now: 0,
            effects: Vec::new(),
            channels: 0,
            entropy,
        }
    }

    pub fn socket<Client>(&mut self, client: Client) -> Socket<Client> {
        self.channels += 1;
        Socket {
            client,
            channel: Channel(self.channels),
            wake_at: None,
        }
    }

    pub fn hang_up<Client>(&mut self, socket: &mut Option<Socket<Client>>) {
        self.effects.extend(
            socket
                .take()
                .map(|socket| Effect::Disconnect(socket.channel)),
        );
    }

    pub fn token(&mut self) -> Token {
        Token::new((self.entropy)())
    }

    pub fn random(&mut self) -> u64 {
        u128::from_le_bytes((self.entropy)()) as u64
    }
}
