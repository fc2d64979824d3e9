use std::{
    collections::{HashMap, HashSet},
    convert::Infallible,
};

use engine::{
    perfect::{
        self, Choice, EXACT_STONES,
        book::{self, Book, Entry},
    },
    solver::{Config, Query, SLICE, Solver},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use rules::{CaptureRule, Game, Next, Pit, Position, Setup, Side};

const RULES: [CaptureRule; 2] = [CaptureRule::Standard, CaptureRule::Empty];

fn solver(rule: CaptureRule, endgame_stones: u8) -> Solver {
    let config = Config {
        endgame_stones,
        ..Config::BROWSER
    };
    let mut solver = Solver::new(rule, config);
    solver.grow_endgame(u64::MAX);
    solver
}

fn choose(solver: &mut Solver, position: &Position, seed: u64) -> Pit {
    let mut choice = Choice::new(position, solver.rule(), seed).unwrap();
    loop {
        if let Some(pit) = choice.step(solver, SLICE) {
            return pit;
        }
    }
}

fn move_values() -> impl Iterator<Item = (Position, Vec<Option<i16>>)> {
    let lines = include_str!("../../../tests/vectors/move-values.txt").lines();
    lines.map(|line| {
        let (position, values) = line.split_once(' ').unwrap();
        let values = values.split(',').map(|value| value.parse().ok());
        (position.parse().unwrap(), values.collect())
    })
}

fn entries(rule: CaptureRule) -> Vec<Entry> {
    let lines = book::shipped(4, rule).unwrap().lines();
    lines.map(|line| line.parse().unwrap()).collect()
}

#[test]
fn it_gives_away_no_stone_and_varies_among_equal_moves() {
    let mut solver = solver(CaptureRule::Standard, 12);
    let mut varied = 0;
    for (position, values) in move_values() {
        assert!(position.in_play() <= EXACT_STONES);
        let pits: HashSet<_> = (0..4)
            .map(|seed| choose(&mut solver, &position, seed))
            .collect();
        for pit in &pits {
            assert_eq!(
                Some(&values[pit.index()]),
                values.iter().max(),
                "{position}"
            );
        }
        varied += u32::from(pits.len() > 1);
    }
    assert!(varied >= 10, "only {varied} positions had several answers");
}

#[test]
fn it_keeps_the_result_with_more_stones_in_play() {
    let mut solver = solver(CaptureRule::Standard, 13);
    let lines = include_str!("../../../tests/vectors/bench.txt").lines();
    let cases = lines.map(|line| line.split_once(' ').unwrap());
    let cases = cases.map(|(position, value)| (position.parse().unwrap(), value.parse().unwrap()));
    let close = cases.filter(|&(position, value): &(Position, i16)| {
        position.in_play() > EXACT_STONES && (0..=4).contains(&value)
    });
    let mut tried = 0;
    for (position, value) in close {
        let pit = choose(&mut solver, &position, 0);
        let after = Query::sowing(&position, pit, solver.rule()).unwrap();
        let result = after.within(-1..=1).finish(&mut solver).signum();
        assert_eq!(result, value.signum(), "{position}");
        tried += 1;
    }
    assert!(tried >= 3);
}

#[test]
fn with_three_stones_it_never_gives_away_a_result_from_either_seat() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for capture in RULES {
        let mut solver = solver(capture, 13);
        let setup = Setup {
            start: Position::start(3).unwrap(),
            rules: capture.rules(),
            ..Setup::STANDARD
        };
        for (seed, seat) in (0..4).zip([Side::South, Side::North].into_iter().cycle()) {
            let mut game = Game::new(setup);
            let mut offered = -1;
            while let Some(side) = game.turn() {
                let position = game.position();
                let pit = if side == seat {
                    let result = Query::position(&position).within(-1..=1);
                    let result = result.finish(&mut solver).signum();
                    assert!(result >= offered, "{position}");
                    offered = result;
                    choose(&mut solver, &position, seed)
                } else {
                    position.legal_pits().choose(&mut rng).unwrap()
                };
                game.play(pit).unwrap();
            }
            let result = game.seen_by(seat).lead().signum();
            assert!(result >= offered && (result == 1 || seat == Side::North));
        }
    }
}

/// The chance that random sowings to the end of the mover's turn keep a win.
fn chance_to_keep_the_win(solver: &mut Solver, position: &Position) -> f64 {
    let values = solver.move_values(position);
    let chances = position.legal_pits().map(|pit| {
        let sowing = position.sow(pit, solver.rule()).unwrap();
        match sowing.next {
            _ if values[pit.index()] < Some(1) => 0.0,
            Next::Again => chance_to_keep_the_win(solver, &sowing.after),
            Next::Pass | Next::Over => 1.0,
        }
    });
    chances.sum::<f64>() / position.legal_pits().count() as f64
}

