use dioxus::prelude::*;
use tournament::Player;

use crate::{lang::Lang, tournament::Roster, ui::widgets::face::portrait};

/// A player's name, after their face if they have one.
pub fn badge(lang: Lang, roster: &Roster, player: Player) -> Element {
    rsx! {
        span { class: "entrant",
            {roster.face(player).map(|face| portrait(Some(face)))}
            bdi { translate: "no", {roster.name(lang, player)} }
        }
    }
}
