//! The end of a game, on a card over the board: the score, and what to do next.

use dioxus::prelude::*;

use super::{
    controls::{Icon, icon_button},
    dialog,
};
use crate::{
    browser::system,
    lang::Lang,
    play::{Finished, Opponent, Verdict, Who},
    ui::services::{hooks::use_steps, language::lang, state},
};

const COUNTING_STEPS: usize = 16;
const CONFETTI: usize = 12;

pub struct ResultCard {
    pub finished: Finished,
    /// South and North, as in `finished`.
    pub players: [Who; 2],
    /// The opponent's.
    pub face: Option<Element>,
    /// The lines under the score.
    pub words: Element,
    /// The buttons.
    pub steps: Element,
    pub on_close: Callback,
}

/// How far a card's score has counted up.
#[derive(Clone, Copy)]
pub struct Entrance {
    is_lively: bool,
    step: usize,
}

/// `is_news` is false for a game that had ended before the screen was opened. The history is loaded
/// too, for the record that the card gives.
pub fn use_entrance(is_news: bool) -> Entrance {
    use_effect(state::load_history);
    let is_lively = use_hook(|| is_news && !system::prefers_reduced_motion());
    let step = use_steps(if is_lively { 0 } else { COUNTING_STEPS }, COUNTING_STEPS);
    Entrance { is_lively, step }
}

impl ResultCard {
    pub fn draw(self, Entrance { is_lively, step }: Entrance) -> Element {
        let (lang, finished, on_close) = (lang(), self.finished, self.on_close);
        let [south, north] = (finished.score).map(|all| usize::from(all) * step / COUNTING_STEPS);
        let (title, high, low) = match finished.verdict {
            Verdict::Win => (self.players[0].wins(lang), south, north),
            Verdict::Loss => (self.players[1].wins(lang), north, south),
            Verdict::Draw => (lang.play_draw().into(), south, north),
        };
        let has_won = finished.verdict == Verdict::Win
            || (finished.opponent == Opponent::SameDevice && finished.verdict == Verdict::Loss);
        let has_score = finished.do_stones_decide();
        let share = move || {
            let finished = finished.clone();
            dialog::open_later(Lang::share_share, move |later| {
                (later.share_result)(&finished)
            });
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
                    {self.face}
                    div {
                        h2 { {title} }
                        if has_score {
                            p { class: "score", aria_hidden: (step < COUNTING_STEPS).then_some("true"), "translate": "no", "{high}–{low}" }
                        }
                    }
                }
                {icon_button(Icon::Close, lang.result_see_board(), move || on_close(()))}
                {icon_button(Icon::Share, lang.share_share(), share)}
                {self.words}
                div { class: "buttons", {self.steps} }
            }
        }
    }
}
