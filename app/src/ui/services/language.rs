//! The language on screen.

use dioxus::prelude::*;

use crate::lang::Lang;

static SHOWN: GlobalSignal<Lang> = Signal::global(Lang::default);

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
        *SHOWN.write() = lang;
    }
}
