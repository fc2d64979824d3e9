//! What an import or a move has brought, and a question wherever two choices met.

use dioxus::prelude::*;
use protocol::{Face, Person};

use super::super::driver::report;
use crate::{
    browser::page,
    lang::Phrase,
    online::Event,
    save::Imported,
    ui::{
        services::{
            language::lang,
            navigation,
            state::{self, SETTINGS, with_saves},
        },
        widgets::{
            controls::{button, choice},
            dialog,
            face::portrait,
            scene::paragraphs,
        },
    },
    words,
};

pub fn show_account(title: Phrase, came: Imported) {
    report(Event::ChoosingName(came.other_name.is_some()));
    dialog::open(title, move || rsx! { Account { came: came.clone() } });
}

#[component]
fn Account(came: Imported) -> Element {
    use_effect(|| page::reveal(".sheet-head"));
    use_drop(|| report(Event::ChoosingName(false)));
    let mut person = use_signal(|| with_saves(|saves| saves.profile().person));
    let (ours, settings) = use_hook(|| (person.peek().clone(), *SETTINGS.peek()));
    let change_person = use_callback(move |changed: Person| {
        with_saves(|saves| {
            let mut profile = saves.profile();
            profile.person = changed.clone();
            saves.save_profile(&profile);
        });
        person.set(changed);
        state::load();
    });
    let lang = lang();
    let name = came.other_name.clone().map(|theirs| {
        let names = [ours.name.clone(), theirs];
        let (options, chosen) = (names.clone(), usize::from(person.read().name == names[1]));
        let options = options.each_ref().map(|name| (name.as_str(), true));
        choice(lang.data_which_name(), &options, chosen, move |index| {
            change_person(Person {
                name: names[index].clone(),
                ..person()
            })
        })
    });
    let face = |face: Face| {
        rsx! {
            label {
                input {
                    r#type: "radio",
                    name: "kept-face",
                    aria_label: lang.identity_face_number(face.number() + 1),
                    checked: person.read().face == Some(face),
                    onchange: move |_| change_person(Person { face: Some(face), ..person() }),
                }
                span { {portrait(Some(face))} }
            }
        }
    };
    let faces = ours.face.zip(came.other_face).map(|(ours, theirs)| {
        rsx! {
            fieldset { class: "choice two-faces",
                legend { {lang.data_which_face()} }
                div { {face(ours)} {face(theirs)} }
            }
        }
    });
    let language = settings.lang.zip(came.other_lang).map(|pair| {
        let both = <[_; 2]>::from(pair);
        let chosen = usize::from(SETTINGS.read().lang == came.other_lang);
        choice(
            lang.data_which_language(),
            &both.map(|one| (one.name(), true)),
            chosen,
            move |index| {
                state::change_settings(|settings| settings.lang = Some(both[index]));
                navigation::forget_lang();
            },
        )
    });
    let speed = settings.speed.zip(came.other_speed).map(|pair| {
        let both = <[_; 2]>::from(pair);
        let options = both.map(|one| (words::speed(lang, one), true));
        let chosen = usize::from(SETTINGS.read().speed == came.other_speed);
        choice(lang.data_which_speed(), &options, chosen, move |index| {
            state::change_settings(|settings| settings.speed = Some(both[index]))
        })
    });
    let questions: Vec<_> = [name, faces, language, speed]
        .into_iter()
        .flatten()
        .collect();
    rsx! {
        {paragraphs(&words::data::account(lang, &came))}
        if !questions.is_empty() {
            p { class: "fine", {lang.data_two_choices()} }
        }
        {questions.into_iter()}
        div { class: "buttons", {button(lang.app_ok()).primary().on(dialog::close)} }
    }
}
