//! The first lesson, played on the real board.

use dioxus::prelude::*;
use rules::{Game, Side};

use crate::{
    lang::arg,
    play::lesson::Step,
    ui::{
        board::{Stage, use_stage},
        notices, route,
        state::{self, lang},
        table::{Table, lines, replay_action},
        widgets::{Icon, action},
        words::Who,
    },
};

pub(super) fn exercise_stage(game: &Game) -> Stage {
    Stage::new(game, Side::South, [Who::You, Who::Computer])
}

#[component]
pub fn Lesson() -> Element {
    // The step, and whether the move that was tried there is right.
    let mut progress = use_signal(|| (0, None::<bool>));
    let stage = use_stage(|| exercise_stage(&Step::ALL[0].game()));
    use_effect(|| state::add_progress(|progress| progress.lesson_offered = true));
    let words = move || {
        let (lang, (number, right)) = (lang(), progress());
        match right {
            None => lang.lesson_steps()[number][1],
            Some(true) => lang.lesson_feedback()[number][0],
            Some(false) => lang.lesson_feedback()[number][1],
        }
    };
    use_effect(move || notices::speak(words().into()));
    let on_sow = use_callback(move |pit| {
        let number = progress().0;
        if let Some(attempt) = Step::ALL[number].attempt(pit) {
            stage.follow_tap(&attempt.game);
            progress.set((number, Some(attempt.right)));
            if attempt.right && number + 1 == Step::ALL.len() {
                state::add_progress(|progress| progress.lesson_done = true);
            }
        }
    });

    let (lang, (number, right)) = (lang(), progress());
    let open = move |number: usize| {
        move || {
            stage.jump(exercise_stage(&Step::ALL[number].game()));
            progress.set((number, None));
        }
    };
    let last = number + 1 == Step::ALL.len();
    let onward = match right {
        Some(false) => action(Icon::Undo, lang.lesson_try_again())
            .primary()
            .on(open(number)),
        Some(true) if last => action(Icon::Stones, lang.lesson_play())
            .primary()
            .on(|| route::go("/")),
        Some(true) => action(Icon::Forward, lang.lesson_next())
            .primary()
            .on(open(number + 1)),
        None => action(Icon::Forward, lang.lesson_next())
            .enabled(false)
            .on(|| {}),
    };
    let actions = rsx! {
        {action(Icon::Close, lang.lesson_leave()).on(|| route::go("/"))}
        {replay_action(stage)}
        {onward}
    };
    let mut table = Table::new(
        stage,
        lang.lesson_step(arg::Number(number + 1), arg::Total(Step::ALL.len())),
        on_sow,
        actions,
    );
    table.badge = Some(VNode::empty());
    table.exercise = true;
    table.playable = right.is_none();
    if !stage.read().is_busy() {
        let headline = match right {
            None => lang.lesson_steps()[number][0],
            Some(true) => lang.lesson_right(),
            Some(false) => lang.lesson_wrong(),
        };
        table.headline = Some(headline.into());
        table.caption = Some(lines([words().into()]));
    }
    table.draw()
}
