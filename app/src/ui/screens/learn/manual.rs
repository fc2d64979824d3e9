//! How to play, the rules, tips and answers.

use dioxus::prelude::*;
use rules::{Pit, Setup, Variant};

use crate::{
    browser::{history, page},
    games::{self, Picture},
    lang::{Lang, Passage},
    play::{Who, link::for_game},
    stage::{Script, Stage},
    ui::{
        services::{
            chosen_game::{choose_game, chosen_game, link_to},
            hooks::{use_listeners, use_steps},
            language::lang,
            state::{PROGRESS, current_game},
        },
        widgets::{
            board::{board_class, diagram},
            controls::{Icon, card},
            game_picker::game_picker,
            house_rules, install,
        },
    },
    words::learn,
};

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
    // A stored app has no prerendered page for the browser to scroll after a reload.
    use_listeners(history::follow_scroll);
    use_effect(|| {
        if history::was_scrolled() {
            history::restore_scroll();
        }
    });
    let (lang, variant) = (lang(), chosen_game());
    // The tips, the history and the questions are about the default game.
    let is_default = variant.is_default();
    let (lesson, puzzles) = match is_default {
        true => (lang.lesson_detail(), lang.puzzle_detail()),
        false => (lang.variant_lesson_detail(), lang.variant_puzzle_detail()),
    };
    let is_done = PROGRESS.read().is_lesson_done(variant);
    let lesson = if is_done { lang.lesson_again() } else { lesson };
    let setup = current_game().game.setup();
    rsx! {
        article { class: "page manual",
            {install::update_offer()}
            h1 { {lang.learn_title()} }
            {game_picker(variant, choose_game)}
            div { class: "cards",
                {card(&for_game("/lesson", variant), Icon::Play, lang.lesson_title(), lesson)}
                {card(&link_to("/puzzles", variant), Icon::Puzzle, lang.puzzle_title(), puzzles)}
                {card(&for_game("/analysis", variant), Icon::Search, lang.page_analysis(), lang.analysis_detail())}
                if is_default {
                    {card("/openings", Icon::Book, lang.page_openings(), lang.openings_detail())}
                }
            }
            if is_default {
                p { class: "lead", {lang.learn_intro()} }
            }
            Pictures { variant }
            div { class: "reference",
                h2 { {lang.learn_rules_title()} }
                {rules_in_force(lang, &setup).filter(|_| is_default)}
                ol {
                    for rule in (games::course(variant).rules)(lang) {
                        li { {rule} }
                    }
                }
                if is_default {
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
    // The component stays when another game is chosen.
    let most = Variant::ALL
        .map(|game| games::course(game).pictures.len())
        .into_iter()
        .fold(0, usize::max);
    let (lang, drawn) = (lang(), use_steps(seen.max(1), most));
    rsx! {
        div { class: "pictures",
            for (index, picture) in games::course(variant).pictures.iter().enumerate() {
                section {
                    h2 { {(picture.caption)(lang).title} }
                    p { {(picture.caption)(lang).text} }
                    if index < drawn {
                        {draw(lang, picture, variant)}
                    } else {
                        div { class: board_class(variant) }
                    }
                }
            }
        }
    }
}

fn draw(lang: Lang, picture: &Picture, variant: Variant) -> Element {
    let mut stage = Stage::new(Script::new(
        picture.game(variant),
        [Who::You, Who::Opponent],
    ));
    stage.preview = Pit::new(picture.pit);
    diagram(
        &stage,
        &learn::picture(lang, (picture.caption)(lang).title, &stage),
    )
}

fn rules_in_force(lang: Lang, setup: &Setup) -> Option<Element> {
    (setup.variant().is_default() && !setup.is_usual()).then(|| {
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
