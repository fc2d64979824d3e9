//! Every screen but Play, and the larger dialogs of Play, in the [`Part`]s that are downloaded after it.
//!
//! A release build moves whatever only [`TABLE`], [`LATER`] or [`CLUB`] reaches into a wasm file of that
//! part. Naming any of it from an earlier part still works, but brings it into that one.

use dioxus::prelude::*;
use wasm_split_helpers::SplitLoaderError;

use super::{data::DataControls, game_files::GameFiles, idle_reviews::IdleReviews};
use crate::{
    browser::{self, files, network, timer::sleep, update},
    lang::Lang,
    part::Part,
    route::{Page, Route},
    save::Saves,
    ui::{
        screens::{
            about::About,
            analysis::AnalysisPage,
            club::ClubPage,
            games::Games,
            homework::HomeworkPage,
            learn::{Learn, Lesson},
            online::{
                Companion, OnlineHome, RoomPage, add_room_extras,
                driver::ONLINE,
                handover::{self, Mover},
            },
            openings::OpeningsPage,
            play::new_game::NewGame,
            puzzles::Puzzles,
            review::ReviewPage,
            today::{TodayButton, holds::Holds},
            tournament::TournamentPage,
        },
        services::{
            language::{self, lang},
            state::with_saves,
        },
        widgets::{
            controls::{Icon, button, card},
            dialog::{LATER_DIALOGS, LaterDialogs},
            house_rules, install, postcard,
            prizes::PrizeWatch,
        },
    },
};

const RETRY_MS: u32 = 2000;

/// All that the rest of the app may ask of online play.
pub struct Table {
    screen: fn(&str) -> Element,
    begin: fn(),
    pub companion: fn() -> Element,
    pub awaiting: fn() -> usize,
    pub is_my_turn: fn() -> bool,
    pub is_engaged: fn() -> bool,
    pub is_entering: fn() -> bool,
}

/// All that it may ask of the other screens.
pub struct Later {
    table: &'static Table,
    screen: fn(&Route) -> Element,
    begin: fn(),
    pub companion: fn() -> Element,
    pub data_controls: fn() -> Element,
}

pub struct Club {
    later: &'static Later,
    screen: fn(&Route) -> Element,
}

/// The parts that are here.
#[derive(Clone, Copy, Default)]
pub struct Loaded {
    table: Option<&'static Table>,
    later: Option<&'static Later>,
    club: Option<&'static Club>,
}

static TABLE: Table = Table {
    screen: |code| rsx! { RoomPage { key: "{code}", code } },
    begin: || *house_rules::EXPLANATION.write() = Some(house_rules::explanation),
    companion: || rsx! { Companion {} },
    awaiting: || ONLINE.read().awaiting() + ONLINE.read().knocks(),
    is_my_turn: || ONLINE.read().is_my_turn(),
    is_engaged: || ONLINE.read().is_engaged(),
    is_entering: || ONLINE.peek().is_entering(),
};

static LATER: Later = Later {
    table: &TABLE,
    screen: loaded_screen,
    begin: || {
        with_saves(Saves::allow_making_room);
        *LATER_DIALOGS.write() = Some(&DIALOGS);
        add_room_extras();
    },
    companion: || rsx! { Mover {} GameFiles {} PrizeWatch {} IdleReviews {} },
    data_controls: || rsx! { DataControls {} },
};

static CLUB: Club = Club {
    later: &LATER,
    screen: |_| rsx! { ClubPage {} },
};

static DIALOGS: LaterDialogs = LaterDialogs {
    new_game: || rsx! { NewGame {} },
    install: || install::steps(handover::install_steps()),
    share_result: postcard::of_result,
    holds: || rsx! { Holds {} },
    today: || rsx! { TodayButton {} },
};

static LOADED: GlobalSignal<Loaded> = Signal::global(|| match browser::is_live() {
    true => Loaded::default(),
    false => Loaded::of_club(&CLUB),
});

impl Loaded {
    fn of_table(table: &'static Table) -> Loaded {
        Loaded {
            table: Some(table),
            ..Loaded::default()
        }
    }

    fn of_later(later: &'static Later) -> Loaded {
        Loaded {
            later: Some(later),
            ..Loaded::of_table(later.table)
        }
    }

    fn of_club(club: &'static Club) -> Loaded {
        Loaded {
            club: Some(club),
            ..Loaded::of_later(club.later)
        }
    }
}

/// Declares the function that downloads a part's code. A development build stays in one piece, so
/// that it is quick to make.
macro_rules! entry {
    ($function:ident, $file:ident, $part:ident: $kind:ty) => {
        #[cfg(feature = "split")]
        #[wasm_split_helpers::wasm_split($file, fallible)]
        pub fn $function() -> Result<&'static $kind, SplitLoaderError> {
            Ok(&$part)
        }

        #[cfg(not(feature = "split"))]
        async fn $function() -> Result<&'static $kind, SplitLoaderError> {
            Ok(&$part)
        }
    };
}

