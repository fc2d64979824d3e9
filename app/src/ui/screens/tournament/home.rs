//! The form for a new tournament, and the list of those that are kept.

use dioxus::prelude::*;

use super::{keeping, players};
use crate::{
    browser::language::format_day,
    lang::Lang,
    tournament::sheet::Sheet,
    ui::widgets::controls::{Icon, card},
    words::sheet as words,
};

/// `is_missing` says that the address named a tournament which is not here.
pub fn home(lang: Lang, sheets: &[Sheet], is_missing: bool) -> Element {
    let list = |heading: &str, is_finished: bool| {
        let mut listed = sheets
            .iter()
            .filter(|sheet| sheet.is_finished == is_finished)
            .peekable();
        listed.peek()?;
        let entry = |sheet: &Sheet| {
            let facts = [
                format_day(sheet.created, lang),
                lang.tournament_players(sheet.entrants.len()),
                words::state(lang, sheet),
            ];
            let picture = if is_finished { Icon::Flag } else { Icon::Play };
            card(
                &keeping::address(sheet),
                picture,
                words::title(lang, sheet),
                &facts.join(" · "),
            )
        };
        Some(rsx! {
            h2 { {heading} }
            div { class: "kept-sheets", {listed.map(entry)} }
        })
    };
    rsx! {
        div { class: "page sheets",
            h1 { {lang.sheet_title()} }
            if is_missing {
                p { class: "banner", role: "alert", {lang.sheet_missing()} }
            }
            p { class: "lead", {lang.sheet_about()} }
            {list(lang.sheet_open(), false)}
            h2 { {lang.sheet_new()} }
            {players::names_form(lang, None)}
            {list(lang.sheet_past(), true)}
        }
    }
}
