//! One puzzle on the board.

use dioxus::prelude::*;
use engine::puzzle::Puzzle;
use rules::Hole;

use crate::{
    coach::puzzle::{Solving, Standing},
    games,
    play::{Who, ladder::run_of_days},
    stage::Script,
    ui::{
        services::{
            chosen_game::link_to,
            language::lang,
            navigation, notices,
            state::{self, PROGRESS},
        },
        widgets::{
            board::use_stage,
            controls::{Icon, action},
            postcard,
            scene::{Scene, lines, replay_action},
        },
    },
    words::{self, learn},
};

/// `day` is set for the daily puzzle. `next` is the address of the puzzle to offer afterwards.
#[component]
pub fn PuzzleBoard(puzzle: Puzzle, day: Option<u32>, next: String) -> Element {
    let mut solving = use_signal(|| Solving::new(puzzle.solution.clone()));
    let (lang, now) = (lang(), solving());
    let stage = use_stage(Script::new(now.shown(), [Who::You, Who::Computer]));
    let (id, standing, variant) = (puzzle.id, now.standing, puzzle.solution.setup().variant());
    let course = games::course(variant);
    let (task, missed) = (
        (course.puzzle_task)(lang, puzzle.grade),
        (course.puzzle_missed)(lang),
    );
    let theme =
        (course.puzzle_theme)(lang, puzzle.theme).unwrap_or(learn::theme(lang, puzzle.theme));

    let on_sow = use_callback(move |pit| {
        solving.write().sow(pit);
        match solving.peek().standing {
            Standing::Solved if !solving.peek().is_earned => {
                notices::speak(lang.puzzle_with_hints().into())
            }
            Standing::Missed(_) => notices::speak(missed.into()),
            Standing::Solved => {
                notices::speak(lang.puzzle_solved().into());
                state::add_progress(|progress| {
                    progress.puzzles.push(id.to_string());
                    progress.days.extend(day);
                });
            }
            Standing::Thinking | Standing::Helped => {}
        }
    });
    let (solution, is_copied) = (
        puzzle.solution.clone(),
        standing == Standing::Solved && !now.is_earned,
    );
    let retry = move || match is_copied {
        true => solving.set(Solving::new(solution.clone())),
        false => solving.write().standing = Standing::Thinking,
    };
    let shown = now
        .right_pit()
        .map(|pit| lang.puzzle_shown(pit))
        .unwrap_or_default();
    let spoken = shown.clone();
    let help = move || {
        stage.clear_rebuff();
        notices::speak(spoken.clone());
        solving.write().hint();
    };
    let onward = action(Icon::Forward, lang.lesson_next());
    let onward = if standing == Standing::Solved && !is_copied {
        onward.primary()
    } else {
        onward
    };
    let actions = rsx! {
        {action(Icon::List, lang.puzzle_all()).on(move || navigation::go(&link_to("/puzzles", variant)))}
        {replay_action(stage)}
        if is_copied || matches!(standing, Standing::Missed(_)) {
            {action(Icon::Undo, lang.lesson_try_again()).primary().on(retry)}
        } else if let (Some(day), Standing::Solved) = (day, standing) {
            {postcard::daily_puzzle_action(puzzle.solution.setup().start, day)}
        } else {
            {action(Icon::Hint, lang.play_hint()).enabled(standing != Standing::Solved).on(help)}
        }
        {onward.on(move || navigation::go(&next))}
    };

    let grade = learn::grade(lang, puzzle.grade);
    let name = if day.is_some() {
        lang.puzzle_daily()
    } else {
        words::other_game(lang, variant).unwrap_or(lang.puzzle_one())
    };
    let mut scene = Scene::new(stage, format!("{name} · {grade}"), on_sow, actions);
    let progress = PROGRESS.read();
    let is_done = day.map_or(progress.puzzles.contains(&id.to_string()), |day| {
        progress.days.contains(&day)
    });
    scene.badge = Some(
        rsx! { span { class: "tag", {if is_done { lang.puzzle_done() } else { theme.title }} } },
    );
    let run = day
        .filter(|_| is_done)
        .map(|day| lang.puzzle_run(run_of_days(&progress.days, day)));
    scene.aside = run.map(|run| rsx! { span { {run} } });
    scene.exercise = true;
    scene.playable = matches!(standing, Standing::Thinking | Standing::Helped);
    scene.notes.suggested = now
        .right_pit()
        .filter(|_| standing == Standing::Helped)
        .map(Hole::Near);
    if !stage.read().is_busy() {
        let (headline, caption) = match standing {
            Standing::Thinking if now.found == 0 => (lang.play_your_turn(), task),
            Standing::Thinking => (lang.play_your_turn(), lang.puzzle_go_on().into()),
            Standing::Helped => (lang.play_your_turn(), shown),
            Standing::Missed(_) => (lang.lesson_wrong(), missed.into()),
            Standing::Solved if is_copied => {
                (lang.puzzle_shown_all(), lang.puzzle_with_hints().into())
            }
            Standing::Solved => (lang.puzzle_solved(), theme.text.into()),
        };
        scene.headline = Some(headline.into());
        scene.caption = Some(lines([caption]));
    }
    scene.draw()
}
