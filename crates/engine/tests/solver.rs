use std::collections::HashMap;

use engine::solver::{Config, MoveValues, Query, Solver};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rules::{CaptureRule, Next, Pit, Position};

const RULES: [CaptureRule; 2] = [CaptureRule::Standard, CaptureRule::Empty];

/// A solver with a complete endgame table, and a transposition table small enough to overflow.
fn solver(rule: CaptureRule, endgame_stones: u8) -> Solver {
    let config = Config {
        endgame_stones,
        table_bytes: 0,
    };
    let mut solver = Solver::new(rule, config);
    assert!(solver.grow_endgame(u64::MAX));
    assert_eq!(solver.endgame_stones(), endgame_stones);
    solver
}

/// Plain minimax over the `rules` crate. It remembers whole positions and prunes nothing.
struct Minimax(CaptureRule, HashMap<Position, i16>);

impl Minimax {
    fn value(&mut self, position: &Position) -> i16 {
        if let Some(&value) = self.1.get(position) {
            return value;
        }
        let best = self.move_values(position).into_iter().flatten().max();
        let value = best.unwrap_or(position.swept(self.0.rules()).lead());
        self.1.insert(*position, value);
        value
    }

    fn move_values(&mut self, position: &Position) -> [Option<i16>; 6] {
        std::array::from_fn(|pit| {
            let sowing = position.sow(Pit::ALL[pit], self.0).ok()?;
            let value = self.value(&sowing.next_position());
            Some(if sowing.next == Next::Pass {
                -value
            } else {
                value
            })
        })
    }
}

fn scattered(rng: &mut Xoshiro256PlusPlus, stones: u8) -> Position {
    let mut counts = [0; 14];
    for _ in 0..stones {
        counts[rng.random_range(0..6) + 7 * rng.random_range(0..2)] += 1;
    }
    (counts[6], counts[13]) = (rng.random_range(0..3), rng.random_range(0..3));
    rules::Shape::SIX.board(&counts).unwrap()
}

fn vectors(text: &str) -> impl Iterator<Item = (Position, &str)> {
    let fields = text.lines().map(|line| line.split_once(' ').unwrap());
    fields.map(|(position, expected)| (position.parse().unwrap(), expected))
}

#[test]
fn move_values_match_the_vectors() {
    let mut solver = solver(CaptureRule::Standard, 10);
    for (position, expected) in vectors(include_str!("../../../tests/vectors/move-values.txt")) {
        let expected: Vec<_> = expected.split(',').map(|v| v.parse().ok()).collect();
        assert_eq!(solver.move_values(&position)[..], expected, "{position}");
    }
}

#[test]
fn small_starts_have_their_known_values() {
    let start = |stones| Position::start(stones).unwrap();
    assert_eq!(solver(CaptureRule::Standard, 12).value(&start(3)), 2);
    let mut solver = solver(CaptureRule::Empty, 12);
    assert_eq!([1, 2, 3].map(|n| solver.value(&start(n))), [2, 10, 2]);
}

#[test]
fn four_stone_starts_have_their_known_values() {
    for (rule, expected) in [(CaptureRule::Standard, 8), (CaptureRule::Empty, 10)] {
        let mut solver = Solver::new(rule, Config::BROWSER);
        solver.grow_endgame(u64::MAX);
        let query = Query::position(&Position::STANDARD).near(expected);
        assert_eq!(query.finish(&mut solver), expected);
    }
}

/// Piles on either side of 32, the most that a key can hold. CMancala 12.2 gives the same values.
#[test]
fn large_piles_have_their_values() {
    let mut solver = solver(CaptureRule::Standard, 8);
    for (position, expected) in vectors(
        "0,0,0,0,1,1,0,0,0,0,0,0,32,0 -2\n\
         1,0,0,0,0,0,0,0,0,33,0,1,0,0 -31\n\
         0,32,0,0,0,1,0,0,0,0,0,1,0,0 2\n\
         0,0,1,0,0,16,0,0,0,0,1,0,16,0 2\n\
         0,0,0,1,0,0,0,0,0,0,0,1,31,0 -3\n\
         26,0,0,1,0,0,0,0,2,0,0,0,1,0 28\n\
         0,0,0,0,0,1,0,0,0,0,0,0,119,0 -118\n\
         1,0,0,0,0,0,0,0,0,0,0,100,1,0 100",
    ) {
        assert_eq!(solver.value(&position).to_string(), expected, "{position}");
    }
}

/// Past 14 stones an entry's four bits cannot hold every take, and lopsided boards show it.
#[test]
fn the_browsers_endgame_table_agrees_with_search() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let rule = CaptureRule::Standard;
    let mut table = solver(rule, Config::BROWSER.endgame_stones);
    let mut search = solver(rule, 8);
    let mut searched = 0;
    for round in 0..2_000 {
        let mut counts = scattered(&mut rng, 2 + round as u8 % 12).counts();
        counts[rng.random_range(0..6) + 7 * rng.random_range(0..2)] += 14 - round as u8 % 12;
        let position = rules::Shape::SIX.board(&counts).unwrap();
        let before = table.nodes();
        assert_eq!(
            table.value(&position),
            search.value(&position),
            "{position}"
        );
        searched += u32::from(table.nodes() > before);
    }
    assert!(
        (1..200).contains(&searched),
        "{searched} were not in the table"
    );
}

