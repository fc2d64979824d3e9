//! What surrounds every screen: the header, the tabs, and the page-wide listeners.

use dioxus::prelude::*;
use rules::Variant;

use super::{
    banner::{Banner, Speech},
    later::{self, Loaded},
    settings,
};
use crate::{
    browser::{
        self, crash,
        history::{self, Travel},
        page, sound, storage,
        timer::sleep,
        translation, update,
    },
    lang::Lang,
    part::Part,
    route::{Page, Route},
    ui::{
        screens::{learn::PicturesSeen, play::Play},
        services::{
            chosen_game::chosen_game,
            hooks::{in_scope, use_listeners},
            language::{self, lang},
            navigation::{self, ROUTE},
            notices::{self, Topic},
            shield::{self, Shield},
            state::{self, SETTINGS},
        },
        widgets::{
            board::OrientationWatch,
            controls::{Icon, icon, icon_button},
            dialog::{self, Dialog},
            install::{self, JUST_INSTALLED, UPDATE_READY},
        },
    },
    words,
};

/// The other screens are fetched once the first has been drawn.
const FETCH_AFTER_MS: u32 = 150;
/// Storing the whole app is heavy, and waits until the first screen has taken all its steps.
const STORE_AFTER_MS: u32 = 600;
/// On a slow network, other downloads would hold up an invite's socket. They wait for at most this long.
const ENTER_WITHIN_MS: u32 = 4500;

/// Clears the prerendered page, and returns the app that is to take its place.
pub async fn start() -> VirtualDom {
    crash::report_panics();
    let lang = first_language().await;
    // The prerendered page stays on show until its screen can be drawn.
    let loaded = match Route::parse(&page::address()).page {
        // It can be read as it is, which is better than any message.
        Page::Learn => Some(later::keep_downloading(Part::Later, lang, &mut || {}).await),
        page => later::download(page.part(), lang).await,
    };
    let seen = PicturesSeen::count();
    let picked = page::picked_game().and_then(|name| name.parse().ok());
    page::clear_prerendered();
    VirtualDom::new_with_props(live_app, (lang, loaded.unwrap_or_default(), picked))
        .with_root_context(seen)
}

/// The first paint's language or, if that cannot be had, one that can. Without any there is no app.
async fn first_language() -> Lang {
    for lang in [browser::language::first()]
        .into_iter()
        .chain(Lang::bundled())
    {
        if browser::language::load(lang, Part::First).await {
            return lang;
        }
    }
    crash::report_failed_download();
    std::future::pending().await
}

/// Shows the language of the address, else of the settings, else of the browser, once it is here.
fn use_wanted_language() {
    let wanted = use_memo(|| {
        (ROUTE.read().lang.or(SETTINGS.read().lang)).unwrap_or_else(browser::language::preferred)
    });
    use_effect(move || {
        let lang = wanted();
        if lang == language::peek() {
            return;
        }
        spawn(async move {
            // A club that is on screen stays there, if it can.
            if language::peek().is_adopted(Part::Club) {
                browser::language::load(lang, Part::Club).await;
            }
            if !browser::language::load(lang, Part::Later).await {
                notices::show(Topic::Passing, move |shown| {
                    shown.notice_no_language(lang.name())
                });
            } else if *wanted.peek() == lang {
                language::show(lang);
            }
        });
    });
}

/// The app in a browser, with the parts that are here already, and any game that was picked before it ran.
fn live_app((first_language, loaded, picked): (Lang, Loaded, Option<Variant>)) -> Element {
    use_listeners(|| {
        browser::language::spoken().rev().for_each(language::offer);
        language::show(first_language);
        follow_address();
        if let Some(tag) = Route::unknown_language(&page::address()) {
            notices::show(Topic::Passing, move |lang| {
                lang.notice_unknown_language(words::excerpt(&tag))
            });
        }
        let _ = translation::keep_text_live();
        state::load();
        *state::LOOKED_AT.write() = picked;
        // An invite's language is its sender's, and is taken by someone who has chosen none.
        let sent_in = ROUTE
            .peek()
            .query
            .get("in")
            .and_then(|tag| Lang::from_tag(&tag));
        if sent_in.is_some() && SETTINGS.peek().lang.is_none() {
            state::change_settings(|settings| settings.lang = sent_in);
        }
        later::adopt(loaded);
        spawn(async move {
            sleep(FETCH_AFTER_MS).await;
            table_entered().await;
            _ = later::download(Part::Later, first_language)
                .await
                .map(later::adopt);
        });
        spawn(async {
            sleep(STORE_AFTER_MS).await;
            table_entered().await;
            update::register(in_scope(|()| *UPDATE_READY.write() = true));
            // So that its button works at once, and with no network even where nothing is stored.
            browser::language::load(language::other(), Part::Later).await;
        });
        (
            history::on_back_or_forward(in_scope(|travel| match travel {
                Travel::ToOtherScreen => follow_address(),
                Travel::BackOnSameScreen if dialog::is_open() => dialog::dismiss(),
                Travel::BackOnSameScreen => *navigation::BACKED_OUT.write() = (),
            })),
            page::on_single_tap(in_scope(shield::raise)),
            page::follow_focus(),
            page::follow_input(),
            page::follow_folds(),
            page::on_visibility(|is_visible| {
                if !is_visible {
                    sound::close()
                }
            }),
            browser::install::on_installed(in_scope(|()| *JUST_INSTALLED.write() = true)),
            page::on_link(in_scope(follow_link)),
            storage::on_change(in_scope(state::follow_other_tab)),
            sound::wake_on_gestures(in_scope(|()| SETTINGS.peek().sound)),
        )
    });
    use_wanted_language();
    use_effect(|| {
        ROUTE.read();
        page::rescue_focus();
    });
    use_effect(|| {
        let lang = lang();
        let my_turn = later::table().is_some_and(|table| (table.is_my_turn)());
        page::set_title(&match my_turn {
            true => format!("● {} · {}", lang.play_your_turn(), lang.app_name()),
            false => title(),
        });
        let suffix = if lang == Lang::default() {
            String::new()
        } else {
            format!("-{}", lang.code())
        };
        page::set_language(lang.code(), &format!("/manifest{suffix}.webmanifest"));
    });
    shell()
}

