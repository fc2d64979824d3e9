//! Loading the puzzles, and choosing one.

mod mistakes;
mod solving;

use dioxus::prelude::*;
use engine::puzzle::{self, Puzzle};
use rules::Variant;

use self::{
    mistakes::{MyMistakes, mistakes_card},
    solving::PuzzleBoard,
};
use crate::{
    browser::{self, files},
    lang::{Lang, arg},
    play::{
        ladder::{daily_puzzle, run_of_days},
        link::for_game,
    },
    ui::{
        services::{
            hooks::use_today,
            language::lang,
            navigation::{self, ROUTE},
            state::{PROGRESS, with_saves},
        },
        widgets::{
            controls::{Icon, button, card},
            house_rules,
        },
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
    let variant = ROUTE.read().query.variant().unwrap_or_default();
    let loaded = PUZZLES.read();
    let puzzles = loaded.as_deref().unwrap_or_default();
    // The day's puzzle stays until it is left, whatever midnight or another tab brings.
    let today = use_today();
    let (is_daily, mut daily) = (
        wanted.as_deref() == Some(DAILY),
        use_hook(|| CopyValue::new(None)),
    );
    if is_daily && daily.read().is_none() && !puzzles.is_empty() {
        let (history, is_done) = (
            with_saves(|saves| saves.history()),
            PROGRESS.peek().days.contains(&today),
        );
        let found = daily_puzzle(puzzles, &history, today, |puzzle| {
            is_done && is_solved(puzzle)
        });
        daily.set(found.map(|puzzle| (today, puzzle)));
    }
    if wanted.as_deref() == Some(mistakes::ID) {
        return rsx! { MyMistakes {} };
    }
    let (day, daily) = daily.cloned().unzip();
    let by_number = |puzzle: &&Puzzle| Some(puzzle.id.to_string()) == wanted;
    let chosen = daily.as_ref().or(puzzles.iter().find(by_number));
    if let Some(puzzle) = chosen {
        let next =
            next_unsolved(puzzles, puzzle).map_or(for_game("/puzzles", game_of(puzzle)), address);
        return rsx! { PuzzleBoard { puzzle: puzzle.clone(), day, next } };
    }
    let intro = (crate::games::course(variant).puzzle_intro)(lang);
    rsx! {
        div { class: "page",
            h1 { {lang.puzzle_title()} }
            {house_rules::games(variant, |variant| navigation::redirect(&for_game("/puzzles", variant)))}
            p { class: "lead", {intro} }
            if loaded.is_none() {
                p { class: "fine", {lang.app_loading()} }
            } else if puzzles.is_empty() {
                p { role: "alert", {lang.puzzle_unavailable()} }
                {button(lang.lesson_try_again()).on(|| *PUZZLES.write() = None)}
            } else {
                if wanted.is_some() {
                    p { class: "callout", {lang.puzzle_unknown()} }
                }
                {menu(lang, puzzles, variant, today)}
            }
        }
    }
}

fn menu(lang: Lang, puzzles: &[Puzzle], variant: Variant, today: u32) -> Element {
    let done_today = PROGRESS.read().days.contains(&today);
    let title = learn::daily(lang, false, run_of_days(&PROGRESS.read().days, today));
    let (picture, detail) = match done_today {
        true => (Icon::Check, lang.puzzle_daily_done()),
        false => (Icon::Calendar, lang.puzzle_daily_detail()),
    };
    let grade_card = |grade: u8| {
        let graded = || {
            puzzles
                .iter()
                .filter(move |puzzle| puzzle.grade == grade && game_of(puzzle) == variant)
        };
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
            if variant.is_default() {
                {card(&format!("/puzzles?id={DAILY}"), picture, &title, detail)}
                {mistakes_card(lang, today)}
            }
            {(1..=Puzzle::TOP_GRADE).filter_map(grade_card)}
        }
    }
}

fn game_of(puzzle: &Puzzle) -> Variant {
    puzzle.solution.setup().variant()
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
    later.find(|puzzle| game_of(puzzle) == game_of(current) && !is_solved(puzzle))
}
