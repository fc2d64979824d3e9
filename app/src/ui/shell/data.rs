//! Moving, export, import, reset and erase, at the foot of Settings.

use dioxus::prelude::*;

use crate::{
    browser::{
        files::{self, Unread},
        page, share, system,
    },
    lang::{Lang, Phrase},
    online::Event,
    save::{ImportError, LEAN_GAMES, MAX_IMPORT_MB, Saves, Share},
    ui::{
        screens::{
            online::{driver, handover, notify},
            tournament,
        },
        services::{
            homework_draft,
            language::lang,
            state::{self, with_saves},
        },
        widgets::{
            controls::{Icon, button, icon},
            dialog,
        },
    },
    words::data::refusal,
};

/// What is said among the controls, so that Settings stays open for another try.
#[derive(Clone)]
enum Note {
    Said(Phrase),
    Refused(ImportError),
    /// With the text that did not fit, of which a part may.
    NoRoom(String),
}

type NoteSignal = Signal<Option<Note>>;

#[component]
pub fn DataControls() -> Element {
    let mut pasted = use_signal(String::new);
    let note: NoteSignal = use_signal(|| None);
    use_effect(move || {
        if note.read().is_some() {
            page::reveal(".data-note");
        }
    });
    let lang = lang();
    let reset = || {
        dialog::confirm(
            Lang::data_reset_title,
            Lang::data_reset_text,
            Lang::data_reset,
            reset,
        )
    };
    let erase = || {
        dialog::confirm(
            Lang::data_erase_title,
            Lang::data_erase_text,
            Lang::data_erase,
            erase,
        )
    };
    rsx! {
        section { class: "data",
            h3 { {lang.data_title()} }
            p { class: "fine", {lang.data_moving()} }
            div { class: "buttons",
                {handover::leave_button(lang, true)}
                {button(lang.data_export()).icon(Icon::Export).on(export)}
            }
            details { class: "house-rules",
                summary { span { {lang.data_more()} } small {} }
                div { class: "data",
                    p { class: "fine", {lang.data_detail()} }
                    div { class: "buttons",
                        {handover::bring_button(lang, true)}
                        // No `accept`: chat apps rename files and change their type.
                        label { class: "button",
                            {icon(Icon::Import)}
                            {lang.data_import()}
                            input { class: "unseen", r#type: "file", onchange: move |_| import_file(note) }
                        }
                    }
                    // A chat app's own browser can neither save a file nor, often, choose one.
                    details { class: "house-rules",
                        summary { span { {lang.data_no_files()} } small {} }
                        div { class: "data",
                            {button(lang.data_send()).icon(Icon::Share).on(move || send(note))}
                            label { class: "fine", r#for: "pasted", {lang.data_paste()} }
                            textarea { id: "pasted", rows: "2", oninput: move |event| pasted.set(event.value()) }
                            {button(lang.data_add_pasted()).enabled(!pasted.read().is_empty()).on(move || import(&pasted(), Share::All, note))}
                        }
                    }
                    div { class: "buttons dangerous",
                        {button(lang.data_reset()).on(reset)}
                        {button(lang.data_erase()).on(erase)}
                    }
                }
            }
            div { role: "alert", {shown(lang, note)} }
            a { class: "fine aside-link", href: "/about", {lang.page_about_us()} }
        }
    }
}

fn shown(lang: Lang, mut note: NoteSignal) -> Option<Element> {
    let (words, too_much) = match note()? {
        Note::Said(words) => (words(lang).into(), None),
        Note::Refused(error) => (refusal(lang, &error), None),
        Note::NoRoom(text) => (refusal(lang, &ImportError::NoRoom), Some(text)),
    };
    Some(rsx! {
        div { class: "callout data-note",
            if !matches!(*note.read(), Some(Note::Said(_))) {
                strong { {lang.data_not_imported()} }
            }
            p { {words} }
            if let Some(text) = too_much {
                p { {lang.data_lean_detail(LEAN_GAMES)} }
                {button(lang.data_lean()).on(move || import(&text, Share::Lean, note))}
            }
            {button(lang.app_ok()).on(move || note.set(None))}
        }
    })
}

fn file_name(extension: &str) -> String {
    format!("mancala-{}.{extension}", system::iso_today())
}

fn export() {
    let _ = files::download_json(&file_name("json"), &with_saves(Saves::export));
}

fn send(mut note: NoteSignal) {
    let export = with_saves(Saves::export);
    // Browsers share no JSON file.
    if !share::share_file(&file_name("txt"), &export) {
        let copying = share::copy(&export);
        spawn(async move {
            let words: Phrase = if copying.await {
                Lang::data_copied
            } else {
                Lang::data_not_copied
            };
            note.set(Some(Note::Said(words)));
        });
    }
}

async fn import_file(mut note: NoteSignal) {
    match files::take_chosen_text(u64::from(MAX_IMPORT_MB) << 20).await {
        Some(Ok(text)) => import(&text, Share::All, note),
        Some(Err(Unread::TooLarge)) => note.set(Some(Note::Refused(ImportError::TooLarge))),
        Some(Err(Unread::Failed)) => note.set(Some(Note::Refused(ImportError::Unreadable))),
        None => {}
    }
}

fn import(text: &str, share: Share, mut note: NoteSignal) {
    let outcome = with_saves(|saves| saves.import_share(text.as_bytes(), share));
    state::load();
    match outcome {
        Ok(imported) => {
            state::ask_to_persist();
            handover::show_account(Lang::data_imported, imported);
        }
        Err(ImportError::NoRoom) if share == Share::All => {
            note.set(Some(Note::NoRoom(text.into())))
        }
        Err(error) => note.set(Some(Note::Refused(error))),
    }
}

fn reset() {
    with_saves(Saves::reset_history);
    *state::ERASURES.write() += 1;
    state::load();
}

fn erase() {
    handover::abandon();
    homework_draft::keep_pupil("");
    tournament::forget_typing();
    notify::turn_off();
    driver::report(Event::CancelSearch);
    with_saves(Saves::erase_everything);
    *state::ERASURES.write() += 1;
    // Each seat's token is stored again, until its room has forgotten the player.
    driver::report(Event::RemoveAll);
    state::load();
}
