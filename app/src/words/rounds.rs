//! The words for a match, and for the wait between its rounds.

use rules::{Hole, Rounds, Side};

use crate::{
    lang::{Lang, arg},
    stage::Stage,
};

/// A match's length, as a player chooses it.
pub fn length(lang: Lang, rounds: Rounds) -> &'static str {
    match rounds {
        Rounds::One => lang.round_one(),
        Rounds::Three => lang.round_three(),
        Rounds::ToTheEnd => lang.round_to_the_end(),
    }
}

/// What an invite adds to its rules, unless it has only one round.
pub fn extent(lang: Lang, rounds: Rounds) -> Option<&'static str> {
    match rounds {
        Rounds::One => None,
        Rounds::Three => Some(lang.round_match_of_three()),
        Rounds::ToTheEnd => Some(lang.round_to_the_end()),
    }
}

/// How a match of this length is won, unless it has only one round.
pub fn goal(lang: Lang, rounds: Rounds) -> Option<&'static str> {
    match rounds {
        Rounds::One => None,
        Rounds::Three => Some(lang.round_goal_three()),
        Rounds::ToTheEnd => Some(lang.round_goal_to_the_end()),
    }
}

/// Which round of a match is on show, while that is being played.
pub fn progress(lang: Lang, stage: &Stage) -> Option<String> {
    let rounds = stage.game().setup().rules.rounds();
    let is_under_way = rounds != Rounds::One && stage.turn().is_some();
    is_under_way.then(|| match rounds.last() {
        Some(last) => lang.round_of(arg::Number(stage.round()), arg::Total(last)),
        None => lang.round_number(stage.round()),
    })
}

/// What is said as the player goes on to the next round.
pub fn beginning(lang: Lang, stage: &Stage) -> String {
    let turn = stage.turn().map(|side| stage.player(side).turn(lang));
    format!(
        "{}. {}",
        lang.round_number(stage.round()),
        turn.unwrap_or_default()
    )
}

/// The stores that the moves on show have ended a round with, and the pits that this closes.
/// There is nothing to tell unless another round follows.
pub fn tally(lang: Lang, stage: &Stage) -> Option<String> {
    let game = stage.game();
    let (opener, next) = game.round_after(stage.shown().len())?;
    let last = stage.shown().last()?;
    let score = |side: Side| {
        let store = if side == last.side {
            Hole::NearStore
        } else {
            Hole::FarStore
        };
        format!(
            "{}: {}",
            stage.player(side).name(lang),
            last.sowing.after[store]
        )
    };
    let mut told = lang.round_score(
        arg::Far(score(stage.viewer().other())),
        arg::Near(score(stage.viewer())),
    );
    for (side, row) in [(opener, next.near()), (opener.other(), next.far())] {
        if let closed @ 1.. = row.iter().filter(|&&stones| stones == 0).count() {
            told = format!(
                "{told} {}",
                lang.round_closed(closed, stage.player(side).doer(lang))
            );
        }
    }
    Some(told)
}
