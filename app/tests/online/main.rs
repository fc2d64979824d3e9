//! Stories of online play, from a tap to the referee and back.

#[expect(dead_code, reason = "the referee's own tests use the rest")]
#[path = "../../../crates/referee/tests/online/server.rs"]
mod server;
mod stories;
mod world;
