//! Export, import, reset and erase, at the foot of Settings.

use dioxus::prelude::*;

use super::{
    dialog,
    language::lang,
    online::{driver, notify},
    scene::paragraphs,
    state::{self, with_saves},
    widgets::{Icon, button, icon},
};
use crate::{
    browser::{
        files::{self, Unread},
        share, system,
    },
    lang::{Lang, Phrase},
    online::Event,
    save::{ImportError, MAX_IMPORT_MB, Saves},
    words::data::{account, refusal},
};

#[component]
pub fn DataControls() -> Element {
    let mut pasted = use_signal(String::new);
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
            p { class: "fine", {lang.data_detail()} }
            div { class: "buttons",
                {button(lang.data_export()).icon(Icon::Export).on(export)}
                // No `accept`: chat apps rename files and change their type.
                label { class: "button",
                    {icon(Icon::Import)}
                    {lang.data_import()}
                    input { class: "unseen", r#type: "file", onchange: |_| import_file() }
                }
            }
            // A chat app's own browser can neither save a file nor, often, choose one.
            details { class: "house-rules",
                summary { span { {lang.data_no_files()} } small {} }
                div { class: "data",
                    {button(lang.data_send()).icon(Icon::Share).on(send)}
                    label { class: "fine", r#for: "pasted", {lang.data_paste()} }
                    textarea { id: "pasted", rows: "2", oninput: move |event| pasted.set(event.value()) }
                    {button(lang.data_add_pasted()).enabled(!pasted.read().is_empty()).on(move || import(Ok(&pasted.read())))}
                }
            }
            div { class: "buttons dangerous",
                {button(lang.data_reset()).on(reset)}
                {button(lang.data_erase()).on(erase)}
            }
        }
    }
}

fn file_name(extension: &str) -> String {
    format!("mancala-{}.{extension}", system::iso_today())
}

fn export() {
    let _ = files::download_json(&file_name("json"), &with_saves(Saves::export));
}

fn send() {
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
            report(Lang::data_send, move |lang| vec![words(lang).into()]);
        });
    }
}

async fn import_file() {
    match files::take_chosen_text(u64::from(MAX_IMPORT_MB) << 20).await {
        Some(Ok(text)) => import(Ok(&text)),
        Some(Err(Unread::TooLarge)) => import(Err(ImportError::TooLarge)),
        Some(Err(Unread::Failed)) => import(Err(ImportError::Unreadable)),
        None => {}
    }
}

fn import(text: Result<&str, ImportError>) {
    let outcome = text.and_then(|text| with_saves(|saves| saves.import(text.as_bytes())));
    state::load();
    match outcome {
        Ok(imported) => {
            state::ask_to_persist();
            report(Lang::data_imported, move |lang| account(lang, &imported));
        }
        Err(error) => report(Lang::data_not_imported, move |lang| {
            vec![refusal(lang, &error)]
        }),
    }
}

fn report(title: Phrase, words: impl Fn(Lang) -> Vec<String> + 'static) {
    dialog::open(title, move || {
        rsx! {
            {paragraphs(&words(lang()))}
            div { class: "buttons", {button(lang().app_ok()).primary().on(dialog::close)} }
        }
    });
}

fn reset() {
    with_saves(Saves::reset_history);
    *state::ERASURES.write() += 1;
    state::load();
}

fn erase() {
    notify::turn_off();
    driver::report(Event::CancelSearch);
    with_saves(Saves::erase_everything);
    *state::ERASURES.write() += 1;
    // Each seat's token is stored again, until its room has forgotten the player.
    driver::report(Event::RemoveAll);
    state::load();
}
