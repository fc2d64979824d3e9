//! Stories of online play, from a tap to the referee and back.

mod alerts;
mod club_door;
mod club_games;
mod club_players;
mod club_rounds;
mod club_simulation;
mod costs;
mod faults;
mod keeping;
mod network;
mod players;
#[expect(dead_code, reason = "the referee's own tests use the rest")]
#[path = "../../../crates/referee/tests/online/server.rs"]
mod server;
mod simulation;
mod storage;
mod stories;
mod tables;
mod world;

const WHOLE_GAME: &str = "55256335461465256253454645";
const SECOND: u64 = 1000;
const HOUR: u64 = 60 * 60 * SECOND;
const DAY: u64 = 24 * HOUR;
