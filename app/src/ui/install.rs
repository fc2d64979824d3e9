//! Installing the app, and moving to a newer build of it.

use dioxus::prelude::*;

use super::{
    dialog,
    language::lang,
    state,
    widgets::{Icon, button, icon_button},
};
use crate::{
    browser::{self, install, update},
    lang::Lang,
};

/// Whether a newer build is stored and waiting.
pub static UPDATE_READY: GlobalSignal<bool> = Signal::global(|| false);

pub static JUST_INSTALLED: GlobalSignal<bool> = Signal::global(|| false);

pub fn install_button(lang: Lang) -> Option<Element> {
    let offer = || {
        if !install::prompt() {
            dialog::open(Lang::install_title, steps);
        }
    };
    let installed = JUST_INSTALLED() || (browser::is_live() && install::is_installed());
    (!installed).then(|| icon_button(Icon::Install, lang.install_title(), offer))
}

fn steps() -> Element {
    let lang = lang();
    let devices = [
        (
            lang.install_iphone(),
            vec![
                lang.install_iphone_open(),
                lang.install_iphone_share(),
                lang.install_iphone_add(),
                lang.install_iphone_data(),
            ],
        ),
        (
            lang.install_others(),
            vec![lang.install_others_menu(), lang.install_others_add()],
        ),
    ];
    rsx! {
        p { {lang.install_why()} }
        for (device, steps) in devices {
            h3 { {device} }
            ol {
                for step in steps {
                    li { {step} }
                }
            }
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
