//! The values of one position, and of every position in a game.

use rules::{Game, Ply, Position, Variant};

use super::{guess::for_mover, lines, study::Study, tables::Tables};
use crate::{
    Situation, avalanche,
    lines::{Analysis, Line},
    message::Answer,
    slices::pause,
    values::{PitValues, Value},
};

/// The solver's nodes for one position: a first try, and a long one.
const QUICK_NODES: u64 = 200_000;
pub const LONG_NODES: u64 = 15_000_000;
/// The long try on the analysis board, which takes minutes.
const PATIENT_NODES: u64 = 600_000_000;
/// The solver's nodes for the review of a game with more stones than can be proven.
const REVIEW_NODES: u64 = 4_000_000;
/// The most that one position of a review spends on pits that were neither played nor best.
const SIDELINE_NODES: u64 = 10_000;

const AVALANCHE_STONES: u8 = 26;

/// Whether the position is likely to be proven within a minute.
fn is_provable(Situation { position, capture }: Situation) -> bool {
    match capture.variant() {
        Variant::Kalah => position.in_play() <= Position::STANDARD.total(),
        Variant::Avalanche => position.in_play() <= AVALANCHE_STONES,
        Variant::Oware => false,
    }
}

/// The long try for a position on the analysis board.
pub fn patience(situation: Situation) -> u64 {
    if is_provable(situation) {
        PATIENT_NODES
    } else {
        LONG_NODES
    }
}

/// Sends what is known of the position whenever that has grown.
pub async fn position(
    game: &Game,
    long_nodes: u64,
    tables: &Tables,
    mut send: impl FnMut(Analysis),
) {
    tables.want_atlas(Situation::of(game));
    let richest = (game.setup().variant() == Variant::Avalanche)
        .then(|| avalanche::richest_turn(&game.position()));
    let mut sent: Option<Analysis> = None;
    let mut report = async |study: &Study, budget: &mut u64| {
        let values = study.values();
        let proven_turn = (sent.as_ref().map(|sent| sent.turn.clone())).filter(|turn| turn.proven);
        let turn = match proven_turn {
            Some(turn) => turn,
            // Where nothing is proven, Avalanche's richest turn is the better guess.
            None => match richest.clone().filter(|_| !values.proven) {
                Some(Line { pits, .. }) => Line {
                    pits,
                    proven: false,
                },
                None => best_turn(game, values, tables, budget).await,
            },
        };
        let analysis = Analysis {
            values,
            turn,
            richest: richest.clone(),
        };
        if sent.as_ref() != Some(&analysis) {
            send(sent.insert(analysis).clone());
        }
    };
    let mut study = Study::new(game, tables).await;
    report(&study, &mut 0).await;
    for mut budget in [QUICK_NODES, long_nodes] {
        study.prove_best(tables, &mut budget).await;
        report(&study, &mut 0).await;
        for index in study.most_promising_first() {
            report(&study, &mut budget).await;
            study.prove_move(index, tables, &mut budget).await;
        }
        study.look_closely(tables).await;
        report(&study, &mut budget).await;
    }
}

async fn best_turn(game: &Game, values: PitValues, tables: &Tables, budget: &mut u64) -> Line {
    let Some((pit, value)) = values.best() else {
        return Line::default();
    };
    let Ok(first) = game.sowing(pit) else {
        return Line::default();
    };
    lines::follow(
        game,
        first,
        value.exact.then_some(value.stones),
        1,
        tables,
        budget,
    )
    .await
}

/// Sends estimates for every move, then goes backwards from the end, so that each proof builds on
/// the last. A game with too many stones has a budget, after which its earlier moves get closer
/// estimates.
pub async fn game(game: &Game, tables: &Tables, send: impl Fn(Answer)) {
    let (plies, start) = (game.plies(), Situation::of(&game.prefix(0)));
    tables.want_atlas(start);
    let mut studies = Vec::new();
    for index in 0..plies.len() {
        let study = Study::new(&game.prefix(index), tables).await;
        send(Answer::Ply {
            index,
            values: study.values(),
            percent: 0,
        });
        studies.push(study);
        pause().await;
    }
    let is_endless = is_provable(start);
    let mut budget = if is_endless { u64::MAX } else { REVIEW_NODES };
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
        // Only the last move of an unfinished game has no later value to go by.
        study
            .prove_pit(plies[index].sowing.pit, tables, &mut budget)
            .await;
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
            percent: (100 - (100 * index).div_ceil(plies.len())) as u8,
        });
        later = Some(values);
        pause().await;
    }
}

/// The value of `ply` for its mover, given the values of the position that it leads to.
fn value_before(ply: &Ply, later: &PitValues) -> Option<Value> {
    let (_, value) = later.best()?;
    Some(Value {
        stones: for_mover(&ply.sowing, value.stones),
        ..value
    })
}
