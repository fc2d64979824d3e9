//! Installing the app, and moving to a newer build of it.

use dioxus::prelude::*;

use super::{
    controls::{Icon, button, icon_button},
    dialog,
};
use crate::{
    browser::{self, install, update},
    lang::Lang,
    ui::services::{language::lang, state},
};

/// Whether a newer build is stored and waiting.
pub static UPDATE_READY: GlobalSignal<bool> = Signal::global(|| false);

pub static JUST_INSTALLED: GlobalSignal<bool> = Signal::global(|| false);

pub fn install_button(lang: Lang) -> Option<Element> {
    let offer = || {
        if !install::prompt() {
            dialog::open_later(Lang::install_title, |later| (later.install)());
        }
    };
    let installed = JUST_INSTALLED() || (browser::is_live() && install::is_installed());
    (!installed).then(|| icon_button(Icon::Install, lang.install_title(), offer))
}

/// `moving_steps` bring an iPhone's tables into its installed app.
pub fn steps(moving_steps: Element) -> Element {
    let lang = lang();
    let step = |words: &str| rsx! { li { {words} } };
    let iphone = rsx! {
        ol {
            {[lang.install_iphone_open(), lang.install_iphone_share(), lang.install_iphone_add()].into_iter().map(step)}
            {moving_steps}
        }
    };
    let others = rsx! { ol { {[lang.install_others_menu(), lang.install_others_add()].into_iter().map(step)} } };
    let (own, (folded_name, folded)) = match install::is_iphone() {
        true => (iphone, (lang.install_others(), others)),
        false => (others, (lang.install_iphone(), iphone)),
    };
    rsx! {
        p { {lang.install_why()} }
        {own}
        details { class: "house-rules",
            summary { span { {folded_name} } small {} }
            {folded}
        }
    }
}

/// Offers the newer build, if there is one. It belongs on screens where no game is being played.
pub fn update_offer() -> Option<Element> {
    let lang = lang();
    can_update().then(|| {
        rsx! {
            div { class: "banner calm",
                p { {lang.install_update_ready()} }
                {button(lang.install_update()).primary().on(update::switch)}
            }
        }
    })
}

/// Moves to the newer build unasked, unless that would interrupt a game on this device.
pub fn update_if_idle() {
    if can_update() && !state::current_game().in_progress() {
        update::switch();
    }
}

/// A reload would lose whatever could not be saved.
fn can_update() -> bool {
    UPDATE_READY() && !state::with_saves(|saves| saves.holds_anything_in_memory())
}