#[test]
fn values_match_minimax_with_any_endgame_table() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for rule in RULES {
        let mut minimax = Minimax(rule, HashMap::new());
        let mut solvers = [0, 1, 2, 5, 10].map(|stones| solver(rule, stones));
        for round in 0..330 {
            let position = scattered(&mut rng, round as u8 % 11);
            for solver in &mut solvers {
                let value = minimax.value(&position);
                assert!(solver.bounds(&position).contains(&value), "{position}");
                assert_eq!(solver.value(&position), value, "{position}");
                assert_eq!(solver.bounds(&position), value..=value, "{position}");
                let values = solver.move_values(&position);
                assert_eq!(values, minimax.move_values(&position), "{position}");
            }
        }
    }
}

#[test]
fn windows_and_guesses_give_true_bounds() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let rule = CaptureRule::Standard;
    let (mut exact, mut solver) = (solver(rule, 10), solver(rule, 4));
    for _ in 0..3_000 {
        let stones = rng.random_range(2..15);
        let position = scattered(&mut rng, stones);
        let pit = Pit::ALL[rng.random_range(0..6)];
        let ask = || {
            Query::sowing(&position, pit, rule)
                .unwrap_or(Query::position(&position.swept(rule.rules())))
        };
        let value = ask().finish(&mut exact);

        let low = rng.random_range(-12..12);
        let high = low + rng.random_range(1..6);
        let query = ask().within(low..=high).near(rng.random::<i8>().into());
        let answer = query.finish(&mut solver);
        let (a, b) = (value, value.clamp(low, high));
        assert!((a.min(b)..=a.max(b)).contains(&answer), "{position}");

        let goal = [low, i16::MIN, i16::MAX][rng.random_range(0..3)];
        let bound = ask().at_least(goal).finish(&mut solver);
        assert_eq!(bound >= goal, value >= goal, "{position}");
    }
}

#[test]
fn a_query_can_be_given_another_window_or_guess_midway() {
    let mut solver = solver(CaptureRule::Standard, 8);
    for (position, values) in vectors(include_str!("../../../tests/vectors/move-values.txt")) {
        let values = values.split(',').filter_map(|value| value.parse().ok());
        let expected: i16 = values.max().unwrap();
        let mut query = Query::position(&position).near(expected + 4);
        query.step(&mut solver, 1);
        query = query.near(expected - 4);
        query.step(&mut solver, 1);
        let bound = query.at_least(expected).finish(&mut solver);
        assert_eq!(bound, expected, "{position}");
    }
}

#[test]
fn slicing_changes_neither_the_answer_nor_the_nodes() {
    let position = "1,3,0,2,4,1,9,2,2,0,5,1,3,15".parse().unwrap();
    let runs = [1, 7, 1_000, u64::MAX].map(|budget| {
        let mut solver = solver(CaptureRule::Standard, 8);
        let mut query = MoveValues::new(&position, solver.rule());
        loop {
            let before = solver.nodes();
            let values = query.step(&mut solver, budget);
            assert!(solver.nodes() - before <= budget);
            if values.is_some() {
                break (values, solver.nodes());
            }
            assert_eq!(solver.nodes() - before, budget);
        }
    });
    assert_eq!(runs, [runs[0]; 4]);
}

#[test]
fn a_query_survives_whatever_the_solver_does_between_its_steps() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let config = Config {
        endgame_stones: 12,
        table_bytes: 0,
    };
    let mut solver = Solver::new(CaptureRule::Standard, config);
    for (position, expected) in vectors(include_str!("../../../tests/vectors/move-values.txt")) {
        let values = expected.split(',').filter_map(|value| value.parse().ok());
        let expected: i16 = values.max().unwrap();
        let mut query = Query::position(&position);
        while query.step(&mut solver, 200).is_none() {
            assert!(query.bounds().contains(&expected), "{position}");
            solver.grow_endgame(1_001);
            match rng.random_range(0..200) {
                0 => solver.forget(),
                1 => assert_eq!(solver.value(&position), expected),
                _ => {}
            }
        }
        assert_eq!(query.bounds(), expected..=expected, "{position}");
    }
}

#[test]
fn threads_keep_to_the_budget_and_find_the_same_values() {
    let config = Config {
        endgame_stones: 10,
        table_bytes: 0,
    };
    let mut solver = Solver::new(CaptureRule::Standard, config).with_threads(3.try_into().unwrap());
    for (position, expected) in
        vectors(include_str!("../../../tests/vectors/move-values.txt")).take(60)
    {
        let mut query = MoveValues::new(&position, solver.rule());
        let values = loop {
            let before = solver.nodes();
            let values = query.step(&mut solver, 5_001);
            assert!(solver.nodes() - before <= 5_001);
            if let Some(values) = values {
                break values;
            }
            solver.grow_endgame(1_001);
        };
        assert!(
            expected
                .split(',')
                .map(|value| value.parse().ok())
                .eq(values),
            "{position}"
        );
    }
}
