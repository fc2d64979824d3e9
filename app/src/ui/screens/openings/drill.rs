//! The drill: one line after another from a position, with the computer on the other side.

use dioxus::prelude::*;
use engine::Situation;
use rules::{Game, Side};

use super::loaded::OPENINGS;
use crate::{
    browser::system,
    coach::{
        drill::{due_lines, go_on},
        openings::{address, drill_address},
        puzzle::{Solving, Standing},
    },
    play::with_player_south,
    ui::{
        screens::exercise::{Prompts, next_action, use_exercise},
        services::{
            hooks::use_today,
            language::lang,
            navigation,
            state::{COACHING_CHANGED, with_saves},
        },
        widgets::controls::{Icon, action, card},
    },
    words::training,
};

/// South's next exercise in a line, if the atlas has one.
fn exercise(game: &Game) -> Option<Solving> {
    go_on(OPENINGS.peek().as_ref()?, game, system::random())
}

fn due(start: &Game, today: u32) -> Vec<Game> {
    let mistakes = with_saves(|saves| saves.mistakes());
    (OPENINGS.peek().as_ref()).map_or(Vec::new(), |openings| {
        due_lines(openings, &mistakes, start, today)
    })
}

#[component]
pub fn Drill(start: ReadSignal<Game>) -> Element {
    let (lang, today) = (lang(), use_today());
    // Lines that come back take turns with new ones.
    let choose = move |may_return: bool| {
        let due = due(&start(), today);
        let place = (system::random() as usize).checked_rem(due.len());
        let returning = place
            .filter(|_| may_return)
            .and_then(|place| exercise(&due[place]));
        let is_return = returning.is_some();
        Some((returning.or_else(|| exercise(&start()))?, is_return))
    };
    let mut line = use_signal(|| (0, choose(true)));
    let (number, Some((first, is_return))) = line() else {
        return rsx! {
            div { class: "page",
                h1 { {lang.drill_title()} }
                p { class: "lead", {lang.openings_ended()} }
                {card(&address(&start()), Icon::Book, lang.page_openings(), lang.openings_detail())}
            }
        };
    };
    let on_next = move |()| line.set((number + 1, choose(!is_return)));
    // A list, because Dioxus heeds keys only there.
    rsx! { {[rsx! { Line { key: "{number}", start, first, is_return, today, on_next } }].into_iter()} }
}

#[component]
fn Line(
    start: ReadSignal<Game>,
    first: Solving,
    is_return: bool,
    today: u32,
    on_next: Callback,
) -> Element {
    let mut solving = use_signal(|| first.clone());
    let mut is_flawless = use_signal(|| true);
    let on_try = use_callback(move |standing| {
        let (now, is_solved) = (solving(), standing == Standing::Solved);
        let (game, best) = now.question();
        let situation = Situation::of(&game);
        with_saves(|saves| {
            saves.change_mistakes(|mistakes| match is_solved {
                true if now.is_clean => _ = mistakes.solve(situation, today),
                true => {}
                false => mistakes.add(situation, best),
            })
        });
        *COACHING_CHANGED.write() = ();
        if !is_solved {
            is_flawless.set(false);
        } else if let Some(next) = exercise(&now.shown()) {
            solving.set(next);
        }
    });
    let (lang, now) = (lang(), solving());
    let task = match now.found == first.found {
        true if is_return => lang.drill_returned(),
        true => lang.drill_task(),
        false => lang.drill_go_on(),
    };
    let prompts = Prompts {
        title: format!("{} · {}", lang.page_openings(), lang.drill_title()),
        task: task.into(),
        missed: lang.review_retry_wrong(),
        solved: match is_flawless() {
            true => (lang.lesson_right(), lang.drill_flawless().into()),
            false => (lang.drill_done(), lang.drill_will_return().into()),
        },
    };
    let mut scene = use_exercise(solving, prompts, on_try);
    let onward = next_action(lang.drill_next(), now.standing == Standing::Solved);
    let played = training::turns(&now.shown().prefix(now.found), 0);
    scene.notes.names_pits = true;
    scene.aside = Some(
        rsx! { span { "translate": "no", {played[played.len().saturating_sub(3)..].join(", ")} } },
    );
    scene.actions = rsx! {
        {action(Icon::Search, lang.drill_explore()).on(move || navigation::go(&address(&solving().question().0)))}
        {action(Icon::Rematch, lang.drill_swap()).on(move || navigation::redirect(&drill_address(&with_player_south(&start(), Side::North))))}
        {scene.actions}
        {onward.on(move || on_next(()))}
    };
    scene.draw()
}
