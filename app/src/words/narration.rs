//! The words for what is on a stage.

use rules::{Halt, Hole, Outcome, Side};

use super::rounds;
use crate::{
    games,
    lang::{Lang, arg},
    play::Who,
    stage::{Beat, Lift, Orientation, Rebuff, Stage, Story},
};

/// Whose turn it is, or the result.
pub fn headline(lang: Lang, stage: &Stage) -> String {
    match stage.turn() {
        Some(side) => stage.player(side).turn(lang),
        None if stage.is_waiting() => rounds::lead_on_show(lang, stage).unwrap_or_default(),
        None => ending(lang, stage),
    }
}

/// What the previewed pit would do, or else that the game is decided.
pub fn aside(lang: Lang, stage: &Stage) -> String {
    match (stage.previewed(), stage.decided()) {
        (Some(story), _) if story.closes && story.taken > 0 => lang.variant_would_claim().into(),
        (Some(story), _) if story.won() > 0 => lang.board_would_capture(story.won()),
        (Some(story), _) if story.again => lang.board_would_repeat().into(),
        (Some(story), _) if story.ends && !stage.game().is_in_last_round() => {
            lang.round_would_end().into()
        }
        (Some(story), _) if story.ends => lang.board_would_end().into(),
        (Some(story), _) if !story.spared.is_empty() => lang.variant_would_spare().into(),
        (Some(story), _) if story.lifts > 1 && !story.wipes => {
            lang.variant_would_store(story.stored())
        }
        (None, Some(side)) if stage.turn().is_some() => {
            stage
                .player(side)
                .says(lang, lang.play_you_have_half(), Lang::play_they_have_half)
        }
        _ => String::new(),
    }
}

/// One sentence on the move on show, which stays once it has ended.
pub fn caption(lang: Lang, stage: &Stage) -> String {
    let Some((story, landed)) = stage.featured() else {
        let ending = match stage.is_waiting() {
            true => rounds::ending(lang, stage),
            false => rounds::ending_with_lead(lang, stage),
        };
        return ending.unwrap_or_default();
    };
    if let Some(why) = rounds::failed_refill(lang, stage).filter(|_| stage.has_ended()) {
        return why;
    }
    if let Some(Lift {
        number: number @ 2..,
        pit,
        stones,
    }) = stage.lift.filter(|_| !landed)
    {
        let from = hole_name(lang, stage.player(stage.owner(pit)), pit);
        return lang.variant_lift(stones, arg::Number(number), arg::Pit(from));
    }
    let sweeping = matches!(stage.beat, None | Some(Beat::End | Beat::Sweep { .. }));
    let swept = sweep(lang, stage, &story).filter(|_| sweeping);
    match (event(lang, stage, &story).filter(|_| landed), swept) {
        (Some(_), Some(swept)) if stage.beat.is_none() && story.won() > 0 => {
            let took = lang.move_took(story.won(), stage.player(story.mover).doer(lang));
            format!("{took} {swept}")
        }
        (Some(event), Some(swept)) if stage.beat.is_none() && !story.spared.is_empty() => {
            format!("{event} {swept}")
        }
        (_, Some(swept)) => swept,
        (Some(event), None) => event,
        (None, None) => {
            // The pit is marked on the board, which shows no number for it.
            let sown = lang.move_sown(story.lifted, stage.player(story.mover).doer(lang));
            match drained(lang, &story).filter(|_| landed) {
                Some(drained) => format!("{sown} {drained}"),
                None => sown,
            }
        }
    }
}

