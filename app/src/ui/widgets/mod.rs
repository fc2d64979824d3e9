//! What several screens draw: the board, dialogs, faces and buttons.

pub mod board;
pub mod controls;
pub mod dialog;
pub mod face;
pub mod game_picker;
pub mod house_rules;
pub mod install;
pub mod postcard;
pub mod prizes;
pub mod result_card;
pub mod scene;
