//! The Play tab: a game against the computer, or between two players on this device.

mod hint;
mod new_game;

use dioxus::prelude::*;
use engine::{
    Level, Situation,
    hint::Hint,
    message::{Answer, Job},
    perfect,
};
use rules::{Hole, Pit, Side};

use super::{
    board::{Stage, StageHandle, narration, use_stage},
    hooks::{use_engine, use_keys},
    notices,
    route::{self, ROUTE},
    state::{self, HISTORY, PROGRESS, current_game, lang},
    table::{Table, lines, replay_action},
    warm_up::use_warm_up,
    widgets::{Icon, action},
    words::{self, Who},
};
use crate::{
    browser::system,
    lang::Lang,
    play::{Category, LocalGame, Record, link::Query},
};

/// A hint that was asked for, and then its answer. It holds only for that situation.
type AskedHint = Option<(Situation, Option<Hint>)>;

#[component]
pub fn Play() -> Element {
    let stage = use_stage(|| stage_of(&current_game()));
    let mut asked_hint = use_signal(AskedHint::default);
    use_following(stage);
    use_warm_up();
    use_effect(|| {
        let query = ROUTE.read().query.clone();
        if query.has_setup() && ROUTE.peek().page == route::Page::Play {
            route::redirect("/");
            new_game::start_from_link(&query);
        }
    });
    use_engine(
        move || engine_job(&current_game(), asked_hint()),
        move |answer| match answer {
            Answer::Move(pit) => sow(pit),
            Answer::Hint(hint) => {
                notices::speak(hint::sentence(lang(), &hint));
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
        stage.follow_tap(&current_game().game);
    });
    let undo = move || undo(stage);
    use_keys(move |key| key.eq_ignore_ascii_case("u").then(undo).is_some());

    let (lang, local) = (lang(), current_game());
    let situation = Situation::of(&local.game);
    let (busy, ended) = (stage.read().is_busy(), stage.read().has_ended());
    let human_to_move = local.game.turn().is_some_and(|side| local.is_human(side));
    let hint = asked_hint().filter(|(asked, _)| human_to_move && *asked == situation);
    let ask_hint = move || {
        let mut local = current_game();
        local.mark_assisted();
        state::set_game(local);
        stage.clear_refusal();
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
    let mut table = Table::new(stage, title, on_sow, actions);
    table.playable = human_to_move;
    table.notes.suggested = hint.and_then(|(_, hint)| Some(Hole::Near(hint?.pit)));
    if !busy && !ended && !human_to_move {
        table.headline = Some(lang.play_thinking().into());
    }
    table.caption = match hint {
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
    table.draw()
}

fn stage_of(local: &LocalGame) -> Stage {
    Stage::new(&local.game, Side::South, Who::pair(Some(local.opponent())))
}

/// Keeps the stage on the current game, whoever changes it.
fn use_following(stage: StageHandle) {
    let mut shown_id = use_hook(|| CopyValue::new(current_game().id));
    use_effect(move || {
        let local = current_game();
        if *shown_id.read() == local.id {
            stage.follow(&local.game);
        } else {
            shown_id.set(local.id.clone());
            stage.jump(stage_of(&local));
        }
    });
    use_effect(move || {
        if stage.read().has_ended() {
            state::load_history();
        }
    });
}

fn engine_job(local: &LocalGame, hint: AskedHint) -> Option<Job> {
    let (situation, seed, level) = (Situation::of(&local.game), local.seed(), local.level?);
    let provable = !local.practice && perfect::covers(&local.game.setup());
    match local.game.turn()? {
        Side::South => (hint == Some((situation, None))).then_some(Job::Hint(situation)),
        Side::North if level == Level::Perfect && !provable => {
            Some(Job::BestReply { situation, seed })
        }
        Side::North => Some(Job::Move {
            situation,
            level,
            seed,
        }),
    }
}

fn sow(pit: Pit) {
    let mut local = current_game();
    if local.play(pit).is_ok() {
        state::set_game(local);
    }
}

fn undo(stage: StageHandle) {
    let mut local = current_game();
    if local.can_undo() {
        local.undo();
        stage.jump(stage_of(&local));
        state::set_game(local);
        notices::speak(format!(
            "{} {}",
            lang().play_undone(),
            narration::headline(lang(), &stage.read())
        ));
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
    route::go(&format!("/review?{}", query.0));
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
                Category::HouseRules => lang.record_house(words::level(lang, level)),
                _ => words::level(lang, level).into(),
            };
            words::record(lang, &name, Record::of(history, local.opponent(), category))
        }
        _ => String::new(),
    }
}
