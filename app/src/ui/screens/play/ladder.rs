//! Choosing a level, on steps that rise from Easy to Perfect.

use dioxus::prelude::*;
use engine::Level;
use rules::Variant;

use crate::{
    play::ladder::is_beaten,
    stage::Mood,
    ui::{
        services::{
            language::lang,
            state::{self, HISTORY},
        },
        widgets::{
            controls::{Icon, icon},
            face::face,
        },
    },
    words,
};

/// Levels above `top` cannot be chosen.
#[component]
pub fn Ladder(variant: Variant, chosen: Level, top: Level, on_choose: Callback<Level>) -> Element {
    use_effect(state::load_history);
    let (lang, history) = (lang(), HISTORY.read());
    let rung = |level: Level| {
        let (name, beaten) = (
            words::level(lang, level).title,
            is_beaten(history.as_deref().unwrap_or_default(), variant, level),
        );
        rsx! {
            label { class: if beaten { "beaten" },
                input {
                    r#type: "radio",
                    name: "level",
                    checked: level == chosen,
                    disabled: level > top,
                    aria_describedby: beaten.then_some("beaten"),
                    onchange: move |_| on_choose(level),
                }
                {face(level, Mood::Calm)}
                span { {name} }
                {beaten.then(|| icon(Icon::Check))}
            }
        }
    };
    rsx! {
        fieldset { class: "choice ladder",
            legend { {lang.new_level()} }
            if crate::play::ladder::levels(variant).any(|level| is_beaten(history.as_deref().unwrap_or_default(), variant, level)) {
                small { id: "beaten", {icon(Icon::Check)} {lang.new_beaten()} }
            }
            div { {crate::play::ladder::levels(variant).map(rung)} }
        }
    }
}
