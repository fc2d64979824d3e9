//! The player's ratings, each with its margin and its history. Games shows them.

use dioxus::prelude::*;
use rules::Variant;

use crate::{
    browser::{language::format_day, system},
    coach::rating::{Rating, Ratings},
    lang::{Lang, arg},
    play::ladder::levels,
    ui::services::{
        language::lang,
        state::{HISTORY, PROGRESS},
    },
    words::{self, training},
};

/// How many of the latest results a chart draws.
const DRAWN: usize = 100;

#[component]
pub fn RatingCharts() -> Element {
    let (lang, history, progress) = (lang(), HISTORY.read(), PROGRESS.read());
    let mut charts = Vec::new();
    for variant in Variant::ALL {
        let title = |kind| format!("{} · {kind}", words::variant(lang, variant).title);
        let rated = |level| Some((level, engine::rating::of_level(variant, level)?));
        let mut anchors: Vec<_> = levels(variant).filter_map(rated).collect();
        // Perfect scores no more than Hard from the usual board, so its number would only puzzle.
        anchors.dedup_by_key(|&mut (_, rating)| rating);
        let anchor =
            |&(level, rating)| format!("{}\u{a0}{rating}", words::level(lang, level).title);
        let anchors: Vec<_> = anchors.iter().map(anchor).collect();
        let games = Ratings::of_games(history.as_deref().unwrap_or_default(), variant);
        charts.extend(chart(
            lang,
            &title(lang.rating_games()),
            &games,
            &anchors.join(" · "),
        ));
        let puzzles = Ratings::of_puzzles(&progress.tries, variant);
        charts.extend(chart(
            lang,
            &title(lang.puzzle_title()),
            &puzzles,
            lang.rating_first_tries(),
        ));
    }
    rsx! {
        if !charts.is_empty() {
            h2 { {lang.rating_title()} }
            div { class: "ratings", {charts.into_iter()} }
            p { class: "fine", {lang.rating_about()} }
        }
    }
}

/// `None` until there is a result.
fn chart(lang: Lang, title: &str, ratings: &Ratings, note: &str) -> Option<Element> {
    let count = ratings.history().len();
    let drawn: Vec<_> = ratings
        .history()
        .skip(count.saturating_sub(DRAWN))
        .collect();
    let ((since, first), last) = (*drawn.first()?, *drawn.last()?);
    let points = || drawn.iter().map(|(_, rating)| rating.points);
    let (lowest, highest) = (points().min()?, points().max()?);
    let edge = |side: i32| {
        let corner = |(place, (_, Rating { points, margin })): (usize, &(u64, Rating))| {
            format!("{place} {}", -points - side * margin)
        };
        drawn.iter().enumerate().map(corner).collect::<Vec<_>>()
    };
    let mut band = edge(1);
    band.extend(edge(-1).into_iter().rev());
    // The wider margins of the first results may run off the chart.
    let (now, headroom) = (ratings.at(system::now()), last.1.margin);
    let top = highest + headroom;
    let (band, line) = (band.join(" "), edge(0).join(" "));
    let course = lang.rating_course(
        arg::Day(format_day(since, lang)),
        arg::First(first.points),
        arg::Highest(highest),
    );
    Some(rsx! {
        figure { class: "graph rating",
            h3 { {title} }
            p { "translate": "no", strong { "{now.points}" } " ± {now.margin}" }
            // One result has no course to show.
            if count > 1 {
                svg {
                    role: "img",
                    "aria-label": "{course} {lang.rating_now(training::rating(now))}",
                    view_box: "0 {-top} {drawn.len() - 1} {top - lowest + headroom}",
                    preserve_aspect_ratio: "none",
                    path { class: "band", d: "M{band}z" }
                    path { d: "M{line}" }
                }
            }
            figcaption { {lang.rating_results(count)} " " {(count > 1).then(|| course.clone())} br {} {note} }
        }
    })
}
