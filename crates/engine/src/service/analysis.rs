//! The values of one position, and of every position in a game.

use rules::{Game, Next, Ply};

use super::{study::Study, tables::Tables};
use crate::{
    Situation,
    message::Answer,
    slices::pause,
    values::{PitValues, Value},
};

/// The solver's nodes for one position: a first try, and a long one.
const POSITION_NODES: [u64; 2] = [200_000, 15_000_000];
/// The solver's nodes for a whole review.
const REVIEW_NODES: u64 = 4_000_000;
/// Of those, the most that one position spends on pits that were neither played nor best.
const SIDELINE_NODES: u64 = 10_000;

/// Sends the position's values whenever they have improved.
pub async fn position(situation: Situation, tables: &Tables, send: impl Fn(Answer)) {
    let mut sent = None;
    let mut report = |study: &Study| {
        let values = study.values();
        if sent.replace(values) != Some(values) {
            send(Answer::Values(values));
        }
    };
    let mut study = Study::new(situation, tables).await;
    report(&study);
    for mut budget in POSITION_NODES {
        study.prove_best(tables, &mut budget).await;
        report(&study);
        study.prove_all(tables, &mut budget).await;
        study.look_closely(tables).await;
        report(&study);
    }
}

/// Sends estimates for every move, then goes backwards from the end, so that each proof builds on
/// the last. Once the budget is spent, the earlier moves get closer estimates.
pub async fn game(game: &Game, tables: &Tables, send: impl Fn(Answer)) {
    let (plies, capture) = (game.plies(), game.setup().capture);
    let mut studies = Vec::new();
    for (index, ply) in plies.iter().enumerate() {
        let study = Study::new(
            Situation {
                position: ply.before,
                capture,
            },
            tables,
        )
        .await;
        send(Answer::Ply {
            index,
            values: study.values(),
            percent: 0,
        });
        studies.push(study);
        pause().await;
    }
    let mut budget = REVIEW_NODES;
    let mut later: Option<PitValues> = None;
    for (index, study) in studies.iter_mut().enumerate().rev() {
        let played = later.and_then(|later| value_before(&plies[index], &later));
        let learn = |study: &mut Study| {
            if let Some(value) = played {
                study.learn(plies[index].sowing.pit, value);
            }
        };
        learn(study);
        study.prove_best(tables, &mut budget).await;
        let allowed = budget.min(SIDELINE_NODES);
        let mut left = allowed;
        study.prove_all(tables, &mut left).await;
        budget -= allowed - left;
        if !study.is_proven() {
            study.look_closely(tables).await;
            learn(study);
        }
        let values = study.values();
        send(Answer::Ply {
            index,
            values,
            percent: percent(index, plies.len(), budget),
        });
        later = Some(values);
        pause().await;
    }
}

/// The value of `ply` for its mover, given the values of the position that it leads to.
fn value_before(ply: &Ply, later: &PitValues) -> Option<Value> {
    let (_, value) = later.best()?;
    let sign = if ply.sowing.next == Next::Pass { -1 } else { 1 };
    Some(Value {
        stones: sign * value.stones,
        ..value
    })
}

/// Late moves take next to no time, so progress is half moves and half nodes.
fn percent(plies_left: usize, plies: usize, nodes_left: u64) -> u8 {
    let nodes_left = if plies_left == 0 { 0 } else { nodes_left };
    100 - (50 * plies_left).div_ceil(plies) as u8 - (50 * nodes_left / REVIEW_NODES) as u8
}
