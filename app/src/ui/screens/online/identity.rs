//! The player's name and face.

use dioxus::prelude::*;
use protocol::{Face, Name};

use super::driver::{ONLINE, change_profile};
use crate::{
    lang::Lang,
    play::is_cut,
    ui::{services::language::lang, widgets::face::portrait},
};

/// Whether the player is in the middle of typing their name.
pub static IS_TYPING: GlobalSignal<bool> = Signal::global(|| false);

#[component]
pub fn Identity() -> Element {
    let (lang, face) = (lang(), ONLINE.read().profile.person.face);
    // The box keeps what is typed, such as a space that a name does not end in.
    let mut typed = use_signal(|| ONLINE.peek().profile.person.name.as_str().to_owned());
    use_drop(|| *IS_TYPING.write() = false);
    rsx! {
        form {
            class: "identity",
            onsubmit: |event| {
                event.prevent_default();
                *IS_TYPING.write() = false;
            },
            label { class: "fine", r#for: "name", {lang.identity_name()} }
            input {
                id: "name",
                dir: "auto",
                autocomplete: "nickname",
                maxlength: "200",
                placeholder: lang.identity_optional(),
                value: typed,
                enterkeyhint: "done",
                onfocus: |_| *IS_TYPING.write() = true,
                onblur: |_| *IS_TYPING.write() = false,
                oninput: move |event| {
                    *IS_TYPING.write() = true;
                    typed.set(event.value());
                    change_profile(|profile| profile.person.name = event.value().into());
                },
            }
            if is_cut(&typed.read()) {
                p { class: "fine", role: "status", {lang.identity_too_long(Name::MOST_CHARACTERS)} }
            }
            details { class: "house-rules",
                summary {
                    span { {lang.identity_face()} }
                    small { {portrait(face)} }
                }
                {face_picker(lang, face, |face| change_profile(|profile| profile.person.face = Some(face)))}
            }
        }
    }
}

pub fn face_picker(
    lang: Lang,
    chosen: Option<Face>,
    on_choose: impl FnMut(Face) + Copy + 'static,
) -> Element {
    let option = |number: u8| {
        let mut on_choose = on_choose;
        rsx! {
            label {
                input {
                    r#type: "radio",
                    name: "face",
                    aria_label: lang.identity_face_number(number + 1),
                    checked: chosen == Some(number.into()),
                    onchange: move |_| on_choose(number.into()),
                }
                span { {portrait(Some(number.into()))} }
            }
        }
    };
    rsx! {
        fieldset { class: "choice faces", aria_label: lang.identity_face(),
            div { {(0..Face::COUNT).map(option)} }
        }
    }
}
