//! How to play, the rules, tips and answers.

use dioxus::prelude::*;
use rules::{Game, Pit, Setup, Side};

use crate::{
    browser::page,
    lang::Lang,
    play::lesson::Step,
    ui::{
        board::{Stage, diagram},
        hooks::use_steps,
        house_rules, install,
        state::{PROGRESS, current_game, lang},
        widgets::{Icon, card},
        words::Who,
    },
};

/// For each picture of "How to play": a lesson's position, moves from it, and the pit to preview.
const PICTURES: [(Step, &str, u8); 4] = [
    (Step::Sow, "", 5),
    (Step::FreeTurn, "", 4),
    (Step::Capture, "", 2),
    (Step::Ending, "1", 6),
];

/// How many pictures the reader of the prerendered page has reached. They must not blink when the
/// app takes over; the rest are drawn one by one.
#[derive(Clone, Copy, Default)]
pub struct PicturesSeen(usize);

impl PicturesSeen {
    pub fn count() -> Self {
        Self(page::count_reached(".pictures .board"))
    }
}

#[component]
pub fn Learn() -> Element {
    let lang = lang();
    let lesson = if PROGRESS.read().lesson_done {
        lang.lesson_again()
    } else {
        lang.lesson_detail()
    };
    let setup = current_game().game.setup();
    rsx! {
        article { class: "page manual",
            {install::update_offer()}
            h1 { {lang.learn_title()} }
            p { class: "lead", {lang.learn_intro()} }
            div { class: "cards",
                {card("/lesson", Icon::Play, lang.lesson_title(), lesson)}
                {card("/puzzles", Icon::Puzzle, lang.puzzle_title(), lang.puzzle_detail())}
            }
            Pictures {}
            div { class: "reference",
                h2 { {lang.learn_rules_title()} }
                {rules_in_force(lang, &setup)}
                ol {
                    for rule in lang.learn_rules() {
                        li { {*rule} }
                    }
                }
                h2 { {lang.learn_tips_title()} }
                {pairs(lang.learn_tips())}
                h2 { {lang.learn_about_title()} }
                p { {lang.learn_about()} }
                h2 { {lang.learn_questions_title()} }
                {pairs(lang.learn_questions())}
            }
        }
    }
}

#[component]
fn Pictures() -> Element {
    let PicturesSeen(seen) = try_use_context().unwrap_or_default();
    let (lang, drawn) = (lang(), use_steps(seen.max(1), PICTURES.len()));
    let sections = PICTURES.iter().zip(lang.learn_steps()).enumerate();
    rsx! {
        div { class: "pictures",
            for (index, (&(step, moves, pit), [title, text])) in sections {
                section {
                    h2 { {*title} }
                    p { {*text} }
                    if index < drawn {
                        {picture(step.game(), moves, pit, &lang.learn_picture(title))}
                    } else {
                        div { class: "board" }
                    }
                }
            }
        }
    }
}

fn picture(mut game: Game, moves: &str, previewed: u8, label: &str) -> Element {
    let _ = game.play_all(moves);
    let mut stage = Stage::new(&game, Side::South, [Who::You, Who::Opponent]);
    stage.preview = Pit::new(previewed);
    diagram(&stage, label)
}

fn rules_in_force(lang: Lang, setup: &Setup) -> Option<Element> {
    (!setup.is_standard()).then(|| {
        rsx! {
            div { class: "callout",
                strong { {lang.learn_your_rules()} }
                {house_rules::explanation(setup)}
            }
        }
    })
}

fn pairs(pairs: &[[&str; 2]]) -> Element {
    rsx! {
        for [heading, text] in pairs {
            h3 { {*heading} }
            p { {*text} }
        }
    }
}
