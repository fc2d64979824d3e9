//! A hint in words. It claims only what the engine has established.

use engine::coach::hint::{Hint, Outlook, Reason};
use rules::Game;

use crate::lang::{Lang, arg};

/// The engine knows only the round, so a result that is not the match's is marked as such.
pub fn sentence(lang: Lang, hint: &Hint, game: &Game) -> String {
    let names_result = hint.reason.is_none() && hint.outlook != Outlook::Unproven;
    match names_result && !game.is_in_last_round() {
        true => format!("{} {}", advice(lang, hint), lang.hint_round_only()),
        false => advice(lang, hint),
    }
}

fn advice(lang: Lang, hint: &Hint) -> String {
    let why = match (hint.reason, hint.outlook) {
        (Some(Reason::FreeTurns { count }), _) => lang.hint_free_turns(count),
        (Some(Reason::Capture { stones }), _) => lang.hint_capture(stones),
        (Some(Reason::FreeTurnThenCapture { stones }), _) => {
            lang.hint_turn_then_capture(lang.board_stones(stones))
        }
        (Some(Reason::Saves { pit, stones }), _) => lang.hint_saves(stones, pit),
        (Some(Reason::Ending { stones }), _) => lang.hint_ending(stones),
        (None, Outlook::Unproven) => return lang.hint_looks_best(hint.pit),
        (None, Outlook::Wins) => lang.hint_wins().into(),
        (None, Outlook::Exact(0)) => lang.hint_draws().into(),
        (None, Outlook::Exact(lead @ 1..)) => {
            lang.hint_wins_by(lang.board_of_stones(usize::from(lead.unsigned_abs())))
        }
        (None, Outlook::Exact(lead)) => {
            lang.hint_loses_by(lang.board_of_stones(usize::from(lead.unsigned_abs())))
        }
    };
    match hint.outlook {
        Outlook::Unproven => lang.hint_looks_best_because(arg::Pit(hint.pit), arg::Reason(why)),
        Outlook::Wins | Outlook::Exact(_) => {
            lang.hint_play_because(arg::Pit(hint.pit), arg::Reason(why))
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::{Pit, Rounds, Variant};

    use super::*;

    #[test]
    fn a_win_of_an_early_round_is_not_told_as_a_win_of_the_match() {
        let hint = Hint {
            pit: Pit::ALL[1],
            outlook: Outlook::Exact(2),
            reason: None,
        };
        let told = |rounds| {
            let game = Game::new(Variant::Pallanguzhi.rules().with_rounds(rounds).setup());
            sentence(Lang::default(), &hint, &game)
        };
        assert_eq!(
            told(Rounds::Three),
            told(Rounds::One) + " That is for this round only."
        );
    }
}
