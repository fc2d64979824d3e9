//! The words for what is on a stage.

use rules::{Hole, Next, Ply, Side};

use super::{
    stage::{Refusal, Stage},
    stones::Beat,
};
use crate::{
    lang::{Lang, arg},
    ui::words::{self, Who},
};

/// Whose turn it is, or the result.
pub fn headline(lang: Lang, stage: &Stage) -> String {
    match stage.turn() {
        Some(side) => stage.player(side).turn(lang),
        None => ending(lang, stage),
    }
}

/// What the previewed pit would do, or else that the game is decided.
pub fn aside(lang: Lang, stage: &Stage) -> String {
    let game = stage.game();
    let previewed = stage
        .preview
        .and_then(|pit| game.position().sow(pit, game.setup().capture).ok());
    match (previewed, stage.decided()) {
        (Some(sowing), _) => match (sowing.capture, sowing.next) {
            (Some(capture), _) => lang.board_would_capture(capture.stones),
            (None, Next::Again) => lang.board_would_repeat().into(),
            (None, Next::Over) => lang.board_would_end().into(),
            (None, Next::Pass) => String::new(),
        },
        (None, Some(side)) if !stage.has_ended() => {
            stage
                .player(side)
                .says(lang, lang.play_you_have_half(), Lang::play_they_have_half)
        }
        (None, _) => String::new(),
    }
}

/// One sentence on the move on show, which stays once it has ended.
pub fn caption(lang: Lang, stage: &Stage) -> String {
    let Some((ply, landed)) = stage.featured() else {
        return String::new();
    };
    let sweeping = matches!(stage.beat, None | Some(Beat::RowEmpty | Beat::Sweep { .. }));
    let swept = sweep(lang, stage, ply).filter(|_| sweeping);
    match (event(lang, stage, ply).filter(|_| landed), swept) {
        (Some(_), Some(swept)) if stage.beat.is_none() => {
            let stones = ply.sowing.capture.map_or(0, |capture| capture.stones);
            format!(
                "{} {swept}",
                lang.move_took(stones, stage.player(ply.side).doer(lang))
            )
        }
        (_, Some(swept)) => swept,
        (Some(event), None) => event,
        (None, None) => sowing(lang, stage, ply),
    }
}

/// All about the move that has just landed, for a screen reader.
pub fn spoken(lang: Lang, stage: &Stage) -> String {
    let Some(ply) = stage.shown().last() else {
        return String::new();
    };
    let game = stage.game().prefix(stage.shown().len());
    let store = |side: Side| format!("{} {}", stage.player(side).name(lang), game.store(side));
    let score = lang.move_score(
        arg::Far(store(stage.viewer.other())),
        arg::Near(store(stage.viewer)),
    );
    let half = game.setup().winning_store();
    let decided =
        ply.before[Hole::NearStore] < half && game.store(ply.side) >= half && !game.is_over();
    let next = game
        .turn()
        .map_or_else(|| ending(lang, stage), |side| stage.player(side).turn(lang));
    let sentences = [
        Some(sowing(lang, stage, ply)),
        event(lang, stage, ply),
        sweep(lang, stage, ply),
        Some(score),
        decided.then(|| lang.move_passed_half(stage.player(ply.side).doer(lang))),
        Some(next),
    ];
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn refusal(lang: Lang, refusal: Refusal, stage: &Stage) -> String {
    let Some(side) = stage.turn() else {
        return lang.refusal_over().into();
    };
    match refusal {
        Refusal::Held => lang.refusal_held().into(),
        Refusal::EmptyPit => lang.refusal_empty().into(),
        Refusal::OtherRow if side == stage.viewer => lang.refusal_use_near().into(),
        Refusal::OtherRow => lang.refusal_use_far().into(),
        Refusal::NotNow if stage.player(side) == Who::You => lang.refusal_not_now().into(),
        Refusal::NotNow => lang.refusal_wait(stage.player(side).name(lang)),
    }
}

/// A hole's name and count, for a screen reader.
pub fn hole(lang: Lang, stage: &Stage, hole: Hole) -> String {
    let near = matches!(hole, Hole::Near(_) | Hole::NearStore);
    let owner = stage.player(if near {
        stage.viewer
    } else {
        stage.viewer.other()
    });
    let name = match hole {
        Hole::Near(pit) | Hole::Far(pit) => {
            format!(
                "{} {pit}",
                owner.says(lang, lang.board_your_pit(), Lang::board_their_pit)
            )
        }
        Hole::NearStore | Hole::FarStore => {
            owner.says(lang, lang.board_your_store(), Lang::board_their_store)
        }
    };
    format!("{name}, {}", lang.board_stones(stage.stones.count(hole)))
}

fn ending(lang: Lang, stage: &Stage) -> String {
    let result = |outcome| words::result(lang, stage.game(), outcome, stage.players);
    stage.game().outcome().map(result).unwrap_or_default()
}

fn sowing(lang: Lang, stage: &Stage, ply: &Ply) -> String {
    lang.move_sowed(
        ply.sowing.stones,
        arg::Doer(stage.player(ply.side).doer(lang)),
        arg::Pit(ply.sowing.pit),
    )
}

fn event(lang: Lang, stage: &Stage, ply: &Ply) -> Option<String> {
    let doer = stage.player(ply.side).doer(lang);
    match (ply.sowing.capture, ply.sowing.next) {
        (Some(capture), _) if ply.sowing.stones == 13 => {
            Some(lang.move_lapped(capture.stones, doer))
        }
        (Some(capture), _) => Some(lang.move_captured(capture.stones, doer)),
        (None, Next::Again) => Some(stage.player(ply.side).says(
            lang,
            lang.move_you_again(),
            Lang::move_they_again,
        )),
        (None, _) => None,
    }
}

fn sweep(lang: Lang, stage: &Stage, ply: &Ply) -> Option<String> {
    let sweep = ply.sowing.sweep?;
    let keeper = if sweep.near > 0 {
        ply.side
    } else {
        ply.side.other()
    };
    Some(match sweep.near + sweep.far {
        0 => lang.move_row_empty().into(),
        left => lang.move_swept(left, stage.player(keeper).doer(lang)),
    })
}
