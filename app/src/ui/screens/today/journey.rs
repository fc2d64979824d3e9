//! The levels as a path from animal to animal, with the player's place on it.

use dioxus::prelude::*;
use engine::Level;
use rules::{Side, Variant};

use crate::{
    browser::system,
    lang::{Lang, arg},
    play::{
        Finished, LocalGame,
        house_rules::HouseRules,
        ladder::{is_beaten, levels, next_to_beat},
    },
    stage::Mood,
    ui::{
        screens::play::new_game,
        services::{navigation, state::change_settings},
        widgets::{
            controls::{Icon, icon},
            face::face,
        },
    },
    words,
};

/// Each stop starts a game against its animal, and none is locked.
pub fn journey(lang: Lang, history: &[Finished], variant: Variant) -> Element {
    let next = next_to_beat(history, variant);
    let stop = |level: Level| {
        let beaten = is_beaten(history, variant, level);
        rsx! {
            li { aria_current: (Some(level) == next).then_some("step"),
                button { onclick: move |_| challenge(variant, level),
                    {face(level, Mood::Calm)}
                    b { {words::animal(lang, level)} }
                    span { {words::level(lang, level).title} }
                    if beaten {
                        {icon(Icon::Check)}
                        span { class: "unseen", {lang.new_beaten()} }
                    }
                }
            }
        }
    };
    let about = |level| {
        let (name, title) = (words::animal(lang, level), words::level(lang, level).title);
        lang.today_challenge(arg::Level(title), arg::Name(name))
    };
    rsx! {
        ol { class: "journey", {levels(variant).map(stop)} }
        p { class: "fine",
            {words::other_game(lang, variant).map(|game| format!("{game} · "))}
            {next.map_or(lang.today_top_detail().into(), about)}
        }
    }
}

fn challenge(variant: Variant, level: Level) {
    let setup = HouseRules::usual(variant).setup(Side::South, 0);
    let local = LocalGame::new(system::random_id(), Some(level), setup);
    new_game::start(local, move || {
        change_settings(|settings| settings.level = level);
        navigation::go("/");
    });
}
