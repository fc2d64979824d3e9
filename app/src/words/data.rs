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
        // These two arise only once the later screens, and their words, are here.
        Trouble::NearlyFull => lang.data_nearly_full(),
        Trouble::Parting => lang.data_parting(),
    }
}

/// One account of all that an import did and did not bring.
pub fn account(lang: Lang, imported: &Imported) -> Vec<String> {
    let counted =
        |count: usize, words: fn(Lang, usize) -> String| (count > 0).then(|| words(lang, count));
    let added = [
        counted(imported.tables, Lang::data_tables),
        counted(imported.games, Lang::data_games),
        counted(imported.running, Lang::data_running),
        counted(imported.reviews, Lang::data_reviews),
        counted(imported.mistakes, Lang::data_mistakes),
        counted(imported.puzzles, Lang::data_puzzles),
        imported.learning.then(|| lang.data_learning().into()),
        imported.name.then(|| lang.data_name().into()),
        imported.face.then(|| lang.data_face().into()),
        imported.settings.then(|| lang.data_settings().into()),
    ];
    let added: Vec<String> = added.into_iter().flatten().collect();
    let sentences = [
        (added.is_empty() && imported.replaced + imported.ended == 0)
            .then(|| lang.data_nothing_new().into()),
        (!added.is_empty()).then(|| lang.data_added(added.join(", "))),
        counted(imported.replaced, Lang::data_replaced),
        counted(imported.ended, Lang::data_ended),
        counted(imported.running_skipped, Lang::data_waiting),
    ];
    sentences.into_iter().flatten().collect()
}

pub fn refusal(lang: Lang, error: &ImportError) -> String {
    let fault = |fault: &Fault| match fault {
        Fault::Field(name) => lang.data_bad_field(name),
        Fault::Move(error) => super::bad_move(lang, error),
    };
    let cause = match error {
        ImportError::Interrupted => return lang.data_interrupted().into(),
        ImportError::Unreadable => lang.data_unreadable().into(),
        ImportError::TooLarge => lang.data_too_large(MAX_IMPORT_MB),
        ImportError::NotAnExport => lang.data_wrong_file().into(),
        ImportError::AmidText => lang.data_amid_text().into(),
        ImportError::CutOff => lang.data_cut_off().into(),
        ImportError::Newer => lang.data_newer().into(),
        ImportError::Damaged { line } => lang.data_damaged(line),
        ImportError::Game {
            number,
            fault: cause,
        } => format!("{} {}", lang.data_bad_game(number), fault(cause)),
        ImportError::Invalid(cause) => fault(cause),
        ImportError::NoRoom => lang.data_no_room().into(),
    };
    format!("{cause} {}", lang.data_unchanged())
}
