//! A hint in words. It claims only what the engine has established.

use engine::coach::hint::{Hint, Outlook, Reason};

use crate::lang::{Lang, arg};

pub fn sentence(lang: Lang, hint: &Hint) -> String {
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
