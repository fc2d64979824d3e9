//! The game that follows the player to Learn, Puzzles, Online and Games.

use dioxus::prelude::*;
use rules::Variant;

use super::{
    navigation::{self, ROUTE},
    state::{LOOKED_AT, current_game},
};
use crate::play::link::with_game;

/// The game that the address names, else the last one that was looked at, else the one being played.
pub fn chosen_game() -> Variant {
    let named = ROUTE.read().query.named_variant();
    named.or(LOOKED_AT()).unwrap_or_else(played)
}

fn played() -> Variant {
    current_game().game.setup().variant()
}

/// Shows this game on the current page, whose address then holds it through a reload.
pub fn choose_game(variant: Variant) {
    *LOOKED_AT.write() = Some(variant);
    let path = ROUTE.peek().page.path();
    navigation::redirect(&link_to(path, variant));
}

/// The address of a page that follows the chosen game. It names this one unless nothing else could be meant.
pub fn link_to(path: &str, variant: Variant) -> String {
    let meant = [variant, played(), LOOKED_AT().unwrap_or_default()];
    match meant.into_iter().all(Variant::is_default) {
        true => path.into(),
        false => with_game(path, variant),
    }
}
