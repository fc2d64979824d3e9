//! The page's one modal dialog.

use std::rc::Rc;

use dioxus::prelude::*;

use super::controls::{Icon, button, icon_button};
use crate::{
    browser::{history, page},
    lang::Phrase,
    play::Finished,
    ui::services::{
        hooks::{in_scope, use_listeners},
        language::lang,
        shield::Shield,
    },
};

#[derive(Clone)]
struct Contents {
    title: Phrase,
    body: Body,
}

/// It gives nothing while it waits for a download.
type Body = Rc<dyn Fn() -> Option<Element>>;

/// The dialogs of Play that the first move does not need. They come with the later screens.
pub struct LaterDialogs {
    pub new_game: fn() -> Element,
    pub install: fn() -> Element,
    pub share_result: fn(&Finished) -> Element,
    pub holds: fn() -> Element,
    /// The button that opens Today, beside the daily puzzle.
    pub today: fn() -> Element,
}

pub static LATER_DIALOGS: GlobalSignal<Option<&'static LaterDialogs>> = Signal::global(|| None);

/// The last is on show. A question lies on the dialog that asked it.
static OPEN: GlobalSignal<Vec<Contents>> = Signal::global(Vec::new);

pub fn open(title: Phrase, body: impl Fn() -> Element + 'static) {
    open_awaited(title, move || Some(body()));
}

/// Opens at once, and is filled when the later screens are here.
pub fn open_later(title: Phrase, body: impl Fn(&LaterDialogs) -> Element + 'static) {
    open_awaited(title, move || LATER_DIALOGS().map(&body));
}

/// Opens at once, and says that it is loading until `body` gives something.
pub fn open_awaited(title: Phrase, body: impl Fn() -> Option<Element> + 'static) {
    close();
    lay_on(title, Rc::new(body));
}

fn lay_on(title: Phrase, body: Body) {
    OPEN.write().push(Contents { title, body });
}

pub fn is_open() -> bool {
    !OPEN.read().is_empty()
}

pub fn close() {
    OPEN.write().clear();
}

/// Closes the dialog on show, and returns to any beneath it.
pub fn dismiss() {
    if !OPEN.peek().is_empty() {
        OPEN.write().pop();
    }
}

/// Asks before doing something that cannot be undone.
pub fn confirm(title: Phrase, text: Phrase, yes: Phrase, action: impl Fn() + 'static) {
    ask(title, text, yes, Rc::new(action));
}

fn ask(title: Phrase, text: Phrase, yes: Phrase, action: Rc<dyn Fn()>) {
    let body = move || {
        let (lang, action) = (lang(), Rc::clone(&action));
        let agree = move || {
            close();
            action();
        };
        rsx! {
            p { {text(lang)} }
            div { class: "buttons",
                {button(lang.app_cancel()).on(dismiss)}
                {button(yes(lang)).primary().on(agree)}
            }
        }
    };
    lay_on(title, Rc::new(move || Some(body())));
}

/// `children` stand in for a body that is not here yet.
#[component]
pub fn Dialog(children: Element) -> Element {
    use_listeners(|| page::on_dialog_dismissed(in_scope(|()| dismiss())));
    use_effect(|| {
        let is_open = is_open();
        page::show_dialog(is_open);
        if is_open {
            history::cover();
        }
    });
    let lang = lang();
    rsx! {
        dialog { aria_labelledby: "dialog-title",
            if let Some(contents) = OPEN.read().last() {
                div { class: "sheet",
                    div { class: "sheet-head",
                        h2 { id: "dialog-title", {(contents.title)(lang)} }
                        {icon_button(Icon::Close, lang.app_close(), dismiss)}
                    }
                    {(contents.body)().unwrap_or(children)}
                    Shield {}
                }
            }
        }
    }
}
