//! What the coach says. An estimate is always worded as one.

use std::cmp::Ordering;

use engine::{review::Review, values::Value};
use rules::Side;

use crate::{
    lang::{Lang, arg},
    play::{
        Who,
        study::{Activity, Study},
    },
};

/// Who is winning, if that is known and may be told.
pub fn headline(lang: Lang, study: &Study, players: [Who; 2]) -> Option<String> {
    let shown = study.shown();
    let value = match study.activity {
        Activity::Retrying { tried: None, .. } => return None,
        Activity::Retrying { .. } if study.is_retry_solved() => {
            return Some(lang.lesson_right().into());
        }
        Activity::Retrying { .. } => return Some(lang.lesson_wrong().into()),
        _ if shown.is_over() => return None,
        Activity::Browsing => (
            Side::South,
            study.review.standing(study.cursor, Side::South)?,
        ),
        Activity::Exploring { values, .. } => (shown.turn()?, values?.best()?.1),
    };
    Some(standing(lang, value, players))
}

fn standing(lang: Lang, (side, value): (Side, Value), players: [Who; 2]) -> String {
    let leader = players[if value.stones > 0 { side } else { side.other() }.index()];
    let lead = value.stones.unsigned_abs();
    match (lead, value.exact, leader) {
        (0, true, _) => lang.review_level().into(),
        (0, false, _) => lang.review_about_level().into(),
        (_, true, Who::You) => lang.review_you_lead(lead),
        (_, false, Who::You) => lang.review_you_lead(format!("≈{lead}")),
        (_, true, _) => lang.review_they_lead(arg::Lead(lead), arg::Name(leader.name(lang))),
        (_, false, _) => {
            lang.review_they_lead(arg::Lead(format!("≈{lead}")), arg::Name(leader.name(lang)))
        }
    }
}

pub fn caption(lang: Lang, study: &Study, players: [Who; 2]) -> Option<String> {
    let review = &study.review;
    Some(match study.activity {
        Activity::Browsing if study.cursor == 0 => lang.review_start().into(),
        Activity::Browsing => verdict(lang, review, study.cursor - 1, players),
        Activity::Exploring { .. } => return None,
        Activity::Retrying { tried: None, .. } => {
            let ply = review.game().plies().get(study.cursor)?;
            lang.review_retry_task(
                arg::Doer(players[ply.side.index()].doer(lang)),
                arg::Pit(ply.sowing.pit),
            )
        }
        Activity::Retrying { .. } if study.is_retry_solved() => lang.review_retry_right().into(),
        Activity::Retrying { .. } => lang.review_retry_wrong().into(),
    })
}

/// One move of the game: what it cost, and what was better.
pub fn verdict(lang: Lang, review: &Review, index: usize, players: [Who; 2]) -> String {
    let ply = review.game().plies()[index];
    let played = lang.review_played(
        arg::Doer(players[ply.side.index()].doer(lang)),
        arg::Number(index + 1),
        arg::Pit(ply.sowing.pit),
    );
    let Some(verdict) = review.verdict(index) else {
        return played;
    };
    let cost = lang.board_of_stones(verdict.cost());
    let judgement = match (verdict.better, verdict.exact, verdict.changed_result()) {
        (None, true, _) => lang.review_best().into(),
        (None, false, _) => lang.review_looks_best().into(),
        (Some(better), false, _) => lang.review_cost_about(arg::Cost(cost), arg::Pit(better)),
        (Some(better), true, None) => lang.review_cost(arg::Cost(cost), arg::Pit(better)),
        (Some(better), true, Some((Ordering::Greater, _))) => {
            lang.review_cost_win(arg::Cost(cost), arg::Pit(better))
        }
        (Some(better), true, Some(_)) => lang.review_cost_draw(arg::Cost(cost), arg::Pit(better)),
    };
    format!("{played} {judgement}")
}
