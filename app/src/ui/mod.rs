//! The screens. They draw a state and report an intent.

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
pub mod prerender;
mod review;
mod scene;
mod settings;
mod sharing;
mod shell;
mod shield;
mod state;
mod widgets;

pub use shell::start;
