//! The search for a quick match.

use protocol::{
    Millis, Token,
    client::{self, Connection, LobbyClient, LobbyView, Notice, Ticket},
};

use super::{
    events::Channel,
    socket::{Context, Socket},
};

const PAUSED: LobbyView = LobbyView {
    connection: Connection::Connecting,
    offers_computer: false,
};

#[derive(Default)]
pub struct Search {
    /// The browser's token, for as long as the player wants a match.
    pub seeker: Option<Token>,
    socket: Option<Socket<LobbyClient>>,
}

impl Search {
    pub fn view(&self) -> Option<LobbyView> {
        self.seeker.as_ref()?;
        Some(
            self.socket
                .as_ref()
                .map_or(PAUSED, |socket| socket.client.view()),
        )
    }

    pub fn wake_at(&self) -> Option<Millis> {
        self.socket.as_ref()?.wake_at
    }

    pub fn cancel(&mut self, context: &mut Context) {
        self.seeker = None;
        context.hang_up(&mut self.socket);
    }

    /// A locked phone can still answer the roll call, and a stranger would be paired with nobody.
    pub fn queue_while_seen(&mut self, is_hidden: bool, context: &mut Context) {
        match self.seeker.clone().filter(|_| !is_hidden) {
            Some(browser) if self.socket.is_none() => {
                let client = LobbyClient::new(context.token(), browser, context.random());
                self.socket = Some(context.socket(client));
                self.report(None, client::Event::Tick, context);
            }
            Some(_) => {}
            None => context.hang_up(&mut self.socket),
        }
    }

    /// Passes on an event for this channel or for all, and returns the ticket of a match.
    pub fn report(
        &mut self,
        channel: Option<Channel>,
        event: client::Event<'_>,
        context: &mut Context,
    ) -> Option<Ticket> {
        let socket = (self.socket.as_mut()).filter(|socket| socket.is_meant_by(channel))?;
        let asked = socket.client.handle(event, context.now);
        let mut others = socket.relay(asked, &mut context.effects).into_iter();
        others.find_map(|effect| match effect {
            client::Effect::Notice(Notice::Matched(ticket)) => Some(ticket),
            _ => None,
        })
    }
}