/// All about the move that has just landed, for a screen reader.
pub fn spoken(lang: Lang, stage: &Stage) -> String {
    let Some((story, _)) = stage.featured() else {
        return String::new();
    };
    let game = stage.game().prefix(stage.shown().len());
    let store = |side: Side| format!("{} {}", stage.player(side).name(lang), game.store(side));
    let score = lang.move_score(
        arg::Far(store(stage.viewer().other())),
        arg::Near(store(stage.viewer())),
    );
    let before = game.prefix(game.plies().len() - 1);
    let decided = game
        .decided_for()
        .filter(|_| before.decided_for().is_none() && !story.ends);
    let next = game
        .turn()
        .map_or_else(|| ending(lang, stage), |side| stage.player(side).turn(lang));
    let is_last = stage.shown().len() == stage.game().plies().len();
    let (score, next) = match rounds::ending_with_lead(lang, stage) {
        Some(ending) => (ending, None),
        None if is_last && stage.script().stopped => (score, None),
        None => (score, Some(next)),
    };
    let sentences = [
        Some(sowing(lang, stage, &story)),
        drained(lang, &story),
        last_stone(lang, stage, &story),
        event(lang, stage, &story),
        sweep(lang, stage, &story),
        Some(score),
        decided.map(|side| lang.move_passed_half(stage.player(side).doer(lang))),
        rounds::failed_refill(lang, stage),
        next,
    ];
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn rebuff(lang: Lang, rebuff: Rebuff, stage: &Stage, orientation: Orientation) -> String {
    let Some(side) = stage
        .turn()
        .or(stage.is_waiting().then_some(stage.viewer()))
    else {
        return lang.refusal_over().into();
    };
    match rebuff {
        Rebuff::NextRound => lang.round_press_next().into(),
        Rebuff::Held => lang.refusal_held().into(),
        Rebuff::MustFeed => lang.variant_must_feed().into(),
        Rebuff::EmptyPit => lang.refusal_empty().into(),
        Rebuff::Closed => lang.closed_refusal().into(),
        Rebuff::OtherRow => match (orientation, side == stage.viewer()) {
            (Orientation::Across, true) => lang.refusal_use_near(),
            (Orientation::Across, false) => lang.refusal_use_far(),
            (Orientation::Upright, true) => lang.upright_use_near(),
            (Orientation::Upright, false) => lang.upright_use_far(),
        }
        .into(),
        Rebuff::NotNow if stage.player(side) == Who::You => lang.refusal_not_now().into(),
        Rebuff::NotNow => lang.refusal_wait(stage.player(side).mention(lang)),
    }
}

pub fn hole_name(lang: Lang, owner: Who, hole: Hole) -> String {
    match hole {
        Hole::Near(pit) | Hole::Far(pit) => {
            format!(
                "{} {pit}",
                owner.says(lang, lang.board_your_pit(), Lang::board_their_pit)
            )
        }
        Hole::NearStore | Hole::FarStore => {
            owner.says(lang, lang.board_your_store(), Lang::board_their_store)
        }
    }
}

fn ending(lang: Lang, stage: &Stage) -> String {
    let game = stage.game();
    let result = |outcome| super::result(lang, game, outcome, stage.script().players);
    let outcome = game.outcome().or(game.decided_for().map(Outcome::Win));
    outcome.map(result).unwrap_or_default()
}

fn sowing(lang: Lang, stage: &Stage, story: &Story) -> String {
    let (Hole::Near(pit) | Hole::Far(pit)) = story.source else {
        return String::new();
    };
    lang.move_sowed(
        story.lifted,
        arg::Doer(stage.player(story.mover).doer(lang)),
        arg::Pit(pit),
    )
}

/// Where a sowing ended, if that mattered or cannot be counted from its first pit.
fn last_stone(lang: Lang, stage: &Stage, story: &Story) -> Option<String> {
    let hole = story.landing();
    (story.taken > 0 || story.lifts > 1)
        .then(|| lang.move_last_stone(hole_name(lang, stage.player(stage.owner(hole)), hole)))
}

/// Whether the last stone made three in a pit that cannot be won, for a player who has won none yet.
fn misses_claim(stage: &Stage, story: &Story) -> bool {
    let (stones, landing) = (&stage.stones, story.landing());
    let is_won = |hole: Hole| stones.is_closed(hole) && stage.owner(hole) != story.mover;
    games::words(stage.game().setup().variant())
        .held_pit
        .is_some()
        && stage.owner(landing) != story.mover
        && stones.count(landing) == 3
        && !stones.shape().holes().any(is_won)
}

fn drained(lang: Lang, story: &Story) -> Option<String> {
    (story.drained > 0).then(|| lang.variant_drained(story.drained))
}

/// All that is worth telling of a move besides its sowing and the game's end.
fn event(lang: Lang, stage: &Stage, story: &Story) -> Option<String> {
    let (mover, landing) = (stage.player(story.mover), story.landing());
    let capture = match story.taken {
        0 if misses_claim(stage, story) => Some(lang.variant_not_claimed().into()),
        0 => (!story.spared.is_empty()).then(|| lang.variant_spared().into()),
        taken if story.wipes => Some(lang.variant_captured_beyond(taken, mover.doer(lang))),
        taken if stage.owner(landing) != story.mover => Some(
            match games::words(stage.game().setup().variant()).far_capture {
                Some(tell) => tell(lang, mover.doer(lang), taken, story.captured.len()),
                None => lang.move_took(taken, mover.doer(lang)),
            },
        ),
        taken if landing == story.source => Some(lang.move_lapped(taken, mover.doer(lang))),
        taken => Some(lang.move_captured(taken, mover.doer(lang))),
    };
    let sentences = [
        story.skips.then(|| lang.variant_skipped().into()),
        reaped(lang, stage, story),
        (story.lifts > 1 && !story.wipes && story.halt.is_none()).then(|| {
            lang.variant_relayed(
                story.stored(),
                arg::Doer(mover.doer(lang)),
                arg::Lifts(story.lifts),
            )
        }),
        capture,
        (story.again).then(|| mover.says(lang, lang.move_you_again(), Lang::move_they_again)),
    ];
    sentences
        .into_iter()
        .flatten()
        .reduce(|told, next| format!("{told} {next}"))
}

/// What each player has got from pits that were taken in passing.
fn reaped(lang: Lang, stage: &Stage, story: &Story) -> Option<String> {
    let sides = [stage.viewer(), stage.viewer().other()]
        .into_iter()
        .zip(story.reaped);
    let shares = sides.filter(|&(_, stones)| stones > 0);
    let shares: Vec<_> = shares
        .map(|(side, stones)| format!("{} +{stones}", stage.player(side).name(lang)))
        .collect();
    (!shares.is_empty()).then(|| lang.variant_reaped(shares.join(", ")))
}

fn sweep(lang: Lang, stage: &Stage, story: &Story) -> Option<String> {
    story.ends.then(|| match (story.halt, story.swept) {
        (Some(Halt::Majority), _) => lang.variant_majority().into(),
        (Some(Halt::NoMove), _) => {
            lang.variant_no_move(stage.player(story.mover.other()).name(lang))
        }
        (Some(Halt::Endless), _) => lang.round_endless().into(),
        (Some(Halt::Repetition), _) if stage.game().setup().rules.description().has_rounds() => {
            lang.round_repetition().into()
        }
        (Some(Halt::Repetition), _) => lang.variant_repetition().into(),
        (None, Some((store, left))) => {
            lang.move_swept(left, stage.player(stage.owner(store)).doer(lang))
        }
        (None, None) => lang.move_row_empty().into(),
    })
}

#[cfg(test)]
mod tests {
    use rules::{Game, Setup, Variant};

    use super::*;
    use crate::stage::Script;

    fn spoken_after(variant: Variant, board: &str, moves: &str) -> (Stage, String) {
        let setup = Setup::read(board, variant.rules(), Side::South).unwrap();
        let game = Game::replay(setup, moves).unwrap();
        let stage = Stage::new(Script::new(game, Who::pair(None)));
        let told = spoken(Lang::default(), &stage);
        (stage, told)
    }

    #[test]
    fn nobody_is_told_to_move_in_a_game_that_was_stopped() {
        let told = |stopped| {
            let game = Game::replay(Setup::STANDARD, "1").unwrap();
            let script = Script::new(game, [Who::You, Who::Computer]);
            spoken(Lang::default(), &Stage::new(Script { stopped, ..script }))
        };
        assert_eq!(told(false), format!("{} Computer’s turn", told(true)));
    }

    #[test]
    fn a_three_names_its_pit_if_it_wins_that_and_the_rule_if_it_cannot() {
        let told = |board, pit| spoken_after(Variant::Toguz, board, pit).1;
        let board = "1,1,1,1,1,1,1,10,10,51,2,2,2,2,2,2,2,2,2,66";
        assert!(told(board, "8").contains("Last stone: Player 2’s pit 8."));
        assert!(told(board, "9").contains("Three, but no tuzdyk"));
        let has_one = "1,1,1,1,1,1,1,10,10,53,2,x,2,2,2,2,2,2,2,66";
        assert!(!told(has_one, "9").contains("Three"));
    }

    #[test]
    fn a_move_that_takes_the_other_store_past_half_names_its_owner() {
        let board = "1,1,0,0,0,0,1,35,3,0,0,0,1,1,0,41";
        let (stage, told) = spoken_after(Variant::Pallanguzhi, board, "7");
        let winner = stage.player(Side::North).doer(Lang::default());
        assert!(
            told.contains(&format!("{winner} got more than half")),
            "{told}"
        );
    }
}
