//! Who was winning after each move, and by how many stones: a bar up for near, down for far.

use dioxus::prelude::*;
use rules::Side;

use crate::{
    coach::study::Study,
    lang::{Lang, arg},
    play::Who,
    words::certainty_mark,
};

/// Small leads should still look small.
const LEAST_SCALE: i32 = 8;

pub fn graph(lang: Lang, study: &Study, players: [Who; 2], seek: Callback<usize>) -> Element {
    let moves = study.review.game().plies().len();
    let standings: Vec<_> = (0..=moves)
        .map(|played| study.review.standing(played, Side::South))
        .collect();
    // Of equal leads, a proven one counts.
    let [near_most, far_most] = [1, -1].map(|sign| {
        let leads = standings.iter().flatten();
        leads.fold((0, true), |most, value| {
            most.max((sign * i32::from(value.stones), value.exact))
        })
    });
    let scale = near_most.0.max(far_most.0).max(LEAST_SCALE);
    let ahead = |(most, is_exact), player: Who| {
        let most = format!("{}{most}", certainty_mark(is_exact));
        lang.review_ahead(arg::Most(most), arg::Name(player.name(lang)))
    };
    let bar = |(played, value): (usize, &Option<engine::values::Value>)| {
        let stones = value.map_or(0, |value| i32::from(value.stones));
        let side = if stones < 0 { "far" } else { "near" };
        let certainty = if value.is_some_and(|value| value.exact) {
            ""
        } else {
            " estimate"
        };
        rsx! {
            rect {
                class: "bar {side}{certainty}",
                x: "{played}.1",
                y: "{-stones.max(0)}",
                width: "0.8",
                height: "{stones.abs()}",
            }
            rect {
                class: if played == study.cursor { "column current" } else { "column" },
                x: "{played}",
                y: "{-scale}",
                width: "1",
                height: "{2 * scale}",
                onclick: move |_| seek(played),
            }
        }
    };
    rsx! {
        figure { class: "graph",
            span { aria_hidden: "true", {ahead(near_most, players[0])} }
            svg {
                role: "img",
                "aria-label": lang.review_graph(),
                view_box: "0 {-scale} {moves + 1} {2 * scale}",
                preserve_aspect_ratio: "none",
                path { d: "M0 0H{moves + 1}" }
                {standings.iter().enumerate().map(bar)}
            }
            span { aria_hidden: "true", {ahead(far_most, players[1])} }
        }
    }
}
