//! One puzzle on the board.

use dioxus::prelude::*;
use engine::puzzle::Puzzle;

use super::player::experience;
use crate::{
    browser::system,
    coach::{
        puzzle::{Solving, Standing},
        rating::{FirstTry, Ratings},
    },
    play::ladder::run_of_days,
    ui::{
        screens::exercise::{Prompts, next_action, use_exercise},
        services::{
            chosen_game::link_to,
            language::lang,
            navigation,
            state::{self, PROGRESS},
        },
        widgets::{
            controls::{Icon, action},
            postcard,
            scene::replay_action,
        },
    },
    words::{self, learn},
};

/// `day` is set for the daily puzzle.
#[component]
pub fn PuzzleBoard(puzzle: ReadSignal<Puzzle>, day: Option<u32>, on_next: Callback) -> Element {
    let mut solving = use_signal(|| Solving::new(puzzle().solution));
    let mut is_rated = use_signal(|| false);
    let (lang, now, shown) = (lang(), solving(), puzzle());
    let (id, standing, variant) = (shown.id, now.standing, shown.solution.setup().variant());
    let on_try = use_callback(move |standing| {
        let is_solved = standing == Standing::Solved;
        let first = FirstTry::new(&puzzle(), is_solved, system::now())
            .filter(|_| standing != Standing::Thinking && experience(variant).is_new_to(&puzzle()));
        let counts = is_solved && solving.peek().is_earned;
        if first.is_some() {
            is_rated.set(true);
        }
        if first.is_some() || counts {
            state::add_progress(|progress| {
                progress.tries.extend(first.map(|first| first.to_string()));
                progress.puzzles.extend(counts.then(|| id.to_string()));
                progress.days.extend(day.filter(|_| counts));
            });
        }
    });

    let is_copied = standing == Standing::Solved && !now.is_earned;
    let name = if day.is_some() {
        lang.puzzle_daily()
    } else {
        words::other_game(lang, variant).unwrap_or(lang.puzzle_one())
    };
    let title = format!("{name} · {}", learn::grade(lang, shown.grade));
    let mut prompts = Prompts::of_puzzle(lang, title, &shown, &now);
    if is_copied {
        prompts.solved = (lang.puzzle_shown_all(), lang.puzzle_with_hints().into());
    }
    let mut scene = use_exercise(solving, prompts, on_try);
    let onward = next_action(
        lang.lesson_next(),
        standing == Standing::Solved && !is_copied,
    );
    scene.actions = rsx! {
        {action(Icon::List, lang.puzzle_all()).on(move || navigation::go(&link_to("/puzzles", variant)))}
        {replay_action(scene.stage)}
        if is_copied {
            {action(Icon::Undo, lang.lesson_try_again()).primary().on(move || solving.set(Solving::new(puzzle().solution)))}
        } else if let (Some(day), Standing::Solved) = (day, standing) {
            {postcard::daily_puzzle_action(shown.solution.setup().start, day)}
        } else {
            {scene.actions}
        }
        {onward.on(move || on_next(()))}
    };

    let progress = PROGRESS.read();
    let is_done = day.map_or(progress.puzzles.contains(&id.to_string()), |day| {
        progress.days.contains(&day)
    });
    let theme = learn::theme(lang, variant, shown.theme).title;
    scene.badge =
        Some(rsx! { span { class: "tag", {if is_done { lang.puzzle_done() } else { theme }} } });
    let run = day
        .filter(|_| is_done)
        .map(|day| lang.puzzle_run(run_of_days(&progress.days, day)));
    // The lower rating is not held up to someone who is still trying.
    let rating = (is_rated() && standing == Standing::Solved).then(|| {
        words::training::rating_change(lang, &Ratings::of_puzzles(&progress.tries, variant))
    });
    scene.aside = run.or(rating).map(|words| rsx! { span { {words} } });
    scene.draw()
}
