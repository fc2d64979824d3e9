//! Where notices appear, and where a screen reader hears them.

use dioxus::prelude::*;

use crate::ui::{
    services::{
        language::lang,
        notices::{FLASH, NOTICES, SPOKEN, close_first},
    },
    widgets::controls::{Icon, icon_button},
};

/// The first banner. It takes room of its own, so it never covers the board.
#[component]
pub fn Banner() -> Element {
    let lang = lang();
    let text = NOTICES
        .read()
        .iter()
        .flatten()
        .next()
        .map(|notice| notice(lang));
    rsx! {
        for (number, text) in FLASH() {
            p { key: "{number}", class: "flash", aria_hidden: "true", {text} }
        }
        div { role: "alert",
            if let Some(text) = text {
                div { class: "banner",
                    p { {text} }
                    {icon_button(Icon::Close, lang.app_close(), close_first)}
                }
            }
        }
    }
}

#[component]
pub fn Speech() -> Element {
    rsx! {
        div { class: "unseen", role: "log", aria_live: "polite",
            for (number, text) in SPOKEN.read().iter() {
                p { key: "{number}", "{text}" }
            }
        }
    }
}
