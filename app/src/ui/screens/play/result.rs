//! The end of a game, on a card over the board: the score, and what to do next.

use dioxus::prelude::*;
use engine::Level;
use rules::Side;

use super::new_game;
use crate::{
    browser::system,
    play::{LocalGame, Verdict, Who, ladder, link::Query},
    stage::Mood,
    ui::{
        services::{
            hooks::use_steps,
            language::lang,
            navigation,
            state::{self, HISTORY, change_settings, current_game},
        },
        widgets::{
            controls::{Icon, button, icon_button},
            face::face,
        },
    },
    words,
};

const COUNTING_STEPS: usize = 16;
const CONFETTI: usize = 12;

/// `is_news` is false for a game that had ended before the screen was opened.
#[component]
pub fn ResultCard(local: LocalGame, is_news: bool, on_close: Callback) -> Element {
    use_effect(state::load_history);
    let is_lively = use_hook(|| is_news && !system::prefers_reduced_motion());
    let step = use_steps(if is_lively { 0 } else { COUNTING_STEPS }, COUNTING_STEPS);
    let (lang, players) = (lang(), Who::pair(Some(local.opponent())));
    let Some(finished) = local.result(0) else {
        return VNode::empty();
    };
    let (title, mood, first) = match finished.verdict {
        Verdict::Win => (players[0].wins(lang), Mood::Dismayed, Side::South),
        Verdict::Loss => (players[1].wins(lang), Mood::Pleased, Side::North),
        Verdict::Draw => (lang.play_draw().into(), Mood::Calm, Side::South),
    };
    let [high, low] = [first, first.other()]
        .map(|side| usize::from(finished.score[side.index()]) * step / COUNTING_STEPS);
    let has_won = finished.verdict == Verdict::Win
        || (local.level.is_none() && finished.verdict == Verdict::Loss);
    let rematch = button(lang.play_rematch());
    let review = |path: String| move || navigation::go(&path);
    let path = Query::of_local(&local).review_path();
    let steps = match (ladder::next_level(&local), local.level) {
        (Some(level), _) => rsx! {
            {rematch.on(play_again)}
            {button(&lang.result_try(words::level(lang, level).title)).primary().on(move || climb(level))}
        },
        (None, level) => rsx! {
            if level.is_none() {
                {button(lang.review_title()).on(review(path))}
            } else if !has_won {
                {button(lang.review_turning_point()).on(review(path))}
            }
            {rematch.primary().on(play_again)}
        },
    };
    rsx! {
        section { class: "result", aria_label: lang.result_title(),
            if has_won && is_lively {
                div { class: "confetti",
                    for number in 0..CONFETTI {
                        i { class: "hue-{number % 6}" }
                    }
                }
            }
            div { class: "verdict",
                {local.level.map(|level| face(level, mood))}
                div {
                    h2 { {title} }
                    p { class: "score", "translate": "no", "{high}–{low}" }
                }
            }
            {icon_button(Icon::Close, lang.result_see_board(), move || on_close(()))}
            if let Some(level) = local.level {
                p { class: "remark", {words::remark(lang, level, finished.verdict)} }
                p { class: "fine tally", {HISTORY.read().as_ref().map(|history| words::tally(lang, &local, level, history))} }
            }
            div { class: "buttons", {steps} }
        }
    }
}

fn play_again() {
    new_game::start(current_game().rematch(system::random_id()), || {});
}

fn climb(level: Level) {
    let next = current_game().against(system::random_id(), level);
    new_game::start(next, move || {
        change_settings(|settings| settings.level = level)
    });
}
