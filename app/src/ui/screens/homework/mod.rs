//! Homework, which arrives whole in the address. With none there, this is where it is made.

mod making;
mod places;
mod puzzles;
mod rows;
mod sheet;
mod task;

use dioxus::prelude::*;

use crate::{
    browser,
    coach::homework::Homework,
    ui::{
        services::{language::lang, navigation::ROUTE},
        widgets::controls::{Icon, card},
    },
    words::training,
};

#[component]
pub fn HomeworkPage() -> Element {
    let (lang, query) = (lang(), ROUTE.read().query.clone());
    let names_homework = ["t", "title", "check"]
        .iter()
        .any(|name| query.get(name).is_some());
    let words = match Homework::read(&query) {
        // The prerendered page cannot know whether it is a pupil's or a teacher's.
        _ if !browser::is_live() => lang.app_loading().into(),
        Ok((homework, report)) if !homework.tasks.is_empty() => {
            let number = query
                .get("task")
                .and_then(|number| number.parse::<usize>().ok());
            let place = number
                .and_then(|number| number.checked_sub(1))
                .filter(|&place| place < homework.tasks.len());
            return match place {
                // A list, because Dioxus heeds keys only there.
                Some(place) => {
                    rsx! { {[rsx! { task::TaskPage { key: "{query.0}", homework, place } }].into_iter()} }
                }
                None => rsx! { sheet::SheetPage { homework, report } },
            };
        }
        Err(fault) if names_homework => training::bad_homework(lang, fault),
        _ => return rsx! { making::Making {} },
    };
    rsx! {
        div { class: "page",
            h1 { {lang.page_homework()} }
            p { class: "lead", role: "status", {words} }
            if names_homework {
                {card("/puzzles", Icon::Puzzle, lang.puzzle_title(), lang.variant_puzzle_detail())}
            }
        }
    }
}
