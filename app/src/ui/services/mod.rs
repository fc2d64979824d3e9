//! What every screen draws on, and that draws nothing itself: saved state, the address, the language and the engine.

pub mod chosen_game;
pub mod engine;
pub mod homework_draft;
pub mod hooks;
pub mod language;
pub mod navigation;
pub mod notices;
pub mod puzzle_files;
pub mod sharing;
pub mod shield;
pub mod state;
