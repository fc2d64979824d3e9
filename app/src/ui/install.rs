//! Installing the app, and moving to a newer build of it.

use dioxus::prelude::*;

use super::{
    dialog, later,
    state::{self, lang},
    widgets::{Icon, button, icon_button},
};
use crate::{
    browser::{self, install, update},
    lang::Lang,
};

/// Whether a newer build is stored and waiting.
pub static UPDATE_READY: GlobalSignal<bool> = Signal::global(|| false);

pub fn install_button(lang: Lang) -> Option<Element> {
    let offer = || {
        if !install::prompt() {
            dialog::open(Lang::install_title, steps);
        }
    };
    let installed = browser::is_live() && install::is_installed();
    (!installed).then(|| icon_button(Icon::Install, lang.install_title(), offer))
}

fn steps() -> Element {
    let lang = lang();
    let devices = [
        (lang.install_iphone(), lang.install_iphone_steps()),
        (lang.install_others(), lang.install_other_steps()),
    ];
    rsx! {
        p { {lang.install_why()} }
        for (device, steps) in devices {
            h3 { {device} }
            ol {
                for step in steps {
                    li { {*step} }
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

/// Moves to the newer build unasked, when that interrupts nothing.
pub fn update_if_idle() {
    let online = later::get().is_some_and(|later| (later.is_engaged)());
    if can_update() && !state::current_game().in_progress() && !online {
        update::switch();
    }
}

/// A reload would lose whatever could not be saved.
fn can_update() -> bool {
    UPDATE_READY() && state::with_saves(|saves| saves.is_reliable())
}
