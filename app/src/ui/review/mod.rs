//! Reviewing a game, which arrives whole in the address.

mod graph;
mod panel;

use dioxus::prelude::*;
use engine::message::Answer;
use rules::{Game, Setup, Side};

use super::{
    board::use_stage,
    engine::use_engine,
    hooks::{use_keys, use_steps},
    language::lang,
    navigation::ROUTE,
    notices,
    scene::{Scene, lines},
    widgets::{Icon, action, card},
};
use crate::{
    browser::{self, history, timer::sleep},
    lang::{Lang, arg},
    play::{
        Conclusion, Opponent, Who,
        study::{Activity, Study},
    },
    stage::{Control, Script},
    words::{self, commentary},
};

/// The engine values dozens of moves a second. Drawing each alone would starve it on a slow phone.
const GATHER_MS: u32 = 300;

#[component]
pub fn ReviewPage() -> Element {
    if !browser::is_live() {
        return rsx! { UnknownGame {} };
    }
    let (lang, query) = (lang(), ROUTE.read().query.clone());
    let problem = match query.game() {
        Ok((game, None)) if game.plies().is_empty() => lang.review_no_moves().into(),
        Ok((game, fault)) => {
            let (opponent, played) = (query.opponent(), game.plies().len());
            let conclusion = query.conclusion().unwrap_or(Conclusion::Played);
            let seeks_turning_point = query.get("show").as_deref() == Some("turning-point");
            let flaw = match fault {
                Some(fault) => Some(format!(
                    "{} {}",
                    words::bad_move(lang, &fault),
                    lang.review_up_to_there()
                )),
                None if game.is_over() => None,
                None if query.conclusion().is_some() => {
                    words::early_end(lang, conclusion, &game, query.players())
                }
                None if opponent == Some(Opponent::Online) => None,
                None => Some(lang.review_cut_off(played + 1)),
            };
            return rsx! { Reviewing { game, opponent, players: query.players(), flaw, conclusion, seeks_turning_point } };
        }
        Err(error) => words::link_error(lang, &error),
    };
    rsx! {
        div { class: "page",
            h1 { {lang.review_title()} }
            p { class: "lead", {problem} }
            {card("/games", Icon::List, lang.games_title(), lang.review_pick())}
        }
    }
}

/// The prerendered page: a bare board, where the link's game is about to appear.
#[component]
fn UnknownGame() -> Element {
    let stage = use_stage(Script::new(Game::new(Setup::STANDARD), Who::pair(None)));
    let lang = lang();
    let mut scene = Scene::new(
        stage,
        lang.review_title().into(),
        use_callback(drop),
        rsx! {},
    );
    scene.exercise = true;
    scene.caption = Some(lines([lang.page_about_review().into()]));
    rsx! {
        div { class: "review unknown-game",
            {scene.draw()}
            div { class: "panel" }
        }
    }
}

