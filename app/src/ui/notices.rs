//! Messages for the player: banners that stay until closed, and speech for screen readers.

use std::rc::Rc;

use dioxus::prelude::*;

use super::{
    language::{self, lang},
    widgets::{Icon, icon_button},
};
use crate::lang::Lang;

/// Enough for the longest run of free turns to be read out before any is dropped.
const SPOKEN_LINES: usize = 40;

/// Worded when drawn, so that it follows the language.
type Notice = Rc<dyn Fn(Lang) -> String>;

static NOTICES: GlobalSignal<Vec<Notice>> = Signal::global(Vec::new);
static FLASH: GlobalSignal<Option<(u32, String)>> = Signal::global(|| None);
static SPOKEN: GlobalSignal<Vec<(u32, String)>> = Signal::global(Vec::new);

pub fn show(words: impl Fn(Lang) -> String + 'static) {
    let lang = language::peek();
    let text = words(lang);
    if !NOTICES.peek().iter().any(|shown| shown(lang) == text) {
        NOTICES.write().push(Rc::new(words));
    }
}

/// Shows a few words for a moment, over the foot of the page.
pub fn flash(words: impl Fn(Lang) -> String) {
    let text = words(lang());
    speak(text.clone());
    let number = FLASH.peek().as_ref().map_or(0, |(number, _)| number + 1);
    *FLASH.write() = Some((number, text));
}

fn close_oldest() {
    let mut notices = NOTICES.write();
    if !notices.is_empty() {
        notices.remove(0);
    }
}

pub fn speak(text: String) {
    let mut lines = SPOKEN.write();
    let number = lines.last().map_or(0, |(number, _)| number + 1);
    if lines.len() == SPOKEN_LINES {
        lines.remove(0);
    }
    lines.push((number, text));
}

/// The oldest banner. It takes room of its own, so it never covers the board.
#[component]
pub fn Banner() -> Element {
    let lang = lang();
    let text = NOTICES.read().first().map(|notice| notice(lang));
    rsx! {
        for (number, text) in FLASH() {
            p { key: "{number}", class: "flash", aria_hidden: "true", {text} }
        }
        div { role: "alert",
            if let Some(text) = text {
                div { class: "banner",
                    p { {text} }
                    {icon_button(Icon::Close, lang.app_close(), close_oldest)}
                }
            }
        }
    }
}

#[component]
pub fn Speech() -> Element {
    rsx! {
        div { class: "unseen", role: "log", aria_live: "polite",
            for (number, text) in SPOKEN.read().iter() {
                p { key: "{number}", "{text}" }
            }
        }
    }
}
