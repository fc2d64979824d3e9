//! Storing the engine's files for each game that the player opens, so that it works offline.

use dioxus::prelude::*;
use engine::games;

use crate::{
    browser::{files, update},
    ui::services::{
        hooks::{in_scope, use_listeners},
        navigation::ROUTE,
        state::current_game,
    },
};

/// The service worker keeps each of these files once it has been fetched.
#[component]
pub fn GameFiles() -> Element {
    let mut takeovers = use_signal(|| 0);
    use_listeners(|| update::on_takeover(in_scope(move |()| takeovers += 1)));
    let open = use_memo(|| {
        [
            current_game().game.setup().variant(),
            ROUTE.read().query.variant().unwrap_or_default(),
        ]
    });
    use_effect(move || {
        takeovers.read();
        for name in open()
            .into_iter()
            .flat_map(|game| games::facts(game).files_on_demand)
        {
            spawn(async move {
                files::fetch_asset(&format!("data/{name}")).await;
            });
        }
    });
    VNode::empty()
}