entry!(table_code, table, TABLE: Table);
entry!(later_code, later, LATER: Later);
entry!(club_code, club, CLUB: Club);

/// A part and all that it needs, with their styles and their words in `lang`.
pub async fn download(part: Part, lang: Lang) -> Option<Loaded> {
    let loaded = match part {
        Part::First => return Some(Loaded::default()),
        Part::Table => Loaded::of_table(table_code().await.ok()?),
        Part::Later => Loaded::of_later(later_code().await.ok()?),
        Part::Club => Loaded::of_club(club_code().await.ok()?),
    };
    let has_styles = part == Part::Table && browser::page::is_invite();
    let is_whole = browser::language::load(lang, part).await
        && (has_styles || files::load_later_styles().await);
    is_whole.then_some(loaded)
}

pub async fn keep_downloading(part: Part, lang: Lang, on_failure: &mut dyn FnMut()) -> Loaded {
    loop {
        if let Some(loaded) = download(part, lang).await {
            return loaded;
        }
        on_failure();
        sleep(RETRY_MS).await;
    }
}

/// `None` until the download has been adopted.
pub fn table() -> Option<&'static Table> {
    LOADED().table
}

/// `None` until the download has been adopted.
pub fn get() -> Option<&'static Later> {
    LOADED().later
}

pub fn adopt(new: Loaded) {
    let old = *LOADED.peek();
    *LOADED.write() = Loaded {
        table: new.table.or(old.table),
        later: new.later.or(old.later),
        club: new.club.or(old.club),
    };
    if let (None, Some(table)) = (old.table, new.table) {
        (table.begin)();
    }
    if let (None, Some(later)) = (old.later, new.later) {
        (later.begin)();
    }
}

pub fn screen(route: &Route) -> Element {
    let (Loaded { table, later, club }, lang) = (LOADED(), lang());
    let part = route.page.part();
    let drawn = match (&route.page, part) {
        (Page::Join(code), _) => table.map(|table| (table.screen)(code)),
        // A language is shown even if its words for clubs could not be had.
        (_, Part::Club) => {
            (club.filter(|_| lang.is_adopted(part))).map(|club| (club.screen)(route))
        }
        _ => later.map(|later| (later.screen)(route)),
    };
    // Learn's own name is that of one game.
    let heading = match route.page {
        Page::Learn => lang.learn_title(),
        _ => route.page.name(lang),
    };
    drawn.unwrap_or_else(|| {
        rsx! {
            div { key: "{part.name()}", class: "page online",
                h1 { {heading} }
                Awaited { part }
            }
        }
    })
}

fn loaded_screen(route: &Route) -> Element {
    match &route.page {
        Page::About => rsx! { About {} },
        Page::Learn => rsx! { Learn {} },
        Page::Lesson => rsx! { Lesson { key: "{route.query.0}" } },
        Page::Puzzles => {
            // The picker keeps its focus from game to game.
            let puzzle = route.query.without("game").0;
            rsx! { Puzzles { key: "{puzzle}" } }
        }
        Page::Tournament => {
            let id = route.query.get("id").unwrap_or_default();
            rsx! { TournamentPage { key: "{id}", id } }
        }
        Page::Games => rsx! { Games {} },
        Page::Review => rsx! { ReviewPage { key: "{route.query.0}" } },
        Page::Analysis => rsx! { AnalysisPage {} },
        Page::Openings => rsx! { OpeningsPage {} },
        Page::Homework => rsx! { HomeworkPage {} },
        Page::Online => rsx! { OnlineHome {} },
        Page::Play | Page::Join(_) | Page::Club(_) | Page::Missing => missing(),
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
pub fn Awaited(part: Part) -> Element {
    let mut failing = use_signal(|| false);
    use_hook(|| {
        spawn(async move {
            // The language may change meanwhile.
            loop {
                let loaded =
                    keep_downloading(part, language::peek(), &mut || failing.set(true)).await;
                if language::peek().is_adopted(part) {
                    return adopt(loaded);
                }
            }
        })
    });
    // A stored build that never had its club cannot get it from a server that has moved on.
    use_effect(move || {
        if part == Part::Club && failing() {
            install::update_if_idle();
        }
    });
    let (lang, failing) = (lang(), failing());
    rsx! {
        p { class: "waiting", role: "status", {if failing { lang.app_not_loaded() } else { lang.app_loading() }} }
        // The server may have moved on to another build.
        if failing && network::is_online() {
            {button(lang.app_reload()).on(update::switch)}
        }
    }
}
