//! Following each game that the player opens, and storing its files and their language's for offline use.

use dioxus::prelude::*;

use crate::{
    browser::{files, update},
    games,
    lang::Part,
    route::Page,
    ui::services::{
        chosen_game::chosen_game,
        hooks::{in_scope, use_listeners},
        language::lang,
        navigation::ROUTE,
        state::{LOOKED_AT, current_game},
    },
};

/// The service worker keeps each of these files once it has been fetched.
#[component]
pub fn GameFiles() -> Element {
    let mut takeovers = use_signal(|| 0);
    use_listeners(|| update::on_takeover(in_scope(move |()| takeovers += 1)));
    let open = use_memo(|| [current_game().game.setup().variant(), chosen_game()]);
    use_effect(|| {
        // On Play, a link's game is followed only if it is started.
        let route = ROUTE.read();
        if let Some(named) = route
            .query
            .named_variant()
            .filter(|_| route.page != Page::Play)
        {
            *LOOKED_AT.write() = Some(named);
        }
    });
    use_effect(move || {
        takeovers.read();
        for name in open().into_iter().flat_map(games::files_on_demand) {
            spawn(async move {
                files::fetch_asset(&format!("data/{name}")).await;
            });
        }
    });
    // A first visit fetches its language before there is a service worker to see it.
    use_effect(move || {
        takeovers.read();
        let lang = lang();
        if !lang.is_bundled() {
            for part in Part::BOTH {
                spawn(async move {
                    files::fetch_asset(&lang.file_name(part)).await;
                });
            }
        }
    });
    VNode::empty()
}
