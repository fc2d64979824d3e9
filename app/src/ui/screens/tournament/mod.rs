//! A tournament on wooden boards, which one screen runs with no network.

mod home;
mod keeping;
mod players;
mod running;

pub use players::forget_typing;

use std::rc::Rc;

use dioxus::prelude::*;

use crate::{
    browser,
    ui::{
        screens::club::projector::{Projection, projector},
        services::{
            language::lang,
            navigation::ROUTE,
            state::{TOURNAMENTS_CHANGED, with_saves},
        },
    },
    words,
};

/// `id` is the tournament's, or empty for the list of them all.
#[component]
pub fn TournamentPage(id: String) -> Element {
    let mut sheets = use_signal(|| None);
    let wanted = id.clone();
    use_effect(move || {
        TOURNAMENTS_CHANGED.read();
        let found = with_saves(|saves| match saves.sheet(&wanted) {
            Some(sheet) => vec![sheet],
            None => saves.sheets(),
        });
        sheets.set(Some(found));
    });
    use_drop(forget_typing);

    let (lang, sheets) = (lang(), sheets.read());
    let sheets = match &*sheets {
        Some(sheets) => &sheets[..],
        None if browser::is_live() && !id.is_empty() => return rsx! {},
        None => &[],
    };
    let Some(sheet) = sheets.iter().find(|sheet| sheet.id == id) else {
        return home::home(lang, sheets, !id.is_empty());
    };
    if ROUTE.read().query.get("view").as_deref() != Some("projector") {
        return running::running(lang, &Rc::new(sheet.clone()));
    }
    let shown = Projection {
        title: words::sheet::title(lang, sheet),
        tournament: &sheet.tournament,
        roster: &sheet.roster(),
        is_finished: sheet.is_finished,
        door: None,
        boards: Vec::new(),
        back: &keeping::address(sheet),
    };
    projector(lang, shown)
}