/// Waits while the page is finding its seat at a table.
async fn table_entered() {
    for _ in 0..ENTER_WITHIN_MS / FETCH_AFTER_MS {
        if !later::table().is_some_and(|table| (table.is_entering)()) {
            return;
        }
        sleep(FETCH_AFTER_MS).await;
    }
}

/// One page as it first appears, for prerendering.
#[component]
pub fn StillApp(page: Page, lang: Lang) -> Element {
    use_hook(|| {
        language::show(lang);
        *state::LOOKED_AT.write() = Some(lang.first_game());
        *ROUTE.write() = Route {
            page,
            ..Route::default()
        }
    });
    shell()
}

fn title() -> String {
    let page = ROUTE.read().page.clone();
    // Asking on any other page would set the title again at each move.
    let game = (page == Page::Learn).then(chosen_game);
    page.title(lang(), game.unwrap_or_default())
}

fn leave_screen() {
    dialog::close();
    notices::withdraw(Topic::Passing);
}

fn follow_address() {
    leave_screen();
    *ROUTE.write() = Route::parse(&page::address());
}

fn follow_link(address: String) {
    leave_screen();
    navigation::go(&address);
    notices::speak(title());
    let is_engaged = later::table().is_some_and(|table| (table.is_engaged)());
    if matches!(ROUTE.peek().page, Page::Learn | Page::Games) && !is_engaged {
        install::update_if_idle();
    }
}

fn shell() -> Element {
    let (lang, route) = (lang(), ROUTE());
    let other = language::other();
    let tabs = [
        (Page::Play, Icon::Stones, lang.tab_play()),
        (Page::Online, Icon::Globe, lang.tab_online()),
        (Page::Learn, Icon::Book, lang.tab_learn()),
        (Page::Games, Icon::List, lang.tab_games()),
    ];
    let (table, later) = (later::table(), later::get());
    let awaiting = table.map_or(0, |table| (table.awaiting)());
    let screen = match &route.page {
        Page::Play => rsx! { Play {} },
        _ => later::screen(&route),
    };
    rsx! {
        header {
            // On Play it would lead nowhere.
            a { class: "brand", href: (route.page != Page::Play).then_some("/"), {lang.app_name()} }
            nav { aria_label: lang.tab_all(),
                for (page, picture, name) in tabs {
                    a { href: page.path(), aria_current: (route.page.tab() == page).then_some("page"),
                        {icon(picture)}
                        span { {name} }
                        if page == Page::Online && awaiting > 0 {
                            b { class: "awaited", role: "img", aria_label: lang.tab_awaiting(awaiting), "{awaiting}" }
                        }
                    }
                }
            }
            div { class: "tools",
                {install::install_button(lang)}
                button {
                    class: "button language",
                    lang: other.code(),
                    onclick: move |_| settings::choose_lang(Some(other)),
                    {other.name()}
                }
                {icon_button(Icon::Settings, lang.settings_title(), || dialog::open(Lang::settings_title, settings::settings))}
            }
        }
        main { tabindex: -1,
            Banner {}
            OrientationWatch {}
            {table.map(|table| (table.companion)())}
            {later.map(|later| (later.companion)())}
            // A list, because Dioxus heeds keys only there.
            {[screen].into_iter()}
            Speech {}
        }
        Shield {}
        Dialog { later::Awaited { part: Part::Later } }
    }
}
