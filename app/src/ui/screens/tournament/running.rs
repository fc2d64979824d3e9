//! One tournament as its organiser runs it.

use std::rc::Rc;

use dioxus::prelude::*;
use tournament::Tournament;

use super::{keeping, players};
use crate::{
    browser::{page, system},
    lang::{Lang, Phrase},
    route::Page,
    tournament::sheet::Sheet,
    ui::{
        screens::club::{
            pairings::{Ruling, pairings},
            podium::podium,
            standings::standings,
        },
        widgets::{
            controls::{Icon, button, icon, icon_button},
            dialog,
        },
    },
    words::sheet as words,
};

pub fn running(lang: Lang, sheet: &Rc<Sheet>) -> Element {
    let (title, roster, cup) = (words::title(lang, sheet), sheet.roster(), &sheet.tournament);
    let (rows, has_begun) = (
        cup.standings_with(&roster.players()),
        !cup.rounds().is_empty(),
    );
    let [ruled, retitled, deleted] = [(); 3].map(|()| Rc::clone(sheet));
    let rule = move |Ruling {
                         round,
                         pairing,
                         game,
                         score,
                     }| {
        keeping::change(&ruled, &|sheet| {
            _ = sheet.tournament.set_score(round, pairing, game, score)
        });
    };
    let delete = move || {
        let sheet = Rc::clone(&deleted);
        dialog::confirm(
            Lang::sheet_delete_title,
            Lang::sheet_delete_text,
            Lang::sheet_delete,
            move || keeping::delete(&sheet),
        );
    };
    let round = pairings(lang, cup, &roster, Some(Rc::new(rule)), &|_, _| None);
    let table = has_begun.then(|| standings(lang, &rows, &roster));
    let (first, second) = if sheet.is_finished {
        (table, round)
    } else {
        (round, table)
    };
    rsx! {
        div { class: if has_begun { "page score-sheet begun" } else { "page score-sheet" },
            div { class: "score-sheet-head",
                a { class: "button bare", href: Page::Tournament.path(), {icon(Icon::Back)} span { {lang.sheet_all()} } }
                h1 { bdi { {title} } }
                {icon_button(Icon::Edit, lang.sheet_edit_title(), move || players::mend(&retitled, None))}
                a { class: "button", href: "{keeping::address(sheet)}&view=projector", {icon(Icon::Eye)} span { {lang.sheet_projector()} } }
            }
            div {
                if sheet.is_finished {
                    {podium(lang, title, &rows, &roster)}
                } else {
                    {players::players(lang, sheet)}
                }
                {first}
            }
            div {
                {second}
                if sheet.is_finished {
                    {button(lang.sheet_reopen()).on(step(sheet, None, |sheet| sheet.is_finished = false))}
                }
                div { class: "buttons dangerous",
                    if has_begun && !sheet.is_finished {
                        {button(lang.sheet_undo()).on(step(sheet, Some(UNDO), |sheet| _ = sheet.tournament.undo_round()))}
                    }
                    {button(lang.sheet_delete()).on(delete)}
                }
            }
            if !sheet.is_finished {
                {next_steps(lang, sheet)}
            }
        }
    }
}

/// The bar that stays in reach, with End round, or else Start round and Finish.
fn next_steps(lang: Lang, sheet: &Rc<Sheet>) -> Element {
    let (cup, present) = (&sheet.tournament, sheet.present());
    let (played, can_start) = (cup.rounds().len(), cup.check_round(&present).is_ok());
    let is_time_to_finish =
        played > 0 && (!can_start || played >= Tournament::advised_rounds(present.len()));
    let (mut start, mut finish) = (
        button(lang.sheet_start()).enabled(can_start),
        button(lang.sheet_finish()),
    );
    match is_time_to_finish {
        true => finish = finish.primary(),
        false => start = start.primary(),
    }
    let start_round = |sheet: &mut Sheet| {
        _ = sheet
            .tournament
            .start_round(&sheet.present(), system::random().into());
    };
    rsx! {
        div { class: "next-steps",
            p { role: "status", {words::next_step(lang, sheet)} }
            div { class: "buttons",
                if cup.is_under_way() {
                    {button(lang.sheet_end()).on(step(sheet, Some(END), |sheet| sheet.tournament.end_round()))}
                } else {
                    if played > 0 {
                        {finish.on(step(sheet, None, |sheet| sheet.is_finished = true))}
                    }
                    {start.on(step(sheet, None, start_round))}
                }
            }
        }
    }
}

/// A dialog's title, its text and the button that agrees.
type Question = [Phrase; 3];

const END: Question = [Lang::sheet_end_title, Lang::sheet_end_text, Lang::sheet_end];
const UNDO: Question = [
    Lang::sheet_undo_title,
    Lang::sheet_undo_text,
    Lang::sheet_undo,
];

/// A button's handler, which makes a change after any question, and shows the top of the page.
fn step(
    seen: &Rc<Sheet>,
    question: Option<Question>,
    change: fn(&mut Sheet),
) -> impl FnMut() + use<> {
    let seen = Rc::clone(seen);
    let act = move || {
        keeping::change(&seen, &change);
        page::scroll_to(0.0);
    };
    move || match question {
        Some([title, text, yes]) => dialog::confirm(title, text, yes, act.clone()),
        None => act(),
    }
}
