use std::collections::HashMap;

use engine::{
    Level, Situation,
    coach::hint::Outlook,
    message::{Answer, Job},
    puzzle::Puzzle,
    service::Service,
};
use rules::{Game, Position, Ruleset, Side, Variant};

use crate::{
    only_move,
    plain::{after, can_force, pits, shipped},
};

const RULES: Ruleset = Variant::Toguz.rules();

fn games() -> impl Iterator<Item = Game> {
    let lines = include_str!("../../../../tests/vectors/toguz-games.txt").lines();
    lines.map(|line| Game::replay(RULES.setup(), line.split(' ').next().unwrap()).unwrap())
}

/// Plain minimax over `rules`. It ends, since a tuzdyk lets no stone go round for ever.
fn value(position: Position, known: &mut HashMap<Position, i16>) -> i16 {
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let sowings = (position.shape().pits()).filter_map(|pit| position.sow(pit, RULES).ok());
    let best = sowings
        .map(|sowing| sowing.for_mover(value(sowing.next_position(), known)))
        .max();
    *known
        .entry(position)
        .or_insert(best.unwrap_or(position.lead()))
}

#[test]
fn what_is_proven_of_a_toguz_ending_agrees_with_minimax() {
    let (mut service, mut known, mut proven) = (Service::new(), HashMap::new(), 0);
    for game in games() {
        let is_small = |board: &Position| {
            board.in_play() <= 7 && board.shape().holes().any(|pit| board.is_closed(pit))
        };
        let Some(position) = game.plies().iter().map(|ply| ply.before).find(is_small) else {
            continue;
        };
        let situation = Situation {
            position,
            rules: RULES,
        };
        let [.., Answer::Values(values), Answer::Done] = service.run(Job::Values(situation))[..]
        else {
            panic!("{position}")
        };
        for sowing in situation.game().sowings() {
            let found = values.of(sowing.pit).unwrap();
            let expected = sowing.for_mover(value(sowing.next_position(), &mut known));
            assert!(!found.exact || found.stones == expected, "{position}");
            proven += usize::from(found.exact);
        }
    }
    assert!(proven >= 20, "{proven}");
}

#[test]
fn a_toguz_hint_claims_nothing_in_the_opening() {
    let start = Situation::of(&Game::new(RULES.setup()));
    let [Answer::Hint(hint)] = Service::new().run(Job::Hint(start))[..] else {
        panic!()
    };
    assert_eq!(hint.outlook, Outlook::Unproven);
}

#[test]
fn each_toguz_puzzle_has_one_move_that_wins_in_time_and_master_finds_the_short_ones() {
    let puzzles = shipped(include_str!("../../data/puzzles-toguz.txt"), Variant::Toguz);
    for Puzzle {
        solution,
        grade,
        id,
        ..
    } in puzzles
    {
        assert_eq!(solution.plies().len(), usize::from(2 * grade - 1));
        for (made, ply) in (0..).zip(solution.plies()).step_by(2) {
            let game = solution.prefix(made.into());
            let wins =
                |pit: &_| can_force(&after(&game, *pit), Side::South, 1, 2 * grade - 2 - made);
            assert!(
                pits(&game).into_iter().filter(wins).eq([ply.sowing.pit]),
                "{id}"
            );
        }
        if grade <= 2 {
            let job = Job::Move {
                situation: Situation::of(&solution.prefix(0)),
                level: Level::Master,
                seed: id,
            };
            assert_eq!(
                only_move(&Service::new().run(job)),
                solution.plies()[0].sowing.pit,
                "{id}"
            );
        }
    }
}
