//! The ways into a move: buttons, a typed code, a link in the address, and the iPhone's new app.

use dioxus::prelude::*;

use super::{
    arriving::{self, ARRIVING, Arriving},
    leaving::{self, LEAVING, Leaving, is_own},
    offer,
};
use crate::{
    browser::{self, history, install, page},
    lang::Lang,
    moving::{Address, Problem},
    route::Page,
    ui::{
        services::{
            hooks::{in_scope, use_listeners},
            language::lang,
            navigation,
            state::{COACHING_CHANGED, PROGRESS, with_saves},
        },
        widgets::{
            controls::{Icon, button, icon_button},
            dialog,
        },
    },
};

/// At the foot of the Online tab.
pub fn controls(lang: Lang, is_ready: bool) -> Option<Element> {
    Some(rsx! {
        section {
            h2 { {lang.handover_heading()} }
            div { class: "buttons",
                {leave_button(lang, is_ready)}
                {bring_button(lang, is_ready)}
            }
        }
    })
}

pub fn leave_button(lang: Lang, is_ready: bool) -> Element {
    button(lang.handover_title())
        .enabled(is_ready)
        .on(offer::open)
}

pub fn bring_button(lang: Lang, is_ready: bool) -> Element {
    button(lang.handover_bring())
        .enabled(is_ready)
        .on(ask_for_code)
}

/// The last of the steps that install the app on an iPhone.
pub fn install_steps() -> Element {
    let lang = lang();
    rsx! {
        li { class: "move-step",
            {lang.handover_install_here()}
            {button(lang.handover_title()).on(offer::open)}
        }
        li { {lang.handover_install_there()} }
    }
}

/// Follows what was typed or pasted, if it is a link or a code for moving. An installed app has no
/// address bar to paste a link into.
pub fn follow(typed: &str) -> bool {
    let arriving = match Address::find(typed) {
        None | Some(Address::BrokenCode) => return false,
        Some(Address::BrokenLink) => Some(Arriving::Failed(Problem::BrokenLink)),
        Some(Address::Code(code)) if is_own(code) => Some(Arriving::Failed(Problem::OwnOffer)),
        Some(Address::Link(link)) if is_own(link.code) => Some(Arriving::Failed(Problem::OwnOffer)),
        Some(Address::Link(link)) if !arriving::is_taking(link.code) => {
            Some(Arriving::Invited(link))
        }
        Some(Address::Link(link)) => {
            arriving::begin(link.code, Some(link.secret));
            None
        }
        Some(Address::Code(code)) => {
            arriving::begin(code, None);
            None
        }
    };
    if arriving.is_some() {
        arriving::replace(arriving);
    }
    dialog::close();
    if navigation::ROUTE.peek().page != Page::Online {
        navigation::go(Page::Online.path());
    }
    page::scroll_to(0.0);
    true
}

/// Ends any move to or from this device, so that nothing outlives an erasure.
pub fn abandon() {
    leaving::withdraw();
    arriving::replace(None);
}

/// The part of moving that is on every screen.
#[component]
pub fn Mover() -> Element {
    use_listeners(|| {
        let follow_fragment = |fragment: String| {
            // Digits in a fragment are no code.
            if matches!(
                Address::find(&fragment),
                Some(Address::Link(_) | Address::BrokenLink)
            ) {
                follow(&fragment);
            }
        };
        let fragment = history::fragment();
        spawn(async move {
            arriving::resume();
            follow_fragment(fragment);
            leaving::resume().await;
        });
        history::on_fragment(in_scope(follow_fragment))
    });
    // The question must be seen, even if the dialog was closed while the code was being typed.
    let is_asked = use_memo(|| {
        matches!(&*LEAVING.read(), Some(Leaving::Offered(offer))
            if offer.visitor.as_ref().is_some_and(|visitor| !visitor.is_confirmed))
    });
    use_effect(move || {
        if is_asked() {
            offer::open();
        }
    });
    let mut is_wanted = use_signal(|| browser::is_live() && install::is_iphone_app());
    let is_new = || {
        COACHING_CHANGED.read();
        !PROGRESS.read().lesson_offered && with_saves(|saves| saves.has_no_games())
    };
    let lang = lang();
    rsx! {
        if is_wanted() && ARRIVING.read().is_none() && is_new() {
            div { class: "reminder",
                div { class: "banner calm",
                    p { {lang.handover_played_before()} }
                    {button(lang.handover_bring_short()).primary().on(ask_for_code)}
                    {icon_button(Icon::Close, lang.app_close(), move || is_wanted.set(false))}
                }
            }
        }
    }
}

fn ask_for_code() {
    dialog::open(Lang::handover_bring, || rsx! { CodeBox {} });
}

#[component]
fn CodeBox() -> Element {
    let mut typed = use_signal(String::new);
    let mut is_wrong = use_signal(|| false);
    let submit = move |event: FormEvent| {
        event.prevent_default();
        is_wrong.set(!follow(&typed()));
    };
    let lang = lang();
    rsx! {
        p { {lang.handover_bring_detail()} }
        form { class: "code-form", onsubmit: submit,
            label { r#for: "move-code", class: "fine", {lang.handover_code_label()} }
            input {
                id: "move-code",
                inputmode: "numeric",
                autocomplete: "off",
                spellcheck: "false",
                aria_invalid: is_wrong().then_some("true"),
                oninput: move |event| {
                    typed.set(event.value());
                    is_wrong.set(false);
                },
            }
            button { class: "button primary", {lang.handover_onward()} }
            p { role: "alert", {is_wrong().then(|| lang.handover_not_a_code())} }
        }
    }
}
