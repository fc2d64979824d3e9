//! The first lesson, played on the real board.

use dioxus::prelude::*;
use protocol::RoomCode;

use crate::{
    browser::{history, system},
    games::{self, Attempt},
    lang::arg,
    play::{LocalGame, Mode, Who},
    stage::Script,
    ui::{
        screens::play::new_game,
        services::{
            language::lang,
            navigation::{self, ROUTE},
            notices, state,
        },
        widgets::{
            board::use_stage,
            controls::{Icon, action},
            scene::{Scene, lines, replay_action},
        },
    },
    words,
};

#[component]
pub fn Lesson() -> Element {
    let variant = ROUTE.read().query.variant().unwrap_or_default();
    let steps = games::course(variant).lesson;
    // The exercise's number, and the move that was tried in it.
    let mut progress = use_signal(|| {
        (
            history::place().unwrap_or(0).min(steps.len() - 1),
            None::<Attempt>,
        )
    });
    use_effect(|| state::add_progress(|progress| progress.lesson_offered = true));
    let told = move || match progress() {
        (number, None) => {
            let task = (steps[number].task)(lang());
            (task.title, task.text)
        }
        (number, Some(Attempt { right, .. })) => (
            if right {
                lang().lesson_right()
            } else {
                lang().lesson_wrong()
            },
            steps[number].feedback(lang(), right),
        ),
    };
    let on_sow = use_callback(move |pit| {
        let number = progress().0;
        if let Some(attempt) = steps[number].attempt(variant, pit) {
            if attempt.right && number + 1 == steps.len() {
                state::add_progress(|progress| progress.finish_lesson(variant));
            }
            progress.set((number, Some(attempt)));
        }
    });

    let (lang, (number, attempt)) = (lang(), progress());
    let (exercise, right) = (&steps[number], attempt.as_ref().map(|tried| tried.right));
    let game = attempt.map_or_else(|| exercise.game(variant), |tried| tried.game);
    let stage = use_stage(Script {
        stopped: right.is_some(),
        ..Script::new(game, [Who::You, Who::Computer])
    });
    // The verdict follows the account of the move.
    notices::use_spoken(move || {
        let (headline, caption) = told();
        (!stage.read().is_busy()).then(|| format!("{headline} {caption}"))
    });
    let open = move |number: usize| {
        move || {
            progress.set((number, None));
            history::set_place(number);
        }
    };
    let table = ROUTE
        .read()
        .query
        .get("table")
        .and_then(|code| code.parse::<RoomCode>().ok());
    let leave = move || navigation::go(&table.map_or("/".into(), |code| code.join_path()));
    let play = move || match table {
        Some(_) => leave(),
        None => {
            let first = LocalGame::first(system::random_id(), Mode::Computer, variant);
            new_game::start(first, leave);
        }
    };
    let last = number + 1 == steps.len();
    let onward = match right {
        Some(false) => action(Icon::Undo, lang.lesson_try_again())
            .primary()
            .on(open(number)),
        Some(true) if last => action(
            Icon::Stones,
            table.map_or(lang.lesson_play(), |_| lang.lesson_to_table()),
        )
        .primary()
        .on(play),
        Some(true) => action(Icon::Forward, lang.lesson_next())
            .primary()
            .on(open(number + 1)),
        None => action(Icon::Forward, lang.lesson_next())
            .enabled(false)
            .on(|| {}),
    };
    let actions = rsx! {
        {action(Icon::Close, lang.lesson_leave()).on(leave)}
        {replay_action(stage)}
        {onward}
    };
    let mut scene = Scene::new(
        stage,
        lang.lesson_step(arg::Number(number + 1), arg::Total(steps.len())),
        on_sow,
        actions,
    );
    let name = words::other_game(lang, variant);
    scene.badge = Some(rsx! { if let Some(name) = name { span { class: "tag", {name} } } });
    scene.exercise = true;
    scene.is_projected = true;
    scene.notes.names_pits = exercise.names_pits;
    scene.playable = right.is_none();
    if !stage.read().is_busy() {
        let (headline, caption) = told();
        scene.headline = Some(headline.into());
        scene.caption = Some(lines([caption.into()]));
    }
    scene.draw()
}
