//! The list of tasks with their marks: the pupil's own, or those of a result that was sent back.

use dioxus::prelude::*;
use protocol::Name;

use super::{
    places::address,
    puzzles::use_puzzles_of,
    rows::{task_row, text_field},
};
use crate::{
    coach::homework::{Homework, Mark, Report, Sheet},
    lang::Lang,
    ui::{
        screens::hiding::with_hidden,
        services::{
            homework_draft,
            language::lang,
            navigation, sharing,
            state::{self, PROGRESS, with_saves},
        },
        widgets::{
            controls::{Icon, button, card},
            dialog,
        },
    },
    words::training,
};

#[component]
pub fn SheetPage(homework: ReadSignal<Homework>, report: Option<Report>) -> Element {
    use_puzzles_of(homework, || None);
    let (lang, now) = (lang(), homework());
    let own = now.sheet(&PROGRESS.read().homework);
    let sheet = report.as_ref().map_or(&own, |report| &report.sheet);
    let row = |(place, (task, &mark)): (usize, (_, &Mark))| {
        rsx! {
            li {
                a { href: address(Some(place)),
                    {task_row(lang, task, Some(place + 1), training::mark(lang, mark))}
                    b { class: "mark-{mark as u8}", aria_hidden: "true", {mark.sign()} }
                }
            }
        }
    };
    let (open, count) = (own.count(Mark::Open), own.marks.len());
    let onward = own.next_open(0).map(|place| {
        let title = if open == count {
            lang.homework_start()
        } else {
            lang.homework_go_on()
        };
        card(
            &address(Some(place)),
            Icon::Play,
            title,
            &lang.homework_left(open),
        )
    });
    let copy = move || {
        homework_draft::change(&|draft| *draft = homework());
        // A pupil may press this too.
        navigation::go(&with_hidden("/homework", true));
    };
    let edit = move || {
        let drafted = homework_draft::draft();
        match drafted.tasks.is_empty() || drafted == homework() {
            true => copy(),
            false => dialog::confirm(
                Lang::new_discard_title,
                Lang::homework_replaces_draft,
                Lang::new_discard,
                copy,
            ),
        }
    };
    let begin_again = move || {
        let line = homework().begin_again(&homework().sheet(&PROGRESS.peek().homework));
        state::add_progress(|progress| progress.homework.push(line));
    };
    rsx! {
        div { class: "page homework",
            h1 { {lang.page_homework()} if !now.title.as_str().is_empty() { " · " bdi { {now.title.as_str()} } } }
            if let Some(Report { name, sheet }) = &report {
                div { class: "report",
                    h2 { bdi { {Some(name.as_str()).filter(|name| !name.is_empty()).unwrap_or(lang.homework_no_name())} } }
                    p { {training::score(lang, sheet)} }
                }
            } else {
                {onward}
                if open == 0 {
                    Sending { homework, sheet: own.clone() }
                }
            }
            ol { class: "tasks", {now.tasks.iter().zip(&sheet.marks).enumerate().map(row)} }
            if report.is_none() && 0 < open && open < count {
                Sending { homework, sheet: own.clone() }
            }
            div { class: "buttons",
                if report.is_none() && open == 0 {
                    {button(lang.homework_again()).icon(Icon::Undo).on(move || dialog::confirm(Lang::new_discard_title, Lang::homework_clears_result, Lang::homework_again, begin_again))}
                }
                {button(lang.homework_edit()).icon(Icon::Edit).on(edit)}
            }
        }
    }
}

/// The pupil's result, with a box for their name.
#[component]
fn Sending(homework: ReadSignal<Homework>, sheet: ReadSignal<Sheet>) -> Element {
    let name = use_signal(|| {
        homework_draft::pupil()
            .unwrap_or_else(|| with_saves(|saves| saves.profile().person.name.as_str().to_owned()))
    });
    let (lang, is_finished) = (lang(), sheet.read().count(Mark::Open) == 0);
    let link = move || {
        homework().address(Some(&Report {
            name: Name::new(&name.read()),
            sheet: sheet(),
        }))
    };
    let message = move || {
        let signs: String = sheet.read().marks.iter().map(|mark| mark.sign()).collect();
        let parts = [
            Name::new(&name.read()).in_text(),
            homework.read().title.in_text(),
            Some(training::score(lang, &sheet.read())),
            Some(signs),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    };
    let send = button(lang.homework_send()).icon(Icon::Share);
    rsx! {
        div { class: "report",
            h2 { {if is_finished { lang.homework_finished() } else { lang.homework_so_far() }} }
            p { {training::score(lang, &sheet.read())} }
            {text_field(lang, "pupil", lang.identity_name(), name, homework_draft::keep_pupil)}
            div { class: "buttons",
                {if is_finished { send.primary() } else { send }.on(move || sharing::share(&message(), &link()))}
                {button(lang.share_copy()).icon(Icon::Copy).on(move || sharing::copy(&link()))}
            }
        }
    }
}
