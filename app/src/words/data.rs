//! What became of saved data.

use crate::{
    lang::Lang,
    save::{Fault, ImportError, Imported, MAX_IMPORT_MB, Trouble},
};

pub fn trouble(lang: Lang, trouble: Trouble) -> &'static str {
    match trouble {
        Trouble::CannotSave => lang.notice_cannot_save(),
        Trouble::Damaged => lang.notice_damaged(),
        Trouble::Newer => lang.notice_newer(),
        Trouble::Archived => lang.notice_archived(),
    }
}

pub fn added(lang: Lang, imported: &Imported) -> [String; 2] {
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

pub fn refusal(lang: Lang, error: &ImportError) -> String {
    let fault = |fault: &Fault| match fault {
        Fault::Field(name) => lang.data_bad_field(name),
        Fault::Move(error) => super::bad_move(lang, error),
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
