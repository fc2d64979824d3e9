//! The page's one modal dialog.

use std::rc::Rc;

use dioxus::prelude::*;

use super::{
    hooks::{in_scope, use_listeners},
    language::lang,
    widgets::{Icon, button, icon_button},
};
use crate::{browser::page, lang::Phrase};

#[derive(Clone)]
struct Contents {
    title: Phrase,
    body: Rc<dyn Fn() -> Element>,
}

static OPEN: GlobalSignal<Option<Contents>> = Signal::global(|| None);

pub fn open(title: Phrase, body: impl Fn() -> Element + 'static) {
    *OPEN.write() = Some(Contents {
        title,
        body: Rc::new(body),
    });
}

pub fn close() {
    *OPEN.write() = None;
}

/// Asks before doing something that cannot be undone.
pub fn confirm(title: Phrase, text: Phrase, yes: Phrase, action: impl Fn() + 'static) {
    ask(title, text, yes, Rc::new(action));
}

fn ask(title: Phrase, text: Phrase, yes: Phrase, action: Rc<dyn Fn()>) {
    open(title, move || {
        let (lang, action) = (lang(), Rc::clone(&action));
        let agree = move || {
            close();
            action();
        };
        rsx! {
            p { {text(lang)} }
            div { class: "buttons",
                {button(lang.app_cancel()).on(close)}
                {button(yes(lang)).primary().on(agree)}
            }
        }
    });
}

#[component]
pub fn Dialog() -> Element {
    use_listeners(|| page::on_dialog_dismissed(in_scope(|()| close())));
    use_effect(|| page::show_dialog(OPEN.read().is_some()));
    let lang = lang();
    rsx! {
        dialog { aria_labelledby: "dialog-title",
            if let Some(contents) = OPEN() {
                div { class: "sheet",
                    div { class: "sheet-head",
                        h2 { id: "dialog-title", {(contents.title)(lang)} }
                        {icon_button(Icon::Close, lang.app_close(), close)}
                    }
                    {(contents.body)()}
                }
            }
        }
    }
}
