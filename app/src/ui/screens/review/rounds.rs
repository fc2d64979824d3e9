//! The ways from one round of a match's review to the others.

use dioxus::prelude::*;
use rules::{Game, Side};

use crate::{
    coach::rounds::PlayedRounds,
    lang::Lang,
    ui::{services::navigation::ROUTE, widgets::controls::truth},
};

/// How a match went, and which of its rounds is on show.
#[derive(Clone, PartialEq)]
pub struct MatchScore {
    pub place: usize,
    /// South's and North's stones after each round, once it is over.
    pub scores: Vec<Option<[u8; 2]>>,
}

impl MatchScore {
    pub fn of(rounds: &PlayedRounds) -> Option<MatchScore> {
        let score =
            |round: &Game| (round.is_over()).then(|| Side::BOTH.map(|side| round.store(side)));
        let (place, scores) = (rounds.place, rounds.all.iter().map(score).collect());
        (rounds.all.len() > 1).then_some(MatchScore { place, scores })
    }

    /// The score that the round on show ends with and the address of the next, if there is one.
    pub fn onward(&self) -> Option<([u8; 2], String)> {
        self.scores.get(self.place + 1)?;
        Some((self.scores[self.place]?, address(self.place + 1)))
    }

    pub fn links(&self, lang: Lang) -> Element {
        rsx! {
            div { class: "rounds", role: "group", aria_label: lang.round_title(),
                for (place, score) in self.scores.iter().enumerate() {
                    a {
                        class: if place == self.place { "button primary" } else { "button" },
                        href: address(place),
                        aria_current: truth(place == self.place),
                        {lang.round_number(place + 1)}
                        if let Some([south, north]) = score {
                            small { "translate": "no", "{south}–{north}" }
                        }
                    }
                }
            }
        }
    }
}

fn address(place: usize) -> String {
    let review = ROUTE.peek().query.without("round").review_path();
    format!("{review}&round={}", place + 1)
}
