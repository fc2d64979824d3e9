//! One task on the board.

use dioxus::prelude::*;
use engine::puzzle::Puzzle;

use super::{
    places::address,
    puzzles::{puzzle_of, use_puzzles_of},
};
use crate::{
    coach::{
        homework::{Homework, Mark, Task},
        puzzle::{Solving, Standing},
    },
    lang::arg,
    ui::{
        screens::exercise::{Prompts, next_action, use_exercise},
        services::{
            language::lang,
            navigation,
            puzzle_files::{self, SHELVES, Shelf},
            state::{self, PROGRESS},
        },
        widgets::{
            controls::{Icon, action, button, card},
            scene::replay_action,
        },
    },
    words::learn,
};

#[component]
pub fn TaskPage(homework: ReadSignal<Homework>, place: usize) -> Element {
    use_puzzles_of(homework, || None);
    let (lang, task) = (lang(), homework.read().tasks[place].clone());
    let puzzle = puzzle_of(&task);
    let first = match (task, &puzzle) {
        (
            Task::Board {
                situation, best, ..
            },
            _,
        ) => Solving::best_move(situation.game(), best),
        (_, Some(puzzle)) => Solving::new(puzzle.solution.clone()),
        (Task::Puzzle { id, variant }, None) => {
            let is_awaited = Shelf::may_hold(&SHELVES.read()[variant as usize], id);
            return rsx! {
                div { class: "page",
                    h1 { {lang.page_homework()} }
                    p { class: "lead", role: "status", {if is_awaited { lang.app_loading() } else { lang.homework_no_puzzle() }} }
                    if !is_awaited {
                        {button(lang.lesson_try_again()).on(puzzle_files::retry)}
                        {card(&address(None), Icon::List, lang.homework_all(), "")}
                    }
                }
            };
        }
    };
    rsx! { TaskBoard { homework, place, first, puzzle } }
}

#[component]
fn TaskBoard(
    homework: ReadSignal<Homework>,
    place: usize,
    first: Solving,
    puzzle: Option<Puzzle>,
) -> Element {
    let solving = use_signal(|| first);
    let sheet = move || homework.read().sheet(&PROGRESS.read().homework);
    let on_try = use_callback(move |standing| {
        let mark = match standing {
            Standing::Thinking => return,
            Standing::Helped => Mark::Hinted,
            Standing::Missed(_) => Mark::Retried,
            Standing::Solved => Mark::Right,
        };
        if let Some(line) = homework().note(&sheet(), place, mark) {
            state::add_progress(|progress| progress.homework.push(line));
        }
    });
    let (lang, now, tasks) = (lang(), solving(), homework().tasks);
    let title = lang.homework_task(arg::Number(place + 1), arg::Total(tasks.len()));
    let is_proven = matches!(
        tasks[place],
        Task::Board {
            is_proven: true,
            ..
        }
    );
    let prompts = match &puzzle {
        Some(puzzle) => Prompts::of_puzzle(lang, title, puzzle, &now),
        None => {
            let (missed, right) = match is_proven {
                true => (lang.review_retry_wrong(), lang.review_retry_right()),
                false => (lang.review_retry_looks_wrong(), lang.review_looks_best()),
            };
            let (task, solved) = (
                lang.review_retry_task().into(),
                (lang.puzzle_solved(), right.into()),
            );
            Prompts {
                title,
                task,
                missed,
                solved,
            }
        }
    };
    let mut scene = use_exercise(solving, prompts, on_try);
    if let Some(puzzle) = &puzzle {
        let theme = learn::theme(lang, puzzle.solution.setup().variant(), puzzle.theme).title;
        scene.badge = Some(rsx! { span { class: "tag", {theme} } });
    }
    let go_on = move || navigation::go(&address(sheet().next_open(place + 1)));
    let onward = next_action(lang.lesson_next(), now.standing == Standing::Solved);
    scene.actions = rsx! {
        {action(Icon::List, lang.homework_all()).on(move || navigation::go(&address(None)))}
        {replay_action(scene.stage)}
        {scene.actions}
        {onward.on(go_on)}
    };
    scene.draw()
}
