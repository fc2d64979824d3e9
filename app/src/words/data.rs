//! What became of saved data.

use protocol::handover::{Denial, MOST_PARTS, PART_BYTES};

use crate::{
    lang::Lang,
    moving::Problem,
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

fn counted(lang: Lang, count: usize, words: fn(Lang, usize) -> String) -> Option<String> {
    (count > 0).then(|| words(lang, count))
}

/// A list of what came, if anything did.
pub fn added(lang: Lang, imported: &Imported) -> Option<String> {
    let counted = |count, words| counted(lang, count, words);
    let added = [
        counted(imported.tables, Lang::data_tables),
        counted(imported.clubs, Lang::clubs_count),
        counted(imported.games, Lang::data_games),
        counted(imported.running, Lang::data_running),
        counted(imported.tournaments, Lang::data_tournaments),
        counted(imported.reviews, Lang::data_reviews),
        counted(imported.mistakes, Lang::data_mistakes),
        counted(imported.puzzles, Lang::data_puzzles),
        imported.learning.then(|| lang.data_learning().into()),
        imported.homework.then(|| lang.data_homework().into()),
        imported.name.then(|| lang.data_name().into()),
        imported.face.then(|| lang.data_face().into()),
        imported.settings.then(|| lang.data_settings().into()),
    ];
    let added: Vec<String> = added.into_iter().flatten().collect();
    (!added.is_empty()).then(|| added.join(", "))
}

/// One account of all that an import or a move did.
pub fn account(lang: Lang, imported: &Imported) -> Vec<String> {
    let (counted, added) = (
        |count, words| counted(lang, count, words),
        added(lang, imported),
    );
    let sentences = [
        (added.is_none() && imported.replaced + imported.ended == 0)
            .then(|| lang.data_nothing_new().into()),
        added.map(|list| lang.data_added(list)),
        counted(imported.replaced, Lang::data_replaced),
        counted(imported.ended, Lang::data_ended),
        counted(imported.running_skipped, Lang::data_waiting),
        counted(imported.clubs_left, Lang::clubs_left_behind),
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

/// Why a move has stopped. `is_by_code` says that it began with a typed code, and not a link.
pub fn problem(lang: Lang, problem: &Problem, is_by_code: bool) -> String {
    let words = match problem {
        Problem::NotStored(error) => return refusal(lang, error),
        Problem::Denied(Denial::TooLarge) => {
            return lang.handover_too_large((MOST_PARTS * PART_BYTES) >> 20);
        }
        Problem::Denied(Denial::Gone) if is_by_code => lang.handover_no_such_code(),
        Problem::Denied(Denial::Gone) => lang.handover_spent(),
        Problem::Denied(Denial::CodeInUse) => lang.handover_code_in_use(),
        Problem::Denied(Denial::TooMuchStored) => lang.handover_too_many(),
        Problem::Denied(Denial::TooManyWrongCodes) => lang.handover_wrong_codes(),
        Problem::Denied(Denial::BadPart) | Problem::Garbled => lang.handover_garbled(),
        Problem::Unreachable => lang.handover_unreachable(),
        Problem::Busy => lang.handover_busy(),
        Problem::QuotaSpent => lang.handover_quota_spent(),
        Problem::CannotSeal => lang.handover_cannot_seal(),
        Problem::BrokenLink => lang.handover_broken_link(),
        Problem::OwnOffer => lang.handover_own(),
    };
    words.into()
}
