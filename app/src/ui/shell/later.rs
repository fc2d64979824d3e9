//! Every screen but Play, and the larger dialogs of Play. They are downloaded once the board can be played.
//!
//! A release build moves whatever only [`LATER`] reaches into a second wasm file. Naming any of it from
//! elsewhere still works, but brings it back into the first.

use dioxus::prelude::*;
use wasm_split_helpers::SplitLoaderError;

use super::{data::DataControls, game_files::GameFiles};
use crate::{
    browser::{self, files, network, page, timer::sleep},
    lang::Lang,
    route::{Page, Route},
    save::Saves,
    ui::{
        screens::{
            analysis::AnalysisPage,
            games::Games,
            learn::{Learn, Lesson},
            online::{
                Companion, OnlineHome, RoomPage,
                driver::ONLINE,
                handover::{self, Mover},
            },
            play::new_game::NewGame,
            puzzles::Puzzles,
            review::ReviewPage,
        },
        services::{
            language::{self, lang},
            state::with_saves,
        },
        widgets::{
            board::OrientationWatch,
            controls::{Icon, button, card},
            dialog::{LATER_DIALOGS, LaterDialogs},
            house_rules, install,
        },
    },
};

const RETRY_MS: u32 = 2000;

/// All that the rest of the app may ask of these screens.
pub struct Later {
    screen: fn(&Route) -> Element,
    begin: fn(),
    pub companion: fn() -> Element,
    pub data_controls: fn() -> Element,
    pub awaiting: fn() -> usize,
    pub is_my_turn: fn() -> bool,
    pub is_engaged: fn() -> bool,
}

static LATER: Later = Later {
    screen: loaded_screen,
    begin: || {
        with_saves(Saves::allow_making_room);
        *LATER_DIALOGS.write() = Some(&DIALOGS);
    },
    companion: || rsx! { Companion {} Mover {} GameFiles {} OrientationWatch {} },
    data_controls: || rsx! { DataControls {} },
    awaiting: || ONLINE.read().awaiting(),
    is_my_turn: || ONLINE.read().is_my_turn(),
    is_engaged: || ONLINE.read().is_engaged(),
};

static DIALOGS: LaterDialogs = LaterDialogs {
    new_game: || rsx! { NewGame {} },
    rules_in_force: house_rules::explanation,
    install: || install::steps(handover::install_steps()),
};

static LOADED: GlobalSignal<Option<&'static Later>> =
    Signal::global(|| (!browser::is_live()).then_some(&LATER));

#[cfg(not(debug_assertions))]
#[wasm_split_helpers::wasm_split(later, fallible)]
pub fn code() -> Result<&'static Later, SplitLoaderError> {
    Ok(&LATER)
}

/// A development build stays in one piece, so that it is quick to make.
#[cfg(debug_assertions)]
async fn code() -> Result<&'static Later, SplitLoaderError> {
    Ok(&LATER)
}

/// The screens, with their styles and their words in `lang`. Any language that is shown later comes whole.
pub async fn download(lang: Lang) -> Option<&'static Later> {
    let later = code().await.ok()?;
    (browser::language::load(lang).await && files::load_later_styles().await).then_some(later)
}

pub async fn keep_downloading(lang: Lang, mut on_failure: impl FnMut()) -> &'static Later {
    loop {
        if let Some(later) = download(lang).await {
            return later;
        }
        on_failure();
        sleep(RETRY_MS).await;
    }
}

/// `None` until the download has been adopted.
pub fn get() -> Option<&'static Later> {
    LOADED()
}

pub fn adopt(later: &'static Later) {
    if LOADED.peek().is_none() {
        *LOADED.write() = Some(later);
        (later.begin)();
    }
}

pub fn screen(route: &Route) -> Element {
    match get() {
        Some(later) => (later.screen)(route),
        None => rsx! {
            div { class: "page online",
                h1 { {route.page.name(lang())} }
                Awaited {}
            }
        },
    }
}

fn loaded_screen(route: &Route) -> Element {
    match &route.page {
        Page::Learn => rsx! { Learn {} },
        Page::Lesson => rsx! { Lesson { key: "{route.query.0}" } },
        Page::Puzzles => {
            // The picker keeps its focus from game to game.
            let puzzle = route.query.without("game").0;
            rsx! { Puzzles { key: "{puzzle}" } }
        }
        Page::Games => rsx! { Games {} },
        Page::Review => rsx! { ReviewPage { key: "{route.query.0}" } },
        Page::Analysis => rsx! { AnalysisPage {} },
        Page::Online => rsx! { OnlineHome {} },
        Page::Join(code) => rsx! { RoomPage { key: "{code}", code } },
        Page::Play | Page::Missing => missing(),
    }
}

fn missing() -> Element {
    let lang = lang();
    rsx! {
        div { class: "page",
            h1 { {lang.page_missing()} }
            {card("/", Icon::Stones, lang.tab_play(), lang.page_missing_detail())}
        }
    }
}

/// Stands in for a screen or a dialog, and keeps trying to download it.
#[component]
pub fn Awaited() -> Element {
    let mut failing = use_signal(|| false);
    use_hook(|| {
        spawn(async move { adopt(keep_downloading(language::peek(), || failing.set(true)).await) })
    });
    let (lang, failing) = (lang(), failing());
    rsx! {
        p { class: "waiting", role: "status", {if failing { lang.app_not_loaded() } else { lang.app_loading() }} }
        // The server may have moved on to another build.
        if failing && network::is_online() {
            {button(lang.app_reload()).on(page::reload)}
        }
    }
}
