//! What surrounds every screen: the header, the tabs, and the page-wide listeners.

use dioxus::prelude::*;
use gloo_timers::future::TimeoutFuture;

use super::{
    dialog::{self, Dialog},
    hooks::{in_scope, use_listeners},
    install::{self, UPDATE_READY},
    later::{self, Later},
    notices::{self, Banner, Speech},
    play::Play,
    route::{self, Page, ROUTE, Route},
    settings,
    state::{self, SETTINGS, lang},
    widgets::{Icon, icon, icon_button},
};
use crate::{
    browser::{page, sound, storage, update},
    lang::Lang,
};

/// The other screens are fetched once the first has been drawn.
const FETCH_AFTER_MS: u32 = 150;
/// Storing the whole app is heavy, and waits until the first screen has taken all its steps.
const STORE_AFTER_MS: u32 = 600;

/// The app in a browser, with the later screens if they are here already.
pub fn live_app(later: Option<&'static Later>) -> Element {
    use_listeners(|| {
        let follow_address = |()| {
            dialog::close();
            *ROUTE.write() = Route::parse(&page::address());
        };
        follow_address(());
        state::load();
        if let Some(later) = later {
            later::adopt(later);
        } else {
            spawn(async {
                TimeoutFuture::new(FETCH_AFTER_MS).await;
                _ = later::download().await.map(later::adopt);
            });
        }
        spawn(async {
            TimeoutFuture::new(STORE_AFTER_MS).await;
            update::register(in_scope(|()| *UPDATE_READY.write() = true));
        });
        (
            page::on_back_or_forward(in_scope(follow_address)),
            page::on_link(in_scope(follow_link)),
            storage::on_change(in_scope(state::follow_other_tab)),
            sound::wake_on_gestures(in_scope(|()| SETTINGS.peek().sound)),
        )
    });
    use_effect(|| {
        let lang = lang();
        let my_turn = later::get().is_some_and(|later| (later.is_my_turn)());
        page::set_title(&match my_turn {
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
    let later = later::get();
    let awaited =
        route.page.tab() != Page::Online && later.is_some_and(|later| (later.has_open_seat)());
    let screen = match &route.page {
        Page::Play => rsx! { Play {} },
        _ => later::screen(&route),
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
            {later.map(|later| (later.reminder)())}
            // A list, because Dioxus heeds keys only there.
            {[screen].into_iter()}
            Speech {}
        }
        Dialog {}
    }
}
