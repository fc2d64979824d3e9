//! The screens.

mod board;
mod dialog;
mod games;
mod hooks;
mod house_rules;
mod install;
pub mod later;
mod learn;
mod notices;
mod online;
mod play;
mod review;
mod route;
mod settings;
mod sharing;
mod shell;
mod state;
mod table;
mod warm_up;
mod widgets;
mod words;

pub use board::slots_css;
pub use learn::PicturesSeen;
pub use route::{Page, Route};
pub use shell::{StillApp, StillAppProps, live_app};
