//! The Play tab: a game against the computer, or between two players on this device.

mod new_game;

use dioxus::prelude::*;
use engine::{
    Situation,
    hint::Hint,
    message::{Answer, Job},
};
use rules::{Hole, Pit, Side};

use super::{
    board::use_stage,
    engine::use_engine,
    hooks::use_keys,
    language::lang,
    navigation::{self, ROUTE},
    notices,
    scene::{Scene, lines, replay_action},
    state::{self, HISTORY, PROGRESS, current_game},
    warm_up::use_warm_up,
    widgets::{Icon, action},
};
use crate::{
    browser::system,
    lang::Lang,
    play::{Category, LocalGame, Record, Who, link::Query},
    route::Page,
    stage::Script,
    words::{self, hint, narration},
};

/// A hint that was asked for, and then its answer. It holds only for that situation.
type AskedHint = Option<(Situation, Option<Hint>)>;

#[component]
pub fn Play() -> Element {
    let (lang, local) = (lang(), current_game());
    let stage = use_stage(Script::local(&local));
    let mut asked_hint = use_signal(AskedHint::default);
    use_effect(move || {
        if stage.read().has_ended() {
            state::load_history();
        }
    });
    use_warm_up();
    use_effect(|| {
        let query = ROUTE.read().query.clone();
        if query.has_setup() && ROUTE.peek().page == Page::Play {
            navigation::redirect("/");
            new_game::start_from_link(&query);
        }
    });
    use_engine(
        move || engine_job(&current_game(), asked_hint()),
        move |answer| match answer {
            Answer::Move(pit) => sow(pit),
            Answer::Hint(hint) => {
                notices::speak(hint::sentence(lang, &hint));
                asked_hint.set(Some((Situation::of(&current_game().game), Some(hint))));
            }
            _ => {}
        },
    );
    let on_sow = use_callback(move |pit| {
        asked_hint.set(None);
        if !PROGRESS.peek().lesson_offered {
            state::add_progress(|progress| progress.lesson_offered = true);
        }
        sow(pit);
    });
    use_keys(move |key| key.eq_ignore_ascii_case("u").then(undo).is_some());

    let situation = Situation::of(&local.game);
    let (busy, ended) = (stage.read().is_busy(), stage.read().has_ended());
    let human_to_move = local.game.turn().is_some_and(|side| local.is_human(side));
    let hint = asked_hint().filter(|(asked, _)| human_to_move && *asked == situation);
    let ask_hint = move || {
        let mut local = current_game();
        local.mark_assisted();
        state::set_game(local);
        stage.clear_rebuff();
        asked_hint.set(Some((situation, None)));
    };

    let actions = rsx! {
        {action(Icon::Undo, lang.play_undo()).enabled(local.can_undo()).on(undo)}
        if !ended && local.level.is_some() {
            {action(Icon::Hint, lang.play_hint()).enabled(human_to_move && !busy).on(ask_hint)}
        }
        {replay_action(stage)}
        if ended {
            {action(Icon::Chart, lang.review_title()).on(open_review)}
        }
        {action(Icon::New, lang.new_title()).on(new_game::open)}
        if ended {
            {action(Icon::Rematch, lang.play_rematch()).primary().on(rematch)}
        }
    };
    let title = match local.level {
        Some(_) => words::opponent(lang, local.opponent()),
        None => Who::PlayerTwo.name(lang).into(),
    };
    let mut scene = Scene::new(stage, title, on_sow, actions);
    scene.playable = human_to_move;
    scene.notes.suggested = hint.and_then(|(_, hint)| Some(Hole::Near(hint?.pit)));
    if !busy && !ended && !human_to_move {
        scene.headline = Some(lang.play_thinking().into());
    }
    scene.caption = match hint {
        _ if busy => None,
        _ if ended => Some(lines([
            narration::caption(lang, &stage.read()),
            record(lang, &local),
        ])),
        Some((_, Some(hint))) => Some(lines([hint::sentence(lang, &hint)])),
        Some((_, None)) => Some(lines([lang.hint_looking().into()])),
        None if local.game.plies().is_empty() && human_to_move => Some(welcome(lang, &local)),
        None => None,
    };
    scene.draw()
}

fn engine_job(local: &LocalGame, hint: AskedHint) -> Option<Job> {
    let situation = Situation::of(&local.game);
    let is_asked = local.level.is_some() && hint == Some((situation, None));
    (local.reply_job()).or(is_asked.then_some(Job::Hint(situation)))
}

fn sow(pit: Pit) {
    let mut local = current_game();
    if local.play(pit).is_ok() {
        state::set_game(local);
    }
}

fn undo() {
    let (lang, mut local) = (lang(), current_game());
    if local.can_undo() {
        local.undo();
        let players = Who::pair(Some(local.opponent()));
        let turn = local
            .game
            .turn()
            .map(|side| players[side.index()].turn(lang));
        notices::speak(format!(
            "{} {}",
            lang.play_undone(),
            turn.unwrap_or_default()
        ));
        state::set_game(local);
    }
}

fn rematch() {
    new_game::start(current_game().rematch(system::random_id()));
}

fn open_review() {
    let local = current_game();
    let query = Query::of_game(
        &local.game.setup(),
        &local.game.to_string(),
        Some(local.opponent()),
    );
    navigation::go(&query.review_path());
}

fn welcome(lang: Lang, local: &LocalGame) -> Element {
    let far = local.game.turn() == Some(Side::North);
    rsx! {
        p { {if far { lang.play_begin_far() } else { lang.play_begin() }} }
        if !PROGRESS.read().lesson_offered {
            a { class: "offer", href: "/lesson", {lang.lesson_offer()} }
        }
    }
}

fn record(lang: Lang, local: &LocalGame) -> String {
    let category = Category::of(&local.game.setup(), local.practice);
    match (local.level, category, &*HISTORY.read()) {
        (Some(_), Category::Practice, _) => lang.record_practice().into(),
        (Some(level), _, Some(history)) => {
            let name = match category {
                Category::HouseRules => lang.record_house(words::level(lang, level).title),
                _ => words::level(lang, level).title.into(),
            };
            words::record(lang, &name, Record::of(history, local.opponent(), category))
        }
        _ => String::new(),
    }
}
