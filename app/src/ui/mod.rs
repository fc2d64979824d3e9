//! The screens. They draw a state and report an intent.

mod analysis;
mod board;
mod data;
mod dialog;
mod engine;
mod face;
mod games;
mod hooks;
mod house_rules;
mod install;
mod language;
mod later;
mod learn;
mod navigation;
mod notices;
mod online;
mod play;
mod practice;
pub mod prerender;
mod review;
mod scene;
mod settings;
mod sharing;
mod shell;
mod shield;
mod state;
mod trend;
mod widgets;

pub use shell::start;