#[component]
fn Reviewing(
    game: Game,
    opponent: Option<Opponent>,
    players: [Who; 2],
    flaw: Option<String>,
    conclusion: Conclusion,
    seeks_turning_point: bool,
) -> Element {
    let mut study = use_signal(|| {
        let mut study = Study::new(game.clone());
        study.seek(history::place().unwrap_or(usize::MAX));
        study
    });
    // Until the player takes over, the board goes wherever the turning point is found to be.
    let is_led = use_hook(|| CopyValue::new(seeks_turning_point && history::place().is_none()));
    let turning_point = use_memo(move || study.read().review.turning_point());
    use_effect(move || {
        if let Some(index) = turning_point().filter(|_| is_led.cloned()) {
            study.write().seek(index + 1);
        }
    });
    let mut show_values = use_signal(|| false);
    let stage = use_stage(Script {
        control: Control::Stepping,
        ..Script::new(study.read().shown(), players)
    });
    use_analysis(study);
    let has_panel = use_steps(0, 1) == 1;
    let change = move |change: &dyn Fn(&mut Study)| {
        change(&mut { study }.write());
        { is_led }.set(false);
        history::set_place(study.peek().cursor);
        stage.clear_rebuff();
        if let Some(caption) = commentary::caption(lang(), &study.peek(), players) {
            notices::speak(caption);
        }
    };
    let seek = use_callback(move |cursor| change(&|study| study.seek(cursor)));
    use_keys(move |key| {
        match key {
            "ArrowLeft" => change(&Study::back),
            "ArrowRight" => change(&Study::forward),
            "Home" => change(&|study| study.seek(0)),
            "End" => change(&|study| study.seek(usize::MAX)),
            _ => return false,
        }
        true
    });
    let on_sow = use_callback(move |pit| change(&|study| study.sow(pit)));

    let (lang, now) = (lang(), study.read());
    let values_action = action(Icon::Eye, lang.review_values())
        .pressed(show_values())
        .on(move || show_values.toggle());
    let back = action(Icon::Back, lang.review_back())
        .repeating()
        .enabled(!now.shown().plies().is_empty())
        .on(move || change(&Study::back));
    let leave = move || change(&|study| study.seek(study.cursor));
    let learners: &[Side] = if players[0] == Who::You {
        &[Side::South]
    } else {
        &Side::BOTH
    };
    let mistakes = now.mistakes(learners);
    let retry_action = action(Icon::Undo, lang.review_retry())
        .primary()
        .enabled(!mistakes.is_empty());
    let retry = move |mistakes: Vec<usize>, number| {
        move || {
            { show_values }.set(false);
            change(&|study| study.retry(mistakes.clone(), number));
        }
    };
    let actions = match now.activity.clone() {
        Activity::Browsing => rsx! {
            {values_action}
            {back}
            {action(Icon::Forward, lang.review_forward()).repeating().enabled(now.cursor < game.plies().len()).on(move || change(&Study::forward))}
            {retry_action.on(retry(mistakes, 0))}
        },
        Activity::Exploring { .. } => rsx! {
            {values_action}
            {back}
            {action(Icon::Rematch, lang.review_return()).primary().on(leave)}
        },
        Activity::Retrying {
            mistakes,
            number,
            tried,
        } => {
            let solved = now.is_retry_solved();
            let again = tried.is_some() && !solved;
            let onward = match number + 1 == mistakes.len() {
                _ if again => action(Icon::Undo, lang.lesson_try_again()).primary(),
                _ if !solved => action(Icon::Forward, lang.review_skip()),
                true => action(Icon::Check, lang.review_finish()).primary(),
                false => action(Icon::Forward, lang.lesson_next()).primary(),
            };
            let number = number + usize::from(!again);
            rsx! {
                {action(Icon::Close, lang.review_return()).on(leave)}
                {values_action}
                {onward.on(retry(mistakes, number))}
            }
        }
    };

    let mut scene = Scene::new(
        stage,
        title(lang, &now, opponent, players[1]),
        on_sow,
        actions,
    );
    let retrying = matches!(now.activity, Activity::Retrying { .. });
    scene.playable = !now.shown().is_over()
        && !matches!(now.activity, Activity::Retrying { tried: Some(_), .. });
    scene.notes.arrows_taken = true;
    scene.notes.values = now.values().filter(|_| show_values());
    scene.notes.suggested = now.better_pit();
    scene.headline = commentary::headline(lang, &now, players);
    scene.caption = commentary::caption(lang, &now, players).map(|caption| lines([caption]));
    if retrying && stage.read().is_busy() {
        (scene.headline, scene.caption) = (None, None);
    }
    scene.exercise = now.activity != Activity::Browsing;
    rsx! {
        div { class: "review",
            {scene.draw()}
            if !has_panel {
                div { class: "panel" }
            } else if !retrying {
                panel::Panel { study, seek, opponent, players, flaw, conclusion }
            }
        }
    }
}

/// Keeps the engine on the study's job, and hands over the values of moves in batches.
fn use_analysis(mut study: Signal<Study>) {
    let mut gathered = use_hook(|| CopyValue::new(Vec::new()));
    let mut hand_over = move || {
        for answer in gathered.write().drain(..) {
            study.write().hear(answer);
        }
    };
    let hear = move |answer| {
        // Any other answer makes sense only to the study as it is now.
        let can_wait = matches!(answer, Answer::Ply { .. });
        gathered.write().push(answer);
        if !can_wait {
            hand_over();
        } else if gathered.read().len() == 1 {
            spawn(async move {
                sleep(GATHER_MS).await;
                hand_over();
            });
        }
    };
    use_engine(move || study.read().job(), hear);
}

fn title(lang: Lang, study: &Study, opponent: Option<Opponent>, far: Who) -> String {
    match (&study.activity, opponent) {
        (
            Activity::Retrying {
                mistakes, number, ..
            },
            _,
        ) => lang.review_retry_title(arg::Number(number + 1), arg::Total(mistakes.len())),
        (Activity::Exploring { .. }, _) => lang.review_exploring().into(),
        (Activity::Browsing, Some(opponent @ Opponent::Computer(_))) => {
            words::opponent(lang, opponent)
        }
        (Activity::Browsing, _) => far.name(lang),
    }
}
