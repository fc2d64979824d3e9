//! Beside the board of a review: the summary, the graph and the moves.

use dioxus::prelude::*;
use engine::Level;
use rules::{Setup, Side};

use super::graph::graph;
use crate::{
    browser::{page, system},
    lang::{Lang, arg},
    play::{Conclusion, LocalGame, Opponent, Who, link::Query, study::Study},
    ui::{
        language::lang,
        navigation,
        play::new_game,
        sharing,
        widgets::{Icon, button},
    },
    words::commentary,
};

#[component]
pub fn Panel(
    study: Signal<Study>,
    seek: Callback<usize>,
    opponent: Option<Opponent>,
    players: [Who; 2],
    flaw: Option<String>,
    conclusion: Conclusion,
) -> Element {
    let seek = use_callback(move |cursor| {
        seek(cursor);
        // On a phone the list is below the board.
        page::scroll_to(0.0);
    });
    let cursor = use_memo(move || study.read().cursor);
    use_effect(move || {
        page::centre_in_list(
            ".moves",
            &format!(".moves li:nth-child({})", cursor().max(1)),
        )
    });

    let (lang, now) = (lang(), study.read());
    let share = move || {
        let game = study.read().review.game().clone();
        let query = Query::of_game(&game.setup(), &game.to_string(), None).concluded(conclusion);
        sharing::share(lang.review_share_text(), &query.review_path());
    };
    let moves = now.review.game().plies().len();
    rsx! {
        section { class: "panel", aria_label: lang.review_summary(),
            if let Some(flaw) = flaw {
                p { class: "callout", role: "alert", {flaw} }
            }
            {summary(lang, &now, players, seek)}
            {graph(lang, &now, players, seek)}
            div { class: "progress",
                if let Some(percent) = now.percent {
                    label {
                        {lang.review_working()}
                        progress { max: "100", value: "{percent}" }
                    }
                } else {
                    {lang.review_legend()}
                }
            }
            div { class: "buttons",
                {button(lang.review_play_on()).icon(Icon::Play).enabled(!now.shown().is_over()).on(move || play_on(&study.read(), opponent))}
                {button(lang.share_share()).icon(Icon::Share).on(share)}
            }
            ol { class: "moves", aria_label: lang.review_moves(),
                {(0..moves).map(|index| move_item(lang, &now, index, players, seek))}
            }
        }
    }
}

fn summary(lang: Lang, study: &Study, players: [Who; 2], seek: Callback<usize>) -> Element {
    let review = &study.review;
    match review.turning_point() {
        Some(index) => rsx! {
            button { class: "summary", onclick: move |_| seek(index + 1),
                strong { {lang.review_turning_point()} }
                {commentary::verdict(lang, review, index, players)}
            }
        },
        None => rsx! {
            p { class: "summary",
                strong { {lang.review_turning_point()} }
                {if study.percent.is_some() { lang.review_looking() } else { lang.review_no_turning_point() }}
            }
        },
    }
}

fn move_item(
    lang: Lang,
    study: &Study,
    index: usize,
    players: [Who; 2],
    seek: Callback<usize>,
) -> Element {
    let (ply, verdict) = (
        study.review.game().plies()[index],
        study.review.verdict(index),
    );
    let (class, cost) = match verdict {
        None => ("estimate", "…".into()),
        Some(verdict) if !verdict.exact && verdict.cost() == 0 => ("estimate", "≈0".into()),
        Some(verdict) if !verdict.exact => ("estimate", format!("≈−{}", verdict.cost())),
        Some(verdict) if verdict.cost() == 0 => ("best", "✓".into()),
        Some(verdict) if verdict.changed_result().is_some() => {
            ("decisive", format!("−{}", verdict.cost()))
        }
        Some(verdict) => ("costly", format!("−{}", verdict.cost())),
    };
    let better = verdict
        .and_then(|verdict| verdict.better)
        .map(|pit| lang.review_better(pit));
    let side = if ply.side == Side::South {
        "near"
    } else {
        "far"
    };
    rsx! {
        li {
            button {
                class: "{class} {side}",
                "data-ply": "{index + 1}",
                "data-cost": verdict.filter(|verdict| verdict.exact).map(|verdict| verdict.cost().to_string()),
                aria_current: (study.cursor == index + 1).then_some("step"),
                onclick: move |_| seek(index + 1),
                small { "{index + 1}" }
                span { {lang.review_move(arg::Name(players[ply.side.index()].name(lang)), arg::Pit(ply.sowing.pit))} }
                small { {better} }
                b { "translate": "no", {cost} }
            }
        }
    }
}

/// Opens the position on show as a practice game, with the player on the near side.
fn play_on(study: &Study, opponent: Option<Opponent>) {
    let shown = study.shown();
    let setup = Setup {
        start: shown.position(),
        opener: shown.turn().unwrap_or(Side::South),
        ..shown.setup()
    };
    let level = opponent.and_then(Opponent::level).unwrap_or(Level::Perfect);
    let local = LocalGame::new(system::random_id(), Some(level), setup);
    new_game::start(
        LocalGame {
            practice: true,
            ..local
        },
        || navigation::go("/"),
    );
}
