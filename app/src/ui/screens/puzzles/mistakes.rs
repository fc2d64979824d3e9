//! "My mistakes": the player's own, one after another, until none is due today.

use dioxus::prelude::*;

use crate::{
    coach::{
        mistakes::{Mistake, Mistakes},
        puzzle::{Solving, Standing},
    },
    lang::{Lang, Phrase},
    ui::{
        screens::exercise::{Prompts, next_action, use_exercise},
        services::{
            hooks::use_today,
            language::lang,
            navigation,
            state::{COACHING_CHANGED, with_saves},
        },
        widgets::{
            controls::{Icon, action, card},
            house_rules,
        },
    },
};

pub const ID: &str = "mistakes";

/// Whoever reads them is drawn again when they are erased, or when more arrive.
fn stored() -> Mistakes {
    COACHING_CHANGED.read();
    with_saves(|saves| saves.mistakes())
}

/// The way in, among the puzzles. There is none until a review has found a mistake.
pub fn mistakes_card(lang: Lang, today: u32) -> Element {
    let mistakes = stored();
    if mistakes.0.is_empty() {
        return VNode::empty();
    }
    let detail = standing(lang, &mistakes, today);
    card(
        &format!("/puzzles?id={ID}"),
        Icon::Undo,
        lang.mistakes_title(),
        &detail,
    )
}

fn standing(lang: Lang, mistakes: &Mistakes, today: u32) -> String {
    match mistakes.due(today).count() {
        0 if mistakes.0.iter().all(Mistake::is_learned) => lang.mistakes_none().into(),
        0 => lang.mistakes_tomorrow().into(),
        due => lang.mistakes_due(due),
    }
}

#[component]
pub fn MyMistakes() -> Element {
    let (lang, today) = (lang(), use_today());
    let mistakes = stored();
    // The round stays as it began, whatever is solved in it. Only what is erased leaves it.
    let mut round = use_signal(|| Vec::from_iter(mistakes.due(today).map(|due| due.situation)));
    let mut ahead = round();
    ahead.retain(|&situation| mistakes.find(situation).is_some());
    if let Some(mistake) = ahead.first().and_then(|&first| mistakes.find(first)) {
        let (left, situation) = (ahead.len(), mistake.situation);
        let on_next = move |()| round.write().retain(|&other| other != situation);
        // A list, because Dioxus heeds keys only there.
        return rsx! { {[rsx! { MistakeBoard { key: "{left}", mistake: mistake.clone(), today, left, on_next } }].into_iter()} };
    }
    rsx! {
        div { class: "page",
            h1 { {lang.mistakes_title()} }
            p { class: "lead", {standing(lang, &mistakes, today)} }
            p { {lang.mistakes_about()} }
            div { class: "cards",
                {card("/games", Icon::List, lang.games_title(), lang.review_pick())}
                {card("/puzzles", Icon::Puzzle, lang.puzzle_title(), lang.variant_puzzle_detail())}
            }
        }
    }
}

#[component]
fn MistakeBoard(
    mistake: ReadSignal<Mistake>,
    today: u32,
    left: usize,
    on_next: Callback,
) -> Element {
    let solving = use_signal(|| {
        let Mistake {
            situation,
            best,
            hinted,
            ..
        } = mistake.peek().clone();
        let mut solving = Solving::best_move(situation.game(), best);
        if hinted == Some(today) {
            solving.hint();
        }
        solving
    });
    let mut praise = use_signal(|| Lang::mistakes_once as Phrase);
    let on_try = use_callback(move |standing| {
        let situation = mistake.peek().situation;
        let change = |all: &mut Mistakes| match standing {
            Standing::Helped => {
                all.hint(situation, today);
                None
            }
            Standing::Solved => Some(all.solve(situation, today)),
            Standing::Thinking | Standing::Missed(_) => None,
        };
        match with_saves(|saves| saves.change_mistakes(change)) {
            Some(_) if !solving.peek().is_earned => praise.set(Lang::mistakes_hinted),
            Some(true) => praise.set(Lang::mistakes_learned),
            _ => {}
        }
    });
    let lang = lang();
    let prompts = Prompts {
        title: format!("{} · {}", lang.mistakes_title(), lang.mistakes_left(left)),
        task: lang.mistakes_task().into(),
        missed: lang.review_retry_wrong(),
        solved: (lang.lesson_right(), praise()(lang).into()),
    };
    let mut scene = use_exercise(solving, prompts, on_try);
    // A board from the middle of a game is no custom start.
    let rules = mistake.read().situation.rules;
    scene.badge = Some(rsx! { {house_rules::badge(rules.setup())} });
    let is_solved = solving.read().standing == Standing::Solved;
    scene.actions = rsx! {
        {action(Icon::List, lang.puzzle_all()).on(|| navigation::go("/puzzles"))}
        {scene.actions}
        {next_action(lang.lesson_next(), is_solved).on(move || on_next(()))}
    };
    scene.draw()
}
