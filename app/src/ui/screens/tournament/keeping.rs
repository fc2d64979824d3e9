//! Every change to a tournament goes through here, and is stored at once.

use crate::{
    browser::system,
    route::Page,
    save::Saves,
    tournament::sheet::{MOST_SHEETS, Refusal, Sheet},
    ui::services::{
        navigation, notices,
        state::{self, TOURNAMENTS_CHANGED, with_saves},
    },
};

pub fn address(sheet: &Sheet) -> String {
    format!("{}?id={}", Page::Tournament.path(), sheet.id)
}

/// Stores a new tournament, opens it, and gives its id.
pub fn create(mut sheet: Sheet) -> Result<String, Refusal> {
    if with_saves(Saves::sheets).len() >= MOST_SHEETS {
        return Err(Refusal::TooManySheets);
    }
    (sheet.id, sheet.created) = (system::random_id(), system::now());
    with_saves(|saves| saves.add_sheet(&sheet));
    state::ask_to_persist();
    navigation::go(&address(&sheet));
    Ok(sheet.id)
}

/// Stores a change to the tournament that the organiser saw. Returns false if it has changed since.
pub fn replace(seen: &Sheet, changed: Sheet) -> bool {
    let is_stored = with_saves(|saves| saves.replace_sheet(seen, changed));
    if !is_stored {
        notices::flash(|lang| lang.sheet_changed_elsewhere().into());
    }
    *TOURNAMENTS_CHANGED.write() = ();
    is_stored
}

pub fn change(seen: &Sheet, change: &dyn Fn(&mut Sheet)) {
    let mut changed = seen.clone();
    change(&mut changed);
    replace(seen, changed);
}

pub fn delete(sheet: &Sheet) {
    with_saves(|saves| saves.delete_sheet(&sheet.id));
    navigation::redirect(Page::Tournament.path());
}
