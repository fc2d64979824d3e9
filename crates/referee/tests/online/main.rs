//! The referee alone, and the referee with the real clients on a simulated network.

mod batches;
mod bench;
mod club;
mod costs;
mod hostile;
mod lobby;
mod recovery;
mod room;
#[expect(dead_code, reason = "the app's stories use the rest")]
mod server;
mod simulation;
mod table;
mod table_simulation;
mod world;

const SECOND: u64 = 1000;
const DAY: u64 = 24 * 60 * 60 * SECOND;

fn token(number: u8) -> protocol::Token {
    protocol::Token::new([number; 16])
}
