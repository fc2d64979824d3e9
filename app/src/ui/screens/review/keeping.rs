//! Storing what a review has found.

use dioxus::prelude::*;

use crate::{
    browser::system,
    coach::study::Study,
    play::{Finished, Opponent},
    ui::services::state::{ERASURES, with_saves},
};

/// Keeps the review once it is finished. The mistakes of one of the player's own games are also
/// kept when its turning point is found, since not everyone waits for the rest.
/// Nothing is kept of a review that was open when the record was erased.
pub fn use_keeping(study: Signal<Study>) {
    let was_kept = use_hook(|| study.peek().is_finished());
    let (erasures, had_history) =
        use_hook(|| (*ERASURES.peek(), with_saves(|saves| saves.has_history())));
    let reached = use_memo(move || {
        (
            study.read().is_finished(),
            study.read().review.turning_point().is_some(),
        )
    });
    use_effect(move || {
        let (is_finished, has_turned) = reached();
        let review = study.peek().review.clone();
        let line = (review.game().setup(), review.game().to_string());
        let is_own = |game: &Finished| {
            game.opponent != Opponent::SameDevice && game.rounds().contains(&line)
        };
        with_saves(|saves| {
            if *ERASURES.peek() != erasures || (had_history && !saves.has_history()) {
                return;
            }
            if (is_finished || has_turned) && saves.history().iter().any(is_own) {
                saves.change_mistakes(|mistakes| mistakes.collect(&review));
            }
            if is_finished && !was_kept {
                saves.save_review(&review, system::now());
            }
        });
    });
}
