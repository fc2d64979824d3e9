//! The live boards of a club's view for a projector. Each is watched in its own room, and nothing of it is stored.

use std::rc::Rc;

use protocol::{
    Millis, Person,
    client::{self, RoomClient, Table, Ticket},
    club::{OpenTable, View},
    room::Attention,
};

use super::{
    events::{Channel, Effect},
    socket::{Context, Socket},
};

/// More would not be legible from the back of a room.
const MOST_BOARDS: usize = 6;

#[derive(Default)]
pub struct Projection(Vec<(OpenTable, Socket<RoomClient>)>);

impl Projection {
    pub fn boards(&self) -> Vec<(OpenTable, Rc<Table>)> {
        (self
            .0
            .iter()
            .filter_map(|(table, socket)| Some((*table, socket.client.table()?.clone()))))
        .collect()
    }

    pub fn wake_at(&self) -> Option<Millis> {
        self.0.iter().filter_map(|(_, socket)| socket.wake_at).min()
    }

    /// Watches the first tables of this club, or with `None` none. A board stays until its game is over.
    pub fn follow(&mut self, club: Option<&View>, context: &mut Context) {
        let open = club.map_or(&[][..], |club| &club.tables);
        for (_, socket) in self.0.extract_if(.., |(table, _)| !open.contains(table)) {
            context.effects.push(Effect::Disconnect(socket.channel));
        }
        let rank = |table: &OpenTable| table.place.map_or(usize::MAX, |place| place.1);
        while self.0.len() < MOST_BOARDS {
            let unwatched = open
                .iter()
                .filter(|&table| self.0.iter().all(|(shown, _)| shown != table));
            let Some(table) = unwatched.min_by_key(|table| rank(table)) else {
                break;
            };
            let client = RoomClient::new(
                Ticket::join(table.code, context.token()),
                None,
                context.random(),
            );
            let mut socket = context.socket(client);
            let asked =
                (socket.client).attend(Some(Attention::Listening), &Person::default(), context.now);
            socket.relay(asked, &mut context.effects);
            let place = self
                .0
                .partition_point(|(shown, _)| rank(shown) <= rank(table));
            self.0.insert(place, (*table, socket));
        }
    }

    /// Passes on an event for this channel or for all.
    pub fn report(
        &mut self,
        channel: Option<Channel>,
        event: client::Event<'_>,
        context: &mut Context,
    ) {
        for (_, socket) in self
            .0
            .iter_mut()
            .filter(|(_, socket)| socket.is_meant_by(channel))
        {
            let asked = socket.client.handle(event, context.now);
            socket.relay(asked, &mut context.effects);
        }
    }
}
