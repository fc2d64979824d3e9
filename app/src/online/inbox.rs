//! The one socket on which a player with many tables hears of changes at all of them.

use protocol::{
    Millis,
    client::{self, Connection, InboxClient, Notice},
    inbox::{Change, InboxId},
};

use super::{
    events::Channel,
    socket::{Context, Socket, rest_after},
};

#[derive(Default)]
pub struct Inbox {
    socket: Option<(InboxId, Socket<InboxClient>)>,
    /// The server has refused it, and is not asked again before this.
    rests_until: Option<Millis>,
}

impl Inbox {
    pub fn wake_at(&self) -> Option<Millis> {
        (self.socket.as_ref()).map_or(self.rests_until, |(_, socket)| socket.wake_at)
    }

    pub fn end_rest(&mut self) {
        self.rests_until = None;
    }

    /// Connects to this inbox, or with `None` to none.
    pub fn follow(&mut self, wanted: Option<&InboxId>, context: &mut Context) {
        self.rests_until.take_if(|time| context.now >= *time);
        if let Some((_, socket)) = &self.socket
            && let Connection::Stopped(reason) = socket.client.connection()
        {
            self.rests_until = Some(rest_after(reason, context.now));
        }
        let wanted = wanted.filter(|_| self.rests_until.is_none());
        if self.socket.as_ref().map(|(id, _)| id) != wanted {
            context.hang_up(&mut self.socket.take().map(|(_, socket)| socket));
            self.socket = wanted.map(|id| {
                let client = InboxClient::new(id, context.random());
                (id.clone(), context.socket(client))
            });
            self.report(None, client::Event::Tick, context);
        }
    }

    /// Passes on an event for this channel or for all, and returns the changes that it tells of.
    pub fn report(
        &mut self,
        channel: Option<Channel>,
        event: client::Event<'_>,
        context: &mut Context,
    ) -> Vec<Change> {
        let Some((_, socket)) = self
            .socket
            .as_mut()
            .filter(|(_, socket)| socket.is_meant_by(channel))
        else {
            return Vec::new();
        };
        let asked = socket.client.handle(event, context.now);
        let changes = |effect| match effect {
            client::Effect::Notice(Notice::Changed(rooms)) => rooms,
            _ => Vec::new(),
        };
        socket
            .relay(asked, &mut context.effects)
            .into_iter()
            .flat_map(changes)
            .collect()
    }
}
