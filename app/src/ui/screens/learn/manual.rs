//! How to play, the rules, tips and answers.

use dioxus::prelude::*;
use rules::{Game, Pit, Setup, Variant};

use crate::{
    browser::page,
    coach::lesson::Exercise,
    lang::{Lang, Passage},
    play::{Who, link::for_game},
    stage::{Script, Stage},
    ui::{
        services::{
            hooks::use_steps,
            language::lang,
            navigation::{self, ROUTE},
            state::{PROGRESS, current_game},
        },
        widgets::{
            board::diagram,
            controls::{Icon, card},
            house_rules, install,
        },
    },
    words::{self, learn},
};

type Caption = fn(Lang) -> Passage;

/// For each picture of "How to play": a lesson's position, moves from it, the pit to preview, and its words.
fn pictures(variant: Variant) -> &'static [(Exercise, &'static str, u8, Caption)] {
    match variant {
        Variant::Kalah => &[
            (Exercise::Sow, "", 5, Lang::picture_sow),
            (Exercise::FreeTurn, "", 4, Lang::picture_free_turn),
            (Exercise::Capture, "", 2, Lang::picture_capture),
            (Exercise::Ending, "1", 6, Lang::picture_ending),
        ],
        Variant::Avalanche => &[
            (Exercise::Sow, "", 5, Lang::picture_sow),
            (Exercise::RelayHome, "", 2, Lang::picture_relay),
            (Exercise::Chain, "", 6, Lang::picture_chain),
        ],
        Variant::Oware => &[
            (Exercise::OwareSow, "", 5, Lang::picture_oware_sow),
            (Exercise::RunBack, "", 5, Lang::picture_run_back),
            (Exercise::Feed, "", 5, Lang::picture_feed),
        ],
    }
}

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
    let (lang, variant) = (lang(), ROUTE.read().query.variant().unwrap_or_default());
    let is_kalah = variant == Variant::Kalah;
    let (intro, lesson, puzzles) = match variant {
        Variant::Kalah => (
            lang.learn_intro(),
            lang.lesson_detail(),
            lang.puzzle_detail(),
        ),
        _ => (
            words::variant(lang, variant).text,
            lang.variant_lesson_detail(),
            lang.variant_puzzle_detail(),
        ),
    };
    let is_done = PROGRESS.read().is_lesson_done(variant);
    let lesson = if is_done { lang.lesson_again() } else { lesson };
    let setup = current_game().game.setup();
    rsx! {
        article { class: "page manual",
            {install::update_offer()}
            h1 { {lang.learn_title()} }
            {house_rules::games(variant, |variant| navigation::redirect(&for_game("/learn", variant)))}
            p { class: "lead", {intro} }
            div { class: "cards",
                {card(&for_game("/lesson", variant), Icon::Play, lang.lesson_title(), lesson)}
                {card(&for_game("/puzzles", variant), Icon::Puzzle, lang.puzzle_title(), puzzles)}
                {card(&for_game("/analysis", variant), Icon::Search, lang.page_analysis(), lang.analysis_detail())}
            }
            Pictures { variant }
            div { class: "reference",
                h2 { {lang.learn_rules_title()} }
                {rules_in_force(lang, &setup).filter(|_| is_kalah)}
                ol {
                    for rule in learn::rules(lang, variant) {
                        li { {rule} }
                    }
                }
                if is_kalah {
                    h2 { {lang.learn_tips_title()} }
                    {passages(&learn::tips(lang))}
                    h2 { {lang.learn_about_title()} }
                    p { {lang.learn_about()} }
                    h2 { {lang.learn_questions_title()} }
                    {passages(&learn::questions(lang))}
                }
            }
        }
    }
}

#[component]
fn Pictures(variant: Variant) -> Element {
    let PicturesSeen(seen) = try_use_context().unwrap_or_default();
    let (lang, drawn) = (
        lang(),
        use_steps(seen.max(1), pictures(Variant::Kalah).len()),
    );
    rsx! {
        div { class: "pictures",
            for (index, &(exercise, moves, pit, words)) in pictures(variant).iter().enumerate() {
                section {
                    h2 { {words(lang).title} }
                    p { {words(lang).text} }
                    if index < drawn {
                        {picture(exercise.game(), moves, pit, &lang.learn_picture(words(lang).title))}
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
    let mut stage = Stage::new(Script::new(game, [Who::You, Who::Opponent]));
    stage.preview = Pit::new(previewed);
    diagram(&stage, label)
}

fn rules_in_force(lang: Lang, setup: &Setup) -> Option<Element> {
    (setup.variant() == Variant::Kalah && !setup.is_standard()).then(|| {
        rsx! {
            div { class: "callout",
                strong { {lang.learn_your_rules()} }
                {house_rules::explanation(setup)}
            }
        }
    })
}

fn passages(passages: &[Passage]) -> Element {
    rsx! {
        for Passage { title, text } in passages {
            h3 { {*title} }
            p { {*text} }
        }
    }
}
