//! Following each game that the player opens, and storing its files, their language's and their club's for offline use.

use dioxus::prelude::*;

use crate::{
    browser::{files, network, update},
    games,
    part::Part,
    play::holds,
    route::Page,
    ui::services::{
        chosen_game::chosen_game,
        hooks::{in_scope, use_listeners},
        language::{self, lang},
        navigation::ROUTE,
        state::{HISTORY, LOOKED_AT, SETTINGS, current_game},
    },
};

const CLUB_WASM: &str = "split_club.wasm";

#[component]
pub fn GameFiles() -> Element {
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
    use_stored_files(|| {
        let open = [current_game().game.setup().variant(), chosen_game()];
        let names = open.into_iter().flat_map(games::files_on_demand);
        names.map(|name| format!("data/{name}")).collect()
    });
    use_stored_files(|| {
        Vec::from_iter(holds::book(&current_game()).map(|name| format!("data/{name}")))
    });
    use_stored_files(|| {
        let book = HISTORY.read().as_deref().and_then(holds::offered_book);
        Vec::from_iter(book.map(|name| format!("data/{name}")))
    });
    use_stored_files(|| {
        let prizes = SETTINGS.read().prizes.into_iter().flatten();
        prizes.map(|prize| prize.file()).collect()
    });
    // A first visit fetches its language before there is a service worker to see it.
    use_stored_files(|| {
        let (lang, parts) = (lang(), Part::Later.with_earlier().iter());
        let fetched = parts.filter(|_| !lang.is_bundled());
        fetched.map(|part| lang.file_name(*part)).collect()
    });
    let mut has_been_at_club = false;
    use_stored_files(move || {
        has_been_at_club |= ROUTE.read().page.part() == Part::Club;
        let strings = [lang(), language::other()].map(|lang| lang.file_name(Part::Club));
        let names = strings.into_iter().chain([CLUB_WASM.into()]);
        names.filter(|_| has_been_at_club).collect()
    });
    VNode::empty()
}

/// Fetches these assets, so that the service worker keeps them. It does so again when the list
/// changes, when a new service worker takes over, and after a failure when the network may be back.
fn use_stored_files(names: impl FnMut() -> Vec<String> + 'static) {
    use_stored_list(use_memo(names));
}

fn use_stored_list(names: Memo<Vec<String>>) {
    let (mut chances, mut has_failed) = (use_signal(|| 0), use_signal(|| false));
    use_listeners(|| {
        (
            update::on_takeover(in_scope(move |()| chances += 1)),
            network::on_change(in_scope(move |()| {
                if has_failed.take() {
                    chances += 1;
                }
            })),
        )
    });
    use_effect(move || {
        chances.read();
        for name in names() {
            spawn(async move {
                if files::fetch_asset(&name).await.is_none() {
                    has_failed.set(true);
                }
            });
        }
    });
}
