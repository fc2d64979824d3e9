//! Stones given away in each reviewed game, so that a player sees themselves improve.

use dioxus::prelude::*;
use rules::{Side, Variant};

use crate::{
    browser::language::format_day,
    lang::{Lang, arg},
    play::Finished,
    ui::services::state::{COACHING_CHANGED, with_saves},
};

/// How many games make the recent average.
const RECENT: usize = 5;
/// Few bars should not grow fat, nor small ones tall.
const LEAST_WIDTH: usize = 10;
const LEAST_HEIGHT: u32 = 20;

/// The time of each reviewed game, and the player's total, oldest first.
fn given_away(history: &[Finished]) -> Vec<(u64, u32)> {
    COACHING_CHANGED.read();
    let reviewed = with_saves(|saves| saves.reviewed_games(history));
    let points = reviewed.iter().rev();
    (points.map(|(game, review)| (game.at, review.lead_given_away(Side::South)))).collect()
}

pub fn trend(lang: Lang, history: &[Finished]) -> Element {
    let points = given_away(history);
    let (Some(&(first, _)), Some(&(last, latest))) = (points.first(), points.last()) else {
        let can_have_one =
            (history.iter()).any(|game| game.variant().is_some_and(Variant::is_default));
        return rsx! {
            if can_have_one {
                p { class: "fine", {lang.trend_none()} }
            }
        };
    };
    let stones: Vec<u32> = points.iter().map(|&(_, stones)| stones).collect();
    let (width, height) = (
        stones.len().max(LEAST_WIDTH),
        stones.iter().copied().fold(LEAST_HEIGHT, u32::max),
    );
    let mean =
        |games: &[u32]| (games.iter().sum::<u32>() + games.len() as u32 / 2) / games.len() as u32;
    let words = match stones.split_at(stones.len().saturating_sub(RECENT)) {
        ([], _) => lang.trend_latest(latest),
        (earlier, recent) => lang.trend_average(
            arg::Before(mean(earlier)),
            arg::Games(RECENT),
            arg::Now(mean(recent)),
        ),
    };
    let listed: Vec<_> = stones.iter().map(u32::to_string).collect();
    rsx! {
        h2 { {crate::words::variant(lang, Variant::default()).title} " · " {lang.trend_title()} }
        figure { class: "graph trend",
            span { aria_hidden: "true", "{height}" }
            svg { role: "img", "aria-label": lang.trend_graph(listed.join(", ")), view_box: "0 {-i64::from(height)} {width} {height}", preserve_aspect_ratio: "none",
                path { d: "M0 0H{width}M0 -{height}H{width}" }
                for (place, stones) in stones.iter().enumerate() {
                    rect { class: "bar", x: "{place + width - points.len()}.15", y: "-{stones}", width: "0.7", height: "{stones}" }
                }
            }
            span { class: "days", aria_hidden: "true",
                {if format_day(first, lang) == format_day(last, lang) { format_day(last, lang) } else { format!("{} – {}", format_day(first, lang), format_day(last, lang)) }}
            }
            figcaption { {words} " " {lang.trend_detail()} }
        }
    }
}
