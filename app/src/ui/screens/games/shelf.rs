//! What the player has to show: their place among the animals, their puzzles and their prizes.

use dioxus::prelude::*;

use crate::{
    lang::{Lang, arg},
    play::{Finished, ladder::best_run, prizes::Prize},
    ui::{
        screens::today::{holds, journey::journey},
        services::{
            chosen_game::{choose_game, chosen_game},
            state::PROGRESS,
        },
        widgets::{
            controls::{Icon, card, icon},
            game_picker::game_picker,
            prizes,
        },
    },
    words,
};

pub fn shelf(lang: Lang, history: &[Finished]) -> Element {
    let (progress, deeds) = (PROGRESS.read(), prizes::deeds());
    let variant = chosen_game();
    let mut puzzles = lang.today_solved(progress.puzzles.len());
    if !progress.days.is_empty() {
        puzzles += &format!(" · {}", lang.today_best_run(best_run(&progress.days)));
    }
    let owned = Prize::all().filter(|&prize| prizes::is_owned(prize, deeds));
    rsx! {
        h2 { {lang.today_journey()} }
        {journey(lang, history, variant)}
        details { class: "house-rules",
            summary {
                span { {lang.house_game()} }
                small { {words::variant(lang, variant).title} }
            }
            {game_picker(variant, choose_game)}
        }
        {holds::card(lang, history)}
        div { class: "shelf",
            {card("/puzzles", Icon::Puzzle, lang.puzzle_title(), &puzzles)}
            button { class: "card", onclick: |_| prizes::open(),
                {icon(Icon::Stones)}
                span {
                    strong { {lang.prize_title()} }
                    small { {lang.prize_count(arg::Earned(owned.count()), arg::Total(Prize::all().count()))} }
                }
            }
        }
    }
}
