//! The screens. They draw a state and report an intent.
//!
//! Imports run one way: from `shell` to `screens`, to `widgets`, to `services`.

mod screens;
mod services;
mod shell;
mod widgets;

pub use shell::{frame::start, prerender};
