//! What surrounds every screen: the header, the tabs, and the page-wide listeners.

use dioxus::prelude::*;

use super::{
    dialog::{self, Dialog},
    games::Games,
    hooks::{in_scope, use_listeners},
    install::{self, UPDATE_READY},
    learn::{Learn, Lesson, Puzzles},
    notices::{self, Banner, Speech},
    online::{Online, Reminder, RoomPage, seats, session},
    play::Play,
    review::ReviewPage,
    route::{self, Page, ROUTE, Route},
    settings,
    state::{self, SETTINGS, lang},
    widgets::{Icon, card, icon, icon_button},
};
use crate::{
    browser::{page, sound, storage, update},
    lang::Lang,
};

/// The app in a browser.
#[component]
pub fn LiveApp() -> Element {
    use_listeners(|| {
        let follow_address = |()| {
            dialog::close();
            *ROUTE.write() = Route::parse(&page::address());
        };
        follow_address(());
        state::load();
        update::register(in_scope(|()| *UPDATE_READY.write() = true));
        (
            page::on_back_or_forward(in_scope(follow_address)),
            page::on_link(in_scope(follow_link)),
            storage::on_change(in_scope(state::follow_other_tab)),
            sound::wake_on_gestures(in_scope(|()| SETTINGS.peek().sound)),
        )
    });
    use_effect(|| {
        let lang = lang();
        page::set_title(&match session::is_my_turn() {
            true => format!("● {} · {}", lang.play_your_turn(), lang.app_name()),
            false => ROUTE.read().page.title(lang),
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

/// One page as it first appears, for prerendering.
#[component]
pub fn StillApp(page: Page, lang: Lang) -> Element {
    use_hook(|| {
        *ROUTE.write() = Route {
            page,
            lang: Some(lang),
            ..Route::default()
        }
    });
    shell()
}

fn follow_link(address: String) {
    dialog::close();
    route::go(&address);
    notices::speak(ROUTE.peek().page.title(lang()));
    if matches!(ROUTE.peek().page, Page::Learn | Page::Games) {
        install::update_if_idle();
    }
}

fn shell() -> Element {
    let (lang, route) = (lang(), ROUTE());
    let other = lang.next();
    let tabs = [
        (Page::Play, Icon::Stones, lang.tab_play()),
        (Page::Online, Icon::Globe, lang.tab_online()),
        (Page::Learn, Icon::Book, lang.tab_learn()),
        (Page::Games, Icon::List, lang.tab_games()),
    ];
    let query = route.query.clone();
    let awaited = route.page.tab() != Page::Online && !seats::open().is_empty();
    let screen = match &route.page {
        Page::Play => rsx! { Play {} },
        Page::Learn => rsx! { Learn {} },
        Page::Lesson => rsx! { Lesson {} },
        Page::Puzzles => rsx! { Puzzles {} },
        Page::Games => rsx! { Games {} },
        Page::Review => rsx! { ReviewPage { key: "{query.0}" } },
        Page::Online => rsx! { Online {} },
        Page::Join(code) => rsx! { RoomPage { key: "{code}", code } },
        Page::Missing => missing(lang),
    };
    rsx! {
        header {
            a { class: "brand", href: "/", {lang.app_name()} }
            nav { aria_label: lang.tab_all(),
                for (page, picture, name) in tabs {
                    a { class: if page == Page::Online && awaited { "awaited" }, href: page.path(), aria_current: (route.page.tab() == page).then_some("page"),
                        {icon(picture)}
                        span { {name} }
                    }
                }
            }
            div { class: "tools",
                {install::install_button(lang)}
                button {
                    class: "button language",
                    lang: other.code(),
                    onclick: move |_| settings::choose_lang(Some(other)),
                    {other.app_language()}
                }
                {icon_button(Icon::Settings, lang.settings_title(), || dialog::open(Lang::settings_title, settings::settings))}
            }
        }
        main {
            Banner {}
            Reminder {}
            // A list, because Dioxus heeds keys only there.
            {[screen].into_iter()}
            Speech {}
        }
        Dialog {}
    }
}

fn missing(lang: Lang) -> Element {
    rsx! {
        div { class: "page",
            h1 { {lang.page_missing()} }
            {card("/", Icon::Stones, lang.tab_play(), lang.page_missing_detail())}
        }
    }
}
