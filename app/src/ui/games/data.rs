//! Export, import, reset and erase.

use dioxus::prelude::*;

use crate::{
    browser::{files, system},
    lang::Lang,
    save::{Fault, ImportError, Imported, MAX_IMPORT_MB, Saves},
    ui::{
        dialog,
        online::session,
        state::{self, HISTORY, lang, with_saves},
        table::lines,
        widgets::{Icon, button, icon},
        words,
    },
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
        Some(Ok(file)) => with_saves(|saves| saves.import(&file)),
        Some(Err(_)) => Err(ImportError::Unreadable),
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

fn added(lang: Lang, imported: &Imported) -> [String; 2] {
    let parts = [
        (imported.games > 0).then(|| lang.data_games(imported.games)),
        (imported.running > 0).then(|| lang.data_running(imported.running)),
        (imported.puzzles > 0).then(|| lang.data_puzzles(imported.puzzles)),
        imported.settings.then(|| lang.data_settings().into()),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    let summary = if parts.is_empty() {
        lang.data_nothing_new().into()
    } else {
        lang.data_added(parts.join(", "))
    };
    [
        summary,
        if imported.running_skipped > 0 {
            lang.data_skipped().into()
        } else {
            String::new()
        },
    ]
}

fn refusal(lang: Lang, error: &ImportError) -> String {
    let fault = |fault: &Fault| match fault {
        Fault::Field(name) => lang.data_bad_field(name),
        Fault::Move(error) => words::bad_move(lang, error),
    };
    match error {
        ImportError::Unreadable => lang.data_unreadable().into(),
        ImportError::TooLarge => lang.data_too_large(MAX_IMPORT_MB),
        ImportError::NotAnExport => lang.data_wrong_file().into(),
        ImportError::CutOff => lang.data_cut_off().into(),
        ImportError::Newer => lang.data_newer().into(),
        ImportError::Damaged { line } => lang.data_damaged(line),
        ImportError::Game {
            number,
            fault: cause,
        } => format!("{} {}", lang.data_bad_game(number), fault(cause)),
        ImportError::Invalid(cause) => fault(cause),
        ImportError::NoRoom => lang.data_no_room().into(),
    }
}

fn reset() {
    with_saves(Saves::reset_history);
    *HISTORY.write() = None;
}

fn erase() {
    session::leave();
    with_saves(Saves::erase_everything);
    state::load();
}
