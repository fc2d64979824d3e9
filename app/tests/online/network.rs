//! What lies between the tabs and the server: ordered sockets and plain requests, which take time and can die.

use std::collections::BTreeMap;

use protocol::Millis;
use referee::Output;

use crate::server::Socket;

pub enum Packet {
    Connect(Socket, String),
    Opened(Socket),
    ToServer(Socket, Output),
    ToTab(Socket, Output),
    /// From this page, with this number.
    Request(Page, u32, String),
    Answer(Page, u32, Option<String>),
}

/// A tab, and which of its page loads.
pub type Page = (usize, u64);

#[derive(Default)]
pub struct Network {
    /// One way.
    pub latency: Millis,
    in_flight: BTreeMap<(Millis, u64), Packet>,
    sent: u64,
    /// Each socket's tab, and whether it has died without a word.
    pub sockets: Vec<(usize, bool)>,
}

impl Network {
    pub fn send(&mut self, packet: Packet, now: Millis) {
        self.sent += 1;
        (self.in_flight).insert((now + self.latency, self.sent), packet);
    }

    pub fn next_arrival(&self) -> Option<Millis> {
        self.in_flight.keys().next().map(|&(time, _)| time)
    }

    /// The next packet that has arrived by `now`. Those of dead sockets never do.
    pub fn arrive(&mut self, now: Millis) -> Option<Packet> {
        loop {
            let packet = (self.in_flight.first_entry())
                .filter(|next| next.key().0 <= now)?
                .remove();
            match packet {
                Packet::Connect(socket, _)
                | Packet::Opened(socket)
                | Packet::ToServer(socket, _)
                | Packet::ToTab(socket, _)
                    if self.sockets[socket].1 => {}
                packet => return Some(packet),
            }
        }
    }

    pub fn kill_sockets_of(&mut self, tab: usize) {
        for (owner, is_dead) in &mut self.sockets {
            *is_dead |= *owner == tab;
        }
    }
}
