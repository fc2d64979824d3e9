//! Loading the puzzles, and choosing one.

use dioxus::prelude::*;
use engine::puzzle::{self, Puzzle};

use super::puzzle::PuzzleBoard;
use crate::{
    browser::{self, files, system},
    lang::{Lang, arg},
    ui::{
        language::lang,
        navigation::ROUTE,
        state::PROGRESS,
        widgets::{Icon, button, card},
    },
    words::learn,
};

/// `None` until the file has been asked for and has answered; empty if that failed.
static PUZZLES: GlobalSignal<Option<Vec<Puzzle>>> = Signal::global(|| None);

const DAILY: &str = "daily";

#[component]
pub fn Puzzles() -> Element {
    use_effect(|| {
        if browser::is_live() && PUZZLES.read().is_none() {
            spawn(async {
                let file = files::fetch_asset("puzzles.txt").await;
                *PUZZLES.write() = Some(puzzle::parse(&file.unwrap_or_default()));
            });
        }
    });
    let (lang, wanted) = (lang(), ROUTE.read().query.get("id"));
    let loaded = PUZZLES.read();
    let puzzles = loaded.as_deref().unwrap_or_default();
    let day = (wanted.as_deref() == Some(DAILY) && loaded.is_some()).then(system::today);
    let chosen = match day {
        Some(day) => puzzle::daily(puzzles, day),
        None => puzzles
            .iter()
            .find(|puzzle| Some(puzzle.id.to_string()) == wanted),
    };
    if let Some(puzzle) = chosen {
        let next = next_unsolved(puzzles, puzzle).map_or("/puzzles".into(), address);
        let board = rsx! { PuzzleBoard { key: "{puzzle.id}", puzzle: puzzle.clone(), day, next } };
        // A list, because Dioxus heeds keys only there.
        return rsx! { {[board].into_iter()} };
    }
    rsx! {
        div { class: "page",
            h1 { {lang.puzzle_title()} }
            p { class: "lead", {lang.puzzle_intro()} }
            if loaded.is_none() {
                p { class: "fine", {lang.app_loading()} }
            } else if puzzles.is_empty() {
                p { role: "alert", {lang.puzzle_unavailable()} }
                {button(lang.lesson_try_again()).on(|| *PUZZLES.write() = None)}
            } else {
                if wanted.is_some() {
                    p { class: "callout", {lang.puzzle_unknown()} }
                }
                {menu(lang, puzzles)}
            }
        }
    }
}

fn menu(lang: Lang, puzzles: &[Puzzle]) -> Element {
    let done_today = PROGRESS.read().days.contains(&system::today());
    let (picture, detail) = match done_today {
        true => (Icon::Check, lang.puzzle_daily_done()),
        false => (Icon::Calendar, lang.puzzle_daily_detail()),
    };
    let grade_card = |grade: u8| {
        let graded = || puzzles.iter().filter(move |puzzle| puzzle.grade == grade);
        let unsolved = graded().find(|puzzle| !is_solved(puzzle));
        let count = lang.puzzle_solved_count(
            arg::Solved(graded().filter(|puzzle| is_solved(puzzle)).count()),
            arg::Total(graded().count()),
        );
        let picture = unsolved.map_or(Icon::Check, |_| Icon::Puzzle);
        Some(card(
            &address(unsolved.or(graded().next())?),
            picture,
            learn::grade(lang, grade),
            &count,
        ))
    };
    rsx! {
        div { class: "cards",
            {card(&format!("/puzzles?id={DAILY}"), picture, lang.puzzle_daily(), detail)}
            {(1..=Puzzle::TOP_GRADE).filter_map(grade_card)}
        }
    }
}

fn address(puzzle: &Puzzle) -> String {
    format!("/puzzles?id={}", puzzle.id)
}

fn is_solved(puzzle: &Puzzle) -> bool {
    PROGRESS.read().puzzles.contains(&puzzle.id.to_string())
}

fn next_unsolved<'a>(puzzles: &'a [Puzzle], current: &Puzzle) -> Option<&'a Puzzle> {
    let mut later = puzzles
        .iter()
        .skip_while(|puzzle| puzzle.id != current.id)
        .skip(1);
    later.find(|puzzle| !is_solved(puzzle))
}
