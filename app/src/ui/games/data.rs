//! Export, import, reset and erase.

use dioxus::prelude::*;

use crate::{
    browser::{files, system},
    lang::Lang,
    online::Event,
    save::{ImportError, MAX_IMPORT_MB, Saves},
    ui::{
        dialog,
        language::lang,
        online::driver,
        scene::lines,
        state::{self, HISTORY, with_saves},
        widgets::{Icon, button, icon},
    },
    words::data::{added, refusal},
};

pub fn controls(lang: Lang, has_history: bool) -> Element {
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
        h2 { {lang.data_title()} }
        p { {lang.data_detail()} }
        div { class: "buttons",
            {button(lang.data_export()).icon(Icon::Export).on(export)}
            // No `accept`: chat apps rename files and change their type.
            label { class: "button",
                {icon(Icon::Import)}
                {lang.data_import()}
                input { class: "unseen", r#type: "file", onchange: |_| import() }
            }
        }
        div { class: "buttons dangerous",
            {button(lang.data_reset()).enabled(has_history).on(reset)}
            {button(lang.data_erase()).on(erase)}
        }
    }
}

fn export() {
    let name = format!("mancala-{}.json", system::iso_today());
    let _ = files::download_json(&name, &with_saves(Saves::export));
}

async fn import() {
    // One byte past the limit is enough to know that a file is too large.
    let outcome = match files::take_chosen_file((MAX_IMPORT_MB << 20) + 1).await {
        Some(Some(file)) => with_saves(|saves| saves.import(&file)),
        Some(None) => Err(ImportError::Unreadable),
        None => return,
    };
    if outcome.is_ok() {
        state::load();
        state::ask_to_persist();
    }
    let title = if outcome.is_ok() {
        Lang::data_imported
    } else {
        Lang::data_not_imported
    };
    dialog::open(title, move || {
        let lang = lang();
        let report = match &outcome {
            Ok(imported) => added(lang, imported),
            Err(error) => [refusal(lang, error), lang.data_unchanged().into()],
        };
        rsx! {
            {lines(report)}
            div { class: "buttons", {button(lang.app_ok()).primary().on(dialog::close)} }
        }
    });
}

fn reset() {
    with_saves(Saves::reset_history);
    *HISTORY.write() = None;
}

fn erase() {
    driver::report(Event::Leave);
    with_saves(Saves::erase_everything);
    state::load();
}
