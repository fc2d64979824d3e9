use super::{
    Connection, Effect, Event, Notice, Ticket,
    link::{Cue, Link},
};
use crate::{
    Millis, Token, decode, encode,
    lobby::{self, Reply, Request},
};

/// How long a player waits before the computer is offered.
const LONELY_AFTER: Millis = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LobbyView {
    /// The player is in the queue while this is `Connected`.
    pub connection: Connection,
    /// Nobody has come for 20 seconds. Keep the client running during a game against the computer.
    pub offers_computer: bool,
}

/// One search for a quick match. The [module's page](super) says how to drive it.
///
/// It ends with [`Notice::Matched`]. To cancel it, close the socket and drop the client.
pub struct LobbyClient {
    link: Link,
    token: Token,
    browser: Token,
    /// Set by the first event.
    lonely_at: Option<Millis>,
    offers_computer: bool,
}

impl LobbyClient {
    /// `token` is new for each search. `browser` is made once and kept in storage for all tabs.
    pub fn new(token: Token, browser: Token, seed: u64) -> LobbyClient {
        LobbyClient {
            link: Link::new(lobby::path(), seed),
            token,
            browser,
            lonely_at: None,
            offers_computer: false,
        }
    }

    pub fn view(&self) -> LobbyView {
        LobbyView {
            connection: self.link.connection(),
            offers_computer: self.offers_computer,
        }
    }

    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis) -> Vec<Effect> {
        let lonely_at = *self.lonely_at.get_or_insert(now + LONELY_AFTER);
        self.offers_computer |= now >= lonely_at;
        match self.link.handle(event, now) {
            Cue::Nothing => {}
            Cue::Greet | Cue::Refresh => self.link.ask(self.enter(), now),
            Cue::Beat => self.link.beat(self.enter(), false, now),
            Cue::Pong => self.link.answered(now),
            Cue::Read(text) => self.read(text, now),
        }
        self.link
            .flush((!self.offers_computer).then_some(lonely_at))
    }

    fn enter(&self) -> String {
        encode(&Request::Enter {
            token: self.token.clone(),
            browser: self.browser.clone(),
        })
    }

    fn read(&mut self, text: &str, now: Millis) {
        match decode(text) {
            Some(Reply::Queued {}) => self.link.answered(now),
            Some(Reply::RollCall {}) => self.link.tell(encode(&Request::Here {})),
            Some(Reply::Matched { code }) => {
                let ticket = Ticket::join(code, self.token.clone());
                self.link.finish();
                self.link.effects.push(Effect::Save(ticket.clone()));
                self.link
                    .effects
                    .push(Effect::Notice(Notice::Matched(ticket)));
            }
            Some(Reply::Error(refusal)) if refusal.code.is_final() => self.link.stop(refusal.code),
            Some(Reply::Error(_)) | None => {}
        }
    }
}