#[test]
fn when_lost_it_picks_the_best_move_that_is_hardest_to_answer() {
    let mut solver = solver(CaptureRule::Standard, 12);
    let mut mattered = 0;
    for (position, values) in move_values().filter(|(position, _)| position.in_play() <= 20) {
        // Set the stores so that the mover loses by two or three.
        let best = values.iter().flatten().max().unwrap();
        let mut counts = position.counts();
        counts[if *best > -2 { 13 } else { 6 }] += (best + 2).unsigned_abs() as u8;
        let position = rules::Shape::SIX.board(&counts).unwrap();

        let pits = position
            .legal_pits()
            .filter(|pit| values[pit.index()] == Some(*best));
        let sowings: Vec<_> = pits
            .map(|pit| position.sow(pit, solver.rule()).unwrap())
            .collect();
        if sowings.iter().any(|sowing| sowing.next != Next::Pass) {
            continue;
        }
        let chosen = choose(&mut solver, &position, 0);
        let chances: HashMap<_, _> = sowings
            .iter()
            .map(|sowing| {
                (
                    sowing.pit,
                    chance_to_keep_the_win(&mut solver, &sowing.next_position()),
                )
            })
            .collect();
        assert!(
            chances
                .values()
                .all(|&chance| chance > chances[&chosen] - 1e-6),
            "{position}"
        );
        mattered += u32::from(
            chances
                .values()
                .any(|&chance| chance > chances[&chosen] + 1e-6),
        );
    }
    assert!(mattered >= 3, "the choice mattered only {mattered} times");
}

#[test]
fn slicing_changes_neither_the_move_nor_the_nodes() {
    for (position, _) in move_values().take(12) {
        let runs = [97, 5_000, u64::MAX].map(|budget| {
            let mut solver = solver(CaptureRule::Standard, 6);
            let mut choice = Choice::new(&position, solver.rule(), 5).unwrap();
            loop {
                let before = solver.nodes();
                let pit = choice.step(&mut solver, budget);
                assert!(solver.nodes() - before <= budget);
                if pit.is_some() {
                    break (pit, solver.nodes());
                }
                assert_eq!(solver.nodes() - before, budget);
            }
        });
        assert_eq!(runs, [runs[0]; 3], "{position}");
    }
}

#[test]
fn a_finished_game_has_no_move_and_a_decided_one_needs_no_long_proof() {
    let over = "0,0,0,0,0,0,20,1,0,0,0,0,0,27".parse().unwrap();
    assert!(Choice::new(&over, CaptureRule::Standard, 0).is_none());

    let decided: Position = "5,5,5,5,5,4,61,5,5,5,5,5,5,0".parse().unwrap();
    let mut solver = solver(CaptureRule::Standard, 0);
    choose(&mut solver, &decided, 0);
    assert!(solver.nodes() < 1_000_000);
}

#[test]
fn it_covers_three_and_four_stones_under_both_rules() {
    for (capture, stones) in RULES
        .into_iter()
        .flat_map(|rule| (1..=6).map(move |n| (rule, n)))
    {
        let setup = Setup {
            start: Position::start(stones).unwrap(),
            rules: capture.rules(),
            opener: Side::North,
        };
        assert_eq!(perfect::covers(&setup), [3, 4].contains(&stones));
        assert_eq!(
            perfect::covers(&setup),
            book::shipped(stones, capture).is_some()
        );
    }
    let start = engine::games::kalah::fair::starts().next().unwrap();
    assert!(!perfect::covers(&Setup {
        start,
        ..Setup::STANDARD
    }));
}

#[test]
fn the_books_agree_with_the_known_values() {
    let value = |position, rule| Book::shipped(rule).get(&position).map(|entry| entry.value);
    assert_eq!(value(Position::STANDARD, CaptureRule::Standard), Some(8));
    assert_eq!(value(Position::STANDARD, CaptureRule::Empty), Some(10));

    let first_turns = [("1", -14), ("2", -10), ("31", -6), ("32", 0), ("34", 2)];
    let more = [("35", 4), ("36", 8), ("4", -2), ("5", -8), ("6", 4)];
    let mut found = 0;
    for (moves, expected) in first_turns.into_iter().chain(more) {
        let position = Game::replay(Setup::STANDARD, moves).unwrap().position();
        if let Some(value) = value(position, CaptureRule::Standard) {
            assert_eq!(value, -expected, "{moves}");
            found += 1;
        }
    }
    assert!(found >= 8);
}

/// `kalah book --verify` proves every entry and every exit. This walks the same lines, checks that
/// values never fall along them, and proves a sample of the exits.
#[test]
fn the_books_are_consistent_and_their_exits_are_cheap() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for rule in RULES {
        let shipped = Book::shipped(rule);
        let (mut reached, mut exits) = (HashSet::new(), Vec::new());
        let Ok(()) = book::walk::<Infallible>(Position::STANDARD, rule, |position| {
            let entry = shipped.get(position);
            match entry {
                Some(_) => assert!(reached.insert(*position)),
                None => exits.push(*position),
            }
            Ok(entry.map(|entry| entry.pit))
        });
        assert_eq!(reached.len(), entries(rule).len());

        for entry in entries(rule) {
            let mut choice = Choice::new(&entry.position, rule, 0).unwrap();
            assert_eq!(choice.step(&mut solver(rule, 0), 0), Some(entry.pit));
            for sowing in Pit::ALL
                .iter()
                .flat_map(|&pit| entry.position.sow(pit, rule))
            {
                if let Some(next) = shipped.get(&sowing.next_position()) {
                    let value = next.value * if sowing.next == Next::Pass { -1 } else { 1 };
                    assert!(value <= entry.value, "{entry}");
                    assert!(value == entry.value || sowing.pit != entry.pit, "{entry}");
                }
            }
        }

        let mut solver = solver(rule, Config::BROWSER.endgame_stones);
        for position in exits.into_iter().sample(&mut rng, 8) {
            let nodes = book::proof_nodes(&mut solver, &position, book::PROOF_BUDGET);
            assert!(nodes.is_some(), "{position}: generate the book again");
        }
    }
}
