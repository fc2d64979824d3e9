//! The language on screen.

use dioxus::prelude::*;

use crate::lang::Lang;

static SHOWN: GlobalSignal<Lang> = Signal::global(Lang::default);
/// What the header offers while the default language is on screen.
static OFFERED: GlobalSignal<Lang> = Signal::global(Lang::second);

pub fn lang() -> Lang {
    SHOWN()
}

/// As [`lang`], without drawing the caller again when it changes.
pub fn peek() -> Lang {
    *SHOWN.peek()
}

/// Its strings must have been adopted.
pub fn show(lang: Lang) {
    if peek() != lang {
        offer(lang);
        *SHOWN.write() = lang;
    }
}

/// Notes that the player reads this language, so that the header's button leads to it.
pub fn offer(lang: Lang) {
    if lang != Lang::default() {
        *OFFERED.write() = lang;
    }
}

/// The language that the header's button switches to: the default one, and from there back again.
pub fn other() -> Lang {
    match peek() == Lang::default() {
        true => *OFFERED.peek(),
        false => Lang::default(),
    }
}
