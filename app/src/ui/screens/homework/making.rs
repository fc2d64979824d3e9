//! Putting homework together, and sharing it.

use dioxus::prelude::*;
use engine::puzzle::Puzzle;
use protocol::Name;

use super::{
    puzzles::use_puzzles_of,
    rows::{task_row, text_field},
};
use crate::{
    browser::page,
    coach::{
        homework::{Homework, Task},
        serving::{Filter, handful},
    },
    lang::{Lang, arg},
    play::link::for_game,
    ui::{
        screens::hiding::{hides_answers, with_hidden},
        services::{
            chosen_game::{choose_game, chosen_game},
            homework_draft::{self, draft},
            language::lang,
            navigation,
            puzzle_files::{self, SHELVES},
            sharing,
        },
        widgets::{
            controls::{Icon, button, choice, icon_button, switch, truth},
            dialog,
            game_picker::game_picker,
        },
    },
    words::learn,
};

/// How many puzzles are offered at a time.
const OFFERED: usize = 6;

#[component]
pub fn Making() -> Element {
    let stored = use_memo(draft);
    use_puzzles_of(stored.into(), || Some(chosen_game()));
    let mut title = use_signal(|| stored.peek().title.as_str().to_owned());
    // The box keeps what was typed, unless the title was cleared or changed in another tab.
    use_effect(move || {
        let stored = &stored.read().title;
        if Name::new(&title.peek()) != *stored {
            title.set(stored.as_str().to_owned());
        }
    });
    // Tasks from an earlier visit or another screen are out of sight at first.
    let mut has_unseen_tasks = !stored.peek().tasks.is_empty();
    use_effect(move || {
        // The puzzles on offer push the tasks down as they arrive.
        let is_laid_out = SHELVES.read()[chosen_game() as usize].is_some();
        if is_laid_out && std::mem::take(&mut has_unseen_tasks) {
            page::reveal("#tasks ~ .buttons");
        }
    });
    let (lang, draft, variant) = (lang(), stored(), chosen_game());
    let hides = hides_answers();
    let has_answers = (draft.tasks.iter()).any(|task| matches!(task, Task::Board { .. }));
    let row = |(place, task): (usize, &Task)| {
        let removed = task.clone();
        rsx! {
            li {
                {task_row(lang, task, Some(place + 1), &answer(lang, task).filter(|_| !hides).unwrap_or_default())}
                {icon_button(Icon::Close, &lang.homework_remove(place + 1), move || homework_draft::remove(&removed))}
            }
        }
    };
    let address = move || stored.peek().address(None);
    let clear = || {
        dialog::confirm(
            Lang::new_discard_title,
            Lang::homework_clears_draft,
            Lang::new_discard,
            || homework_draft::change(&|draft| *draft = Homework::default()),
        )
    };
    let is_ready = !draft.tasks.is_empty();
    rsx! {
        div { class: "page homework",
            h1 { {lang.page_homework()} }
            p { class: "lead", {lang.homework_intro()} }
            h2 { {lang.homework_choose()} }
            {game_picker(variant, choose_game)}
            Offers {}
            {button(lang.editor_title()).icon(Icon::Edit).on(move || navigation::go(&for_game("/analysis?edit=1", variant)))}
            p { class: "fine", {lang.homework_board_steps()} }
            h2 { id: "tasks", {lang.homework_tasks(draft.tasks.len())} }
            ol { class: "tasks", {draft.tasks.iter().enumerate().map(row)} }
            if has_answers {
                {switch(lang.analysis_hide(), "", hides, move || navigation::redirect(&with_hidden("/homework", !hides)))}
            }
            {text_field(lang, "homework-title", &lang.homework_name_it(Name::MOST_CHARACTERS), title, |text| homework_draft::change(&|draft| draft.title = Name::new(text)))}
            div { class: "buttons",
                {button(lang.homework_share()).icon(Icon::Share).primary().enabled(is_ready).on(move || sharing::share(lang.homework_share_text(), &address()))}
                {button(lang.share_copy()).icon(Icon::Copy).enabled(is_ready).on(move || sharing::copy(&address()))}
                {button(lang.homework_try()).icon(Icon::Eye).enabled(is_ready).on(move || navigation::go(&address()))}
                {button(lang.homework_new()).icon(Icon::New).enabled(is_ready).on(clear)}
            }
        }
    }
}

