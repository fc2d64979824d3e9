//! The referee alone, and the referee with the real clients on a simulated network.

mod costs;
mod hostile;
mod lobby;
mod recovery;
mod room;
mod server;
mod simulation;
mod world;

const SECOND: u64 = 1000;

fn token(number: u8) -> protocol::Token {
    protocol::Token::new([number; 16])
}
