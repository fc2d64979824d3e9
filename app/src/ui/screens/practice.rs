//! What a review and the analysis board share.

use dioxus::prelude::*;
use engine::Level;
use rules::{Game, Hole, Pit, Setup, Side};

use super::play::new_game;
use crate::{
    browser::system,
    play::{LocalGame, Who, ladder},
    stage::{Script, seen},
    ui::{
        services::navigation,
        widgets::{
            board::use_stage,
            scene::{Scene, lines},
        },
    },
};

/// The prerendered page: a bare board, where the link's game is about to appear.
#[component]
pub fn UnknownGame(title: &'static str, about: &'static str) -> Element {
    let stage = use_stage(Script::new(Game::new(Setup::STANDARD), Who::pair(None)));
    let mut scene = Scene::new(stage, title.into(), use_callback(drop), rsx! {});
    scene.exercise = true;
    scene.caption = Some(lines([about.into()]));
    rsx! {
        div { class: "review unknown-game",
            {scene.draw()}
            div { class: "panel" }
        }
    }
}

/// Where a pit of the side to move lies, with South near.
pub fn mover_hole(game: &Game, pit: Option<Pit>) -> Option<Hole> {
    Some(seen(Hole::Near(pit?), game.turn()?, Side::South))
}

/// The set-up of a game that begins where this one stands.
pub fn from_here(game: &Game) -> Setup {
    Setup {
        start: game.position(),
        opener: game.turn().unwrap_or(Side::South),
        ..game.setup()
    }
}

/// Opens the position as a practice game, with the player on the near side.
pub fn play_on(game: &Game, level: Option<Level>) {
    let top = ladder::top_in_practice(game.setup().variant());
    let local = LocalGame::new(
        system::random_id(),
        Some(level.map_or(top, |level| ladder::fitted(level, top))),
        from_here(game),
    );
    new_game::start(
        LocalGame {
            practice: true,
            ..local
        },
        || navigation::go("/"),
    );
}

/// A bar for work that is under way, or else `done`.
pub fn progress(working: Option<(String, usize, usize)>, done: &str) -> Element {
    rsx! {
        div { class: "progress",
            if let Some((words, value, max)) = working {
                label {
                    {words}
                    progress { max: "{max}", value: "{value}" }
                }
            } else {
                {done}
            }
        }
    }
}