/// What counts as right on a board, so that the teacher can check it.
fn answer(lang: Lang, task: &Task) -> Option<String> {
    let Task::Board {
        best, is_proven, ..
    } = task
    else {
        return None;
    };
    let numbers = best.iter().map(ToString::to_string);
    let pits = numbers
        .reduce(|earlier, last| lang.homework_either(arg::Earlier(earlier), arg::Last(last)));
    pits.map(|pits| match is_proven {
        true => lang.homework_answer(pits),
        false => lang.homework_likely_answer(pits),
    })
}

/// A few puzzles of a theme and a grade. Each is added or taken out by a tap.
#[component]
fn Offers() -> Element {
    let (theme, grade, mut skipped) = (use_signal(|| None), use_signal(|| 1), use_signal(|| 0));
    let (lang, variant, shelves) = (lang(), chosen_game(), SHELVES.read());
    let Some(shelf) = &shelves[variant as usize] else {
        return rsx! { p { class: "fine", {lang.app_loading()} } };
    };
    if shelf.puzzles.is_empty() {
        return rsx! {
            p { role: "alert", {lang.puzzle_unavailable()} }
            {button(lang.lesson_try_again()).on(puzzle_files::retry)}
        };
    }
    let themes = engine::games::facts(variant).puzzle_themes;
    let place = themes.iter().position(|&own| Some(own) == theme());
    let filter = Filter {
        theme: place.and(theme()),
        grade: Some(grade()),
    };
    let fitting: Vec<_> = shelf
        .puzzles
        .iter()
        .filter(|puzzle| filter.admits(puzzle))
        .collect();
    let chosen = draft().tasks;
    let offer = |puzzle: &&Puzzle| {
        let task = Task::of_puzzle(puzzle);
        let is_chosen = chosen.contains(&task);
        let row = task_row(
            lang,
            &task,
            None,
            if is_chosen {
                lang.homework_added()
            } else {
                lang.homework_tap_to_add()
            },
        );
        let toggle = move |_| match is_chosen {
            true => homework_draft::remove(&task),
            false => _ = homework_draft::add(task.clone()),
        };
        rsx! { li { button { r#type: "button", aria_pressed: truth(is_chosen), onclick: toggle, {row} } } }
    };
    let named = themes
        .iter()
        .map(|&theme| learn::theme(lang, variant, theme).title);
    let theme_names: Vec<_> = [lang.homework_any_theme()]
        .into_iter()
        .chain(named)
        .map(|name| (name, true))
        .collect();
    let grade_names: Vec<_> = (1..=Puzzle::TOP_GRADE)
        .map(|grade| (learn::grade(lang, grade), true))
        .collect();
    let choose_theme =
        move |index: usize| { theme }.set(index.checked_sub(1).map(|index| themes[index]));
    let round = handful(fitting.len(), OFFERED, skipped()).map(|place| &fitting[place]);
    rsx! {
        {choice(lang.themes_title(), &theme_names, place.map_or(0, |place| place + 1), choose_theme)}
        {choice(lang.themes_grades(), &grade_names, usize::from(grade()) - 1, move |index| { grade }.set(index as u8 + 1))}
        if fitting.is_empty() {
            p { class: "fine", {lang.homework_none_fit()} }
        }
        ul { class: "tasks offered", {round.map(offer)} }
        if fitting.len() > OFFERED {
            {button(lang.homework_others()).icon(Icon::Rematch).repeating().on(move || skipped += 1)}
        }
    }
}
