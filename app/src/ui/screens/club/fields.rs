//! What a club's forms have in common.

use dioxus::prelude::*;
use protocol::Face;

use crate::{browser::system, lang::Lang, ui::screens::online::driver::ONLINE};

/// A box for a name of at most `most` characters. `kept` is what is left of it once it is cut to that.
pub fn name_field(
    lang: Lang,
    id: &str,
    label: &str,
    mut typed: Signal<String>,
    kept: &str,
    most: usize,
) -> Element {
    let letters = |text: &str| {
        text.chars()
            .filter(|letter| letter.is_alphanumeric())
            .count()
    };
    rsx! {
        label { class: "fine", r#for: id, {label} }
        input {
            id,
            dir: "auto",
            autocomplete: "off",
            maxlength: "400",
            value: typed,
            oninput: move |event| typed.set(event.value()),
        }
        if letters(kept) < letters(&typed.read()) {
            p { class: "fine", role: "status", {lang.identity_too_long(most)} }
        }
    }
}

/// The name and the face that a form begins with: the player's own, or none of theirs if `is_someone_else`.
pub fn use_person(is_someone_else: bool) -> (Signal<String>, Signal<Face>) {
    let own = move || {
        Some(ONLINE.peek().profile.person.clone())
            .filter(|_| !is_someone_else)
            .unwrap_or_default()
    };
    let name = use_signal(|| own().name.as_str().to_owned());
    (
        name,
        use_signal(|| {
            own()
                .face
                .unwrap_or_else(|| (system::random() as u8).into())
        }),
    )
}
