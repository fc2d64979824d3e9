//! A review's list of moves, each with its cost.

use dioxus::prelude::*;
use rules::Side;

use crate::{
    coach::study::Study,
    lang::{Lang, arg},
    play::Who,
};

pub fn moves(lang: Lang, study: &Study, players: [Who; 2], seek: Callback<usize>) -> Element {
    rsx! {
        ol { class: "moves", aria_label: lang.review_moves(),
            {(0..study.review.game().plies().len()).map(|index| move_item(lang, study, index, players, seek))}
        }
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
                aria_current: (study.cursor == index && !study.is_waiting).then_some("step"),
                onclick: move |_| seek(index),
                small { "{index + 1}" }
                span { {lang.review_move(arg::Name(players[ply.side.index()].name(lang)), arg::Pit(ply.sowing.pit))} }
                small { {better} }
                b { "translate": "no", {cost} }
            }
        }
    }
}
