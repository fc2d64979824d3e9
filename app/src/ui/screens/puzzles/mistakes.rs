//! "My mistakes": the player's own, one after another, until none is due today.

use dioxus::prelude::*;
use rules::{Hole, Pit};

use crate::{
    coach::mistakes::{Mistake, Mistakes},
    lang::Lang,
    play::Who,
    stage::Script,
    ui::{
        services::{
            hooks::use_today,
            language::lang,
            navigation, notices,
            state::{COACHING_CHANGED, with_saves},
        },
        widgets::{
            board::use_stage,
            controls::{Icon, action, card},
            scene::{Scene, lines},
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
                {card("/puzzles", Icon::Puzzle, lang.puzzle_title(), lang.puzzle_detail())}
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
    // The pit that was tried, and what is said of it.
    let mut tried = use_signal(|| None::<(Pit, fn(Lang) -> &'static str)>);
    let mut is_hinted = use_signal(|| mistake.peek().hinted == Some(today));
    let on_sow = use_callback(move |pit| {
        let Mistake {
            situation, best, ..
        } = mistake();
        let is_right = best.contains(&pit);
        let is_learned = is_right
            && with_saves(|saves| saves.change_mistakes(|all| all.solve(situation, today)));
        let words = match is_right {
            false => Lang::review_retry_wrong,
            true if is_hinted() => Lang::mistakes_hinted,
            true if is_learned => Lang::mistakes_learned,
            true => Lang::mistakes_once,
        };
        notices::speak(words(lang()).into());
        tried.set(Some((pit, words)));
    });
    let (lang, mut game) = (lang(), mistake.read().situation.game());
    let is_right =
        tried().map(|(pit, _)| game.play(pit).is_ok() && mistake.read().best.contains(&pit));
    let stage = use_stage(Script::new(game, [Who::You, Who::Opponent]));
    let answer = mistake.read().best.last().copied();
    let shown = answer.map(|pit| lang.puzzle_shown(pit)).unwrap_or_default();
    let spoken = shown.clone();
    let hint = move || {
        stage.clear_rebuff();
        notices::speak(spoken.clone());
        is_hinted.set(true);
        let situation = mistake.peek().situation;
        with_saves(|saves| saves.change_mistakes(|all| all.hint(situation, today)));
    };
    let onward = action(Icon::Forward, lang.lesson_next());
    let actions = rsx! {
        {action(Icon::List, lang.puzzle_all()).on(|| navigation::go("/puzzles"))}
        if is_right == Some(false) {
            {action(Icon::Undo, lang.lesson_try_again()).primary().on(move || tried.set(None))}
        } else {
            {action(Icon::Hint, lang.play_hint()).enabled(is_right.is_none()).on(hint)}
        }
        {if is_right == Some(true) { onward.primary() } else { onward }.on(move || on_next(()))}
    };
    let mut scene = Scene::new(
        stage,
        format!("{} · {}", lang.mistakes_title(), lang.mistakes_left(left)),
        on_sow,
        actions,
    );
    scene.exercise = true;
    scene.playable = is_right.is_none();
    scene.notes.suggested = answer
        .filter(|_| is_hinted() && is_right.is_none())
        .map(Hole::Near);
    if !stage.read().is_busy() {
        let headline = is_right.map(|is_right| {
            if is_right {
                lang.lesson_right()
            } else {
                lang.lesson_wrong()
            }
        });
        scene.headline = headline.map(Into::into);
        scene.caption = Some(lines([match tried() {
            Some((_, words)) => words(lang).into(),
            None if is_hinted() => shown,
            None => lang.mistakes_task().into(),
        }]));
    }
    scene.draw()
}
