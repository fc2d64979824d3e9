//! Following each game that the player opens, and storing its files, their language's and their club's for offline use.

use dioxus::prelude::*;

use crate::{
    browser::{files, update},
    games,
    part::Part,
    play::holds,
    route::Page,
    ui::services::{
        chosen_game::chosen_game,
        hooks::{in_scope, use_listeners},
        language::{self, lang},
        navigation::ROUTE,
        state::{LOOKED_AT, SETTINGS, current_game},
    },
};

const CLUB_WASM: &str = "split_club.wasm";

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
    let book = use_memo(|| holds::book(&current_game()));
    use_effect(move || {
        takeovers.read();
        if let Some(name) = book() {
            spawn(async move {
                files::fetch_asset(&format!("data/{name}")).await;
            });
        }
    });
    let prizes = use_memo(|| SETTINGS.read().prizes);
    use_effect(move || {
        takeovers.read();
        for prize in prizes().into_iter().flatten() {
            spawn(async move {
                files::fetch_asset(&prize.file()).await;
            });
        }
    });
    // A first visit fetches its language before there is a service worker to see it.
    use_effect(move || {
        takeovers.read();
        let lang = lang();
        if !lang.is_bundled() {
            for part in Part::Later.with_earlier() {
                spawn(async move {
                    files::fetch_asset(&lang.file_name(*part)).await;
                });
            }
        }
    });
    let is_at_club = use_memo(|| ROUTE.read().page.part() == Part::Club);
    let mut has_been_at_club = use_hook(|| CopyValue::new(false));
    use_effect(move || {
        takeovers.read();
        if is_at_club() || has_been_at_club() {
            has_been_at_club.set(true);
            let strings = [lang(), language::other()].map(|lang| lang.file_name(Part::Club));
            for name in strings.into_iter().chain([CLUB_WASM.into()]) {
                spawn(async move {
                    files::fetch_asset(&name).await;
                });
            }
        }
    });
    VNode::empty()
}
