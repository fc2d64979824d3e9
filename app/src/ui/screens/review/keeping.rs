//! Storing what a review has found.

use dioxus::prelude::*;
use engine::coach::review::ends_exact;

use crate::{
    browser::system,
    coach::study::Study,
    play::{Finished, Opponent},
    ui::services::state::{ERASURES, with_saves},
};

/// Keeps what the review has proven, and the mistakes of one of the player's own games from when its
/// turning point is found, since not everyone waits for the end.
/// Nothing is kept of a review that was open when the record was erased.
pub fn use_keeping(study: Signal<Study>) {
    let was_kept = use_hook(|| study.peek().is_finished());
    let (erasures, had_history) =
        use_hook(|| (*ERASURES.peek(), with_saves(|saves| saves.has_history())));
    let mut collected = use_hook(|| CopyValue::new((false, false)));
    let reached = use_memo(move || {
        (
            study.read().is_finished(),
            study.read().review.turning_point().is_some(),
            study.read().review.exact_moves(),
        )
    });
    use_effect(move || {
        let (is_finished, has_turned, _) = reached();
        // Reading the history for every move that is proven would slow the review.
        let is_news = collected.replace((is_finished, has_turned)) != (is_finished, has_turned);
        let review = study.peek().review.clone();
        let line = (review.game().setup(), review.game().to_string());
        let is_own = |game: &Finished| {
            game.opponent != Opponent::SameDevice && game.rounds().contains(&line)
        };
        with_saves(|saves| {
            if *ERASURES.peek() != erasures || (had_history && !saves.has_history()) {
                return;
            }
            if is_news && saves.history().iter().any(is_own) {
                saves.change_mistakes(|mistakes| mistakes.collect(&review));
            }
            if is_finished && !was_kept {
                saves.save_review(&review, system::now());
            } else if !is_finished && ends_exact(&review.game().setup()) {
                saves.save_review_if_room(&review, system::now());
            }
        });
    });
}
