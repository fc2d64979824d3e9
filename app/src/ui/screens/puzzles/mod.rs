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
            chosen_game::{choose_game, chosen_game, link_to},
            hooks::use_today,
            language::lang,
            navigation::ROUTE,
            state::{PROGRESS, with_saves},
        },
        widgets::{
            controls::{Icon, button, card},
            game_picker::game_picker,
        },
    },
    words::learn,
};

/// By game: `None` until its file has been asked for and has answered, and empty if that failed.
static PUZZLES: GlobalSignal<[Option<Vec<Puzzle>>; Variant::ALL.len()]> =
    Signal::global(Default::default);

const DAILY: &str = "daily";

/// The game whose puzzles the address asks for. The daily puzzle is the default game's. A number with
/// no game is looked for in one game after another, so the first that is not loaded comes next.
fn wanted_game() -> Variant {
    let (query, all) = (ROUTE.read().query.clone(), PUZZLES.read());
    let id = query.get("id").unwrap_or_default();
    if id == DAILY {
        return Variant::default();
    }
    let number = (id.parse().ok()).filter(|_| query.named_variant().is_none());
    let holder = number.and_then(|number: u32| {
        let holds = |puzzles: &Vec<Puzzle>| puzzles.iter().any(|puzzle| puzzle.id == number);
        (Variant::ALL.into_iter()).find(|&game| all[game as usize].as_ref().is_none_or(holds))
    });
    holder.unwrap_or_else(chosen_game)
}

#[component]
pub fn Puzzles() -> Element {
    let variant = use_memo(wanted_game);
    use_effect(move || {
        let game = variant();
        if browser::is_live() && PUZZLES.read()[game as usize].is_none() {
            spawn(async move {
                let file = files::fetch_asset(&format!("data/{}", puzzle::file_name(game))).await;
                PUZZLES.write()[game as usize] = Some(puzzle::parse(&file.unwrap_or_default()));
            });
        }
    });
    let (lang, variant, wanted) = (lang(), variant(), ROUTE.read().query.get("id"));
    let all = PUZZLES.read();
    let loaded = &all[variant as usize];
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
        let next = next_unsolved(puzzles, puzzle).map_or(link_to("/puzzles", variant), address);
        return rsx! { PuzzleBoard { puzzle: puzzle.clone(), day, next } };
    }
    let intro = (crate::games::course(variant).puzzle_intro)(lang);
    rsx! {
        div { class: "page",
            h1 { {lang.puzzle_title()} }
            {game_picker(variant, choose_game)}
            p { class: "lead", {intro} }
            if loaded.is_none() {
                p { class: "fine", {lang.app_loading()} }
            } else if puzzles.is_empty() {
                p { role: "alert", {lang.puzzle_unavailable()} }
                {button(lang.lesson_try_again()).on(|| *PUZZLES.write() = Default::default())}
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
            if variant.is_default() {
                {card(&format!("/puzzles?id={DAILY}"), picture, &title, detail)}
            }
            {mistakes_card(lang, today)}
            {(1..=Puzzle::TOP_GRADE).filter_map(grade_card)}
        }
    }
}

fn address(puzzle: &Puzzle) -> String {
    let path = format!("/puzzles?id={}", puzzle.id);
    for_game(&path, puzzle.solution.setup().variant())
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
