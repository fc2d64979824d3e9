//! What the organiser of a tournament on wooden boards is told.

use tournament::{Error, MOST_PRESENT, MOST_ROUNDS, Tournament};

use super::excerpt;
use crate::{
    lang::{Lang, arg},
    tournament::sheet::{
        MOST_LETTERS, MOST_NAMES, MOST_PASTED_LETTERS, MOST_SHEETS, Refusal, Repeats, Sheet,
    },
};

pub fn title(lang: Lang, sheet: &Sheet) -> &str {
    match &*sheet.title {
        "" => lang.sheet_untitled(),
        title => title,
    }
}

/// How far the tournament has come.
pub fn state(lang: Lang, sheet: &Sheet) -> String {
    match sheet.tournament.rounds().len() {
        _ if sheet.is_finished => lang.sheet_finished().into(),
        0 => lang.sheet_not_started().into(),
        number => lang.tournament_round(number),
    }
}

/// What stands in the way of the next round or, if nothing does, how many rounds are advised.
pub fn next_step(lang: Lang, sheet: &Sheet) -> String {
    let present = sheet.present();
    match sheet.tournament.check_round(&present) {
        Err(Error::RoundUnderWay) => lang.sheet_games_left(sheet.games_left()),
        Err(Error::TooFewPlayers) => lang.sheet_too_few().into(),
        Err(Error::TooManyPlayers) => lang.sheet_too_many_present(MOST_PRESENT),
        Err(Error::AllHaveMet) => lang.sheet_all_met().into(),
        Err(Error::TooManyRounds) => lang.sheet_too_many_rounds(MOST_ROUNDS),
        Ok(()) | Err(Error::NoSuchGame | Error::UnreadableRound) => lang.sheet_advice(
            arg::Advised(Tournament::advised_rounds(present.len())),
            arg::Played(sheet.tournament.rounds().len()),
        ),
    }
}

pub fn refusal(lang: Lang, refusal: &Refusal) -> String {
    match refusal {
        Refusal::NoName => lang.sheet_no_name().into(),
        Refusal::TextTooLong => lang.sheet_text_too_long(MOST_PASTED_LETTERS),
        Refusal::NameTooLong(name) => {
            lang.sheet_name_too_long(arg::Most(MOST_LETTERS), arg::Name(excerpt(name)))
        }
        Refusal::NameTaken(name) => lang.sheet_listed(name),
        Refusal::TooManyNames(count) => {
            lang.sheet_too_many_names(arg::Most(MOST_NAMES), arg::Number(count))
        }
        Refusal::TooManySheets => lang.sheet_too_many_kept(MOST_SHEETS),
    }
}

/// It is empty if no name was given twice.
pub fn repeats(lang: Lang, repeats: &Repeats) -> String {
    let mut sentences = Vec::new();
    if !repeats.numbered.is_empty() {
        sentences.push(lang.sheet_numbered(repeats.numbered.join(", ")));
    }
    if !repeats.skipped.is_empty() {
        sentences.push(lang.sheet_listed(repeats.skipped.join(", ")));
    }
    sentences.join(" ")
}
