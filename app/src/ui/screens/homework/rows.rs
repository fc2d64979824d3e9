//! A task in a list: its board in small, and what it is.

use dioxus::prelude::*;
use protocol::Name;
use rules::{Hole, Position};

use super::puzzles::puzzle_of;
use crate::{
    coach::homework::Task,
    lang::Lang,
    play::is_cut,
    words::{self, learn},
};

/// The inside of a task's row. `detail` goes under its name.
pub fn task_row(lang: Lang, task: &Task, number: Option<usize>, detail: &str) -> Element {
    let (position, name) = match (task, puzzle_of(task)) {
        (Task::Board { situation, .. }, _) => {
            (Some(situation.position), lang.homework_board().into())
        }
        (_, Some(puzzle)) => {
            let theme = learn::theme(lang, task.variant(), puzzle.theme).title;
            let name = format!("{theme} · {}", learn::grade(lang, puzzle.grade));
            (Some(puzzle.solution.setup().start), name)
        }
        (_, None) => (None, lang.puzzle_one().into()),
    };
    let number = number.map(|number| format!("{number}. "));
    let game = words::house_rules(lang, &task.rules().setup()).map(|game| format!("{game} · "));
    rsx! {
        {position.map(miniature)}
        span { class: "task-name",
            strong { {number} {game} {name} }
            small { {detail} }
        }
    }
}

/// The counts as they lie on the board, with the mover's row at the bottom.
fn miniature(position: Position) -> Element {
    let count = |hole| match position.is_closed(hole) {
        true => "×".into(),
        false => position[hole].to_string(),
    };
    let pits: Vec<_> = position.shape().pits().collect();
    rsx! {
        span { class: "miniature", aria_hidden: "true", "translate": "no",
            b { {count(Hole::FarStore)} }
            for (&near, &far) in pits.iter().zip(pits.iter().rev()) {
                i { {count(Hole::Far(far))} }
                i { {count(Hole::Near(near))} }
            }
            b { {count(Hole::NearStore)} }
        }
    }
}

pub fn text_field(
    lang: Lang,
    id: &'static str,
    label: &str,
    mut text: Signal<String>,
    on_input: fn(&str),
) -> Element {
    rsx! {
        div { class: "data",
            label { class: "fine", r#for: id, {label} }
            input {
                id,
                dir: "auto",
                maxlength: "200",
                enterkeyhint: "done",
                value: text,
                oninput: move |event| {
                    on_input(&event.value());
                    text.set(event.value());
                },
            }
            if is_cut(&text.read()) {
                p { class: "fine", role: "status", {lang.identity_too_long(Name::MOST_CHARACTERS)} }
            }
        }
    }
}
