//! What one device leaves on the server for another: its tables, and who its player is.

use protocol::{Person, client::Ticket, decode, encode, sync::MAX_SEATS, table::Pace};
use serde::{Deserialize, Serialize};

use super::view::OnlineView;
use crate::save::Seat;

#[derive(Serialize, Deserialize)]
struct Parcel {
    person: Person,
    seats: Vec<(Ticket, Option<Pace>)>,
}

pub fn pack(view: &OnlineView) -> String {
    let held = view
        .tables()
        .filter(|seat| seat.saved.closed.is_none())
        .take(MAX_SEATS);
    let seats = held
        .map(|seat| (seat.saved.ticket.clone(), seat.saved.pace))
        .collect();
    encode(&Parcel {
        person: view.profile.person.clone(),
        seats,
    })
}

pub fn unpack(text: &str) -> Option<(Person, Vec<Seat>)> {
    let Parcel { person, seats } = decode(text)?;
    let seat = |(ticket, pace)| {
        let mut seat = Seat::new(ticket, 0);
        seat.pace = pace;
        seat
    };
    Some((
        person,
        seats.into_iter().take(MAX_SEATS).map(seat).collect(),
    ))
}
