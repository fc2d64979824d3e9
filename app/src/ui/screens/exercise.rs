//! What puzzles, My mistakes, the drill and homework share: a move to find, a hint, and what a wrong move allows.

use dioxus::prelude::*;
use engine::puzzle::Puzzle;
use rules::Hole;

use crate::{
    coach::{
        puzzle::{Solving, Standing},
        refutation::{Miss, Refutation},
    },
    games,
    lang::Lang,
    play::Who,
    stage::Script,
    ui::{
        services::{engine::use_engine, language::lang, notices},
        widgets::{
            board::use_stage,
            controls::{Button, Icon, action},
            scene::{Scene, lines},
        },
    },
    words::{commentary, learn},
};

const PLAYERS: [Who; 2] = [Who::You, Who::Computer];

/// What is said of an exercise as it now stands.
pub struct Prompts {
    pub title: String,
    pub task: String,
    pub missed: &'static str,
    /// The headline and the caption.
    pub solved: (&'static str, String),
}

impl Prompts {
    pub fn of_puzzle(lang: Lang, title: String, puzzle: &Puzzle, solving: &Solving) -> Prompts {
        let variant = puzzle.solution.setup().variant();
        let course = games::course(variant);
        Prompts {
            title,
            task: match solving.found {
                0 => (course.puzzle_task)(lang, puzzle.grade),
                _ => lang.puzzle_go_on().into(),
            },
            missed: (course.puzzle_missed)(lang),
            solved: (
                lang.puzzle_solved(),
                learn::theme(lang, variant, puzzle.theme).text.into(),
            ),
        }
    }
}

/// Next, which is the button to press once the exercise `is_done`.
pub fn next_action(label: &str, is_done: bool) -> Button<'_> {
    let next = action(Icon::Forward, label);
    if is_done { next.primary() } else { next }
}

/// The scene of an exercise. Its `actions` are the one button for a hint or another try, around which the
/// screen puts its own. `on_try` hears the standing after each move and each hint.
pub fn use_exercise(
    mut solving: Signal<Solving>,
    prompts: Prompts,
    on_try: Callback<Standing>,
) -> Scene {
    let (lang, now) = (lang(), solving());
    let refutation = use_refutation(use_memo(move || solving.read().miss()));
    let game = refutation
        .as_ref()
        .map_or_else(|| now.shown(), Refutation::shown);
    let stage = use_stage(Script::new(game, PLAYERS));
    let on_sow = use_callback(move |pit| {
        solving.write().sow(pit);
        let standing = solving.peek().standing;
        on_try(standing);
    });
    let help = move || {
        stage.clear_rebuff();
        solving.write().hint();
        on_try(Standing::Helped);
    };
    let button = match now.standing {
        Standing::Missed(_) => (action(Icon::Undo, lang.lesson_try_again()).primary())
            .on(move || solving.write().standing = Standing::Thinking),
        standing => {
            (action(Icon::Hint, lang.play_hint()).enabled(standing != Standing::Solved)).on(help)
        }
    };
    let shown = now.right_pit().filter(|_| now.standing == Standing::Helped);
    let (headline, caption) = match (now.standing, shown, &refutation) {
        (_, Some(pit), _) => (lang.play_your_turn(), lang.puzzle_shown(pit)),
        (_, _, Some(refutation)) => (
            lang.lesson_wrong(),
            commentary::refutation(lang, refutation, prompts.missed, PLAYERS),
        ),
        (Standing::Solved, ..) => prompts.solved,
        _ => (lang.play_your_turn(), prompts.task),
    };
    // A screen reader hears each verdict once, when it is whole.
    let is_news = match now.standing {
        Standing::Thinking => false,
        _ => refutation.is_none_or(|refutation| refutation.job().is_none()),
    };
    let news = is_news.then(|| format!("{headline} {caption}"));
    let mut told = use_hook(|| CopyValue::new(None));
    if *told.peek() != news {
        told.set(news.clone());
        dioxus::core::queue_effect(move || news.into_iter().for_each(notices::speak));
    }

    let mut scene = Scene::new(stage, prompts.title, on_sow, button);
    scene.exercise = true;
    scene.playable = matches!(now.standing, Standing::Thinking | Standing::Helped);
    scene.notes.suggested = shown.map(Hole::Near);
    // The verdict on a wrong move stays while its answer is sown.
    if !stage.read().is_busy() || now.miss().is_some() {
        scene.headline = Some(headline.into());
        scene.caption = Some(lines([caption]));
    }
    scene
}

fn use_refutation(miss: Memo<Option<Miss>>) -> Option<Refutation> {
    let mut known = use_signal(|| None::<Refutation>);
    let current = move || {
        let miss = miss()?;
        let known = known().filter(|known| known.miss == miss);
        Some(known.unwrap_or_else(|| Refutation::new(miss)))
    };
    let hear = move |answer| {
        let mut refutation = current();
        if let Some(refutation) = &mut refutation {
            refutation.hear(answer);
        }
        known.set(refutation);
    };
    use_engine(move || current()?.job(), hear);
    current()
}
