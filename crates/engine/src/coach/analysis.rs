//! The values of one position, and of every position in a game.

use rules::{Game, Ply};

use super::{findings::Analysis, follow::follow, survey::Survey};
use crate::{
    Situation, games,
    search::{slices::pause, tables::Tables},
    values::{Line, PitValues, Value},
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

/// Whether the position is likely to be proven within a minute.
fn is_provable(Situation { position, rules }: Situation) -> bool {
    position.in_play() <= games::strategy(rules.variant()).provable_stones(rules)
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
    let strategy = games::strategy(game.setup().variant());
    strategy.prepare(Situation::of(game), tables);
    let richest = strategy.richest_turn(&game.position());
    let mut sent: Option<Analysis> = None;
    let mut report = async |survey: &Survey, budget: &mut u64| {
        let values = survey.values();
        let proven_turn = (sent.as_ref().map(|sent| sent.turn.clone())).filter(|turn| turn.proven);
        let turn = match proven_turn {
            Some(turn) => turn,
            // Where nothing is proven, the richest turn is the better guess.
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
    let mut survey = Survey::new(game, tables).await;
    report(&survey, &mut 0).await;
    for mut budget in [QUICK_NODES, long_nodes] {
        survey.prove_best(tables, &mut budget).await;
        report(&survey, &mut 0).await;
        for index in survey.most_promising_first() {
            report(&survey, &mut budget).await;
            survey.prove_move(index, tables, &mut budget).await;
        }
        survey.look_closely(tables).await;
        report(&survey, &mut budget).await;
    }
}

async fn best_turn(game: &Game, values: PitValues, tables: &Tables, budget: &mut u64) -> Line {
    let Some((pit, value)) = values.best() else {
        return Line::default();
    };
    let Ok(first) = game.sowing(pit) else {
        return Line::default();
    };
    follow(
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
/// estimates. `send` gets the index of a move, the values before it, and the percentage done.
pub async fn game(game: &Game, tables: &Tables, send: impl Fn(usize, PitValues, u8)) {
    let (plies, start) = (game.plies(), Situation::of(&game.prefix(0)));
    games::strategy(start.rules.variant()).prepare(start, tables);
    let mut surveys = Vec::new();
    for index in 0..plies.len() {
        let survey = Survey::new(&game.prefix(index), tables).await;
        send(index, survey.values(), 0);
        surveys.push(survey);
        pause().await;
    }
    let is_endless = is_provable(start);
    let mut budget = if is_endless { u64::MAX } else { REVIEW_NODES };
    let mut later: Option<PitValues> = None;
    for (index, survey) in surveys.iter_mut().enumerate().rev() {
        let played = later.and_then(|later| value_before(&plies[index], &later));
        let learn = |survey: &mut Survey| {
            if let Some(value) = played {
                survey.learn(plies[index].sowing.pit, value);
            }
        };
        learn(survey);
        survey.prove_best(tables, &mut budget).await;
        // Only the last move of an unfinished game has no later value to go by.
        survey
            .prove_pit(plies[index].sowing.pit, tables, &mut budget)
            .await;
        let allowed = budget.min(SIDELINE_NODES);
        let mut left = allowed;
        survey.prove_all(tables, &mut left).await;
        budget -= allowed - left;
        if !survey.is_proven() {
            survey.look_closely(tables).await;
            learn(survey);
        }
        let values = survey.values();
        send(
            index,
            values,
            (100 - (100 * index).div_ceil(plies.len())) as u8,
        );
        later = Some(values);
        pause().await;
    }
}

/// The value of `ply` for its mover, given the values of the position that it leads to.
fn value_before(ply: &Ply, later: &PitValues) -> Option<Value> {
    let (_, value) = later.best()?;
    Some(Value {
        stones: ply.sowing.for_mover(value.stones),
        ..value
    })
}
