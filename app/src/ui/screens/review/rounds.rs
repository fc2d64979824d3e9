//! A match is reviewed a round at a time. The address has the whole match, and the round's number.

use dioxus::prelude::*;
use rules::Game;

use crate::{
    lang::Lang,
    play::link::Query,
    ui::{services::navigation::ROUTE, widgets::controls::truth},
};

/// The rounds that have moves, and the place of the one that the address asks for.
fn played(query: &Query, game: &Game) -> (Vec<Game>, usize) {
    let mut rounds = game.rounds();
    if rounds.len() > 1 {
        rounds.pop_if(|round| round.plies().is_empty());
    }
    let number = query.get("round").and_then(|number| number.parse().ok());
    let place = number.unwrap_or(1usize).clamp(1, rounds.len()) - 1;
    (rounds, place)
}

/// The round to review, its number if there are several, and whether it is the last.
pub fn chosen(query: &Query, game: &Game) -> (Game, Option<usize>, bool) {
    let (mut rounds, place) = played(query, game);
    let (number, is_last) = (
        (rounds.len() > 1).then_some(place + 1),
        place + 1 == rounds.len(),
    );
    (rounds.swap_remove(place), number, is_last)
}

/// A link to each round, if there are several.
#[component]
pub fn RoundLinks(lang: Lang) -> Element {
    let query = ROUTE.read().query.clone();
    let (rounds, place) = query
        .game()
        .map_or((Vec::new(), 0), |(game, _)| played(&query, &game));
    let rest = query.without("round");
    rsx! {
        if rounds.len() > 1 {
            div { class: "rounds", role: "group", aria_label: lang.round_title(),
                for index in 0..rounds.len() {
                    a {
                        class: if index == place { "button primary" } else { "button" },
                        href: "{rest.review_path()}&round={index + 1}",
                        aria_current: truth(index == place),
                        {lang.round_number(index + 1)}
                    }
                }
            }
        }
    }
}
