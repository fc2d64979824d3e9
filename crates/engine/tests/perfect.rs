use std::{
    collections::{HashMap, HashSet},
    convert::Infallible,
};

use engine::{
    Level, Situation,
    games::kalah::fair,
    message::{Answer, Job},
    perfect::{
        self, Choice, EXACT_STONES, SLACK,
        book::{self, Book, Entry},
    },
    service::Service,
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
fn it_covers_three_and_four_stones_under_both_rules_and_the_fair_starts() {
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
    for start in fair::starts() {
        let covers = |rule: CaptureRule| {
            perfect::covers(&Setup {
                start,
                rules: rule.rules(),
                opener: Side::North,
            })
        };
        assert_eq!(RULES.map(covers), [true, false]);
    }
}

#[test]
fn early_in_a_lost_game_it_varies_its_defence_at_a_small_cost() {
    let mut solver = solver(CaptureRule::Standard, 14);
    let after_best_turn = Game::replay(Setup::STANDARD, "36").unwrap().position();
    let defences: HashSet<_> = (0..20)
        .map(|seed| choose(&mut solver, &after_best_turn, seed).number())
        .collect();
    // The pits are worth -18, -8, -12, -10, -10 and -18.
    assert_eq!(defences, HashSet::from([2, 4, 5]));

    let lines = include_str!("../../../tests/vectors/bench.txt").lines();
    let cases = lines.map(|line| line.split_once(' ').unwrap());
    let cases = cases.map(|(position, value)| {
        (
            position.parse::<Position>().unwrap(),
            value.parse::<i16>().unwrap(),
        )
    });
    let mut varied = 0;
    for (position, value) in
        cases.filter(|(position, value)| position.in_play() == EXACT_STONES + 1 && *value < 0)
    {
        let pits: HashSet<_> = (0..6)
            .map(|seed| choose(&mut solver, &position, seed))
            .collect();
        for &pit in &pits {
            let after = Query::sowing(&position, pit, solver.rule()).unwrap();
            assert!(after.finish(&mut solver) >= value - SLACK, "{position}");
        }
        varied += u32::from(pits.len() > 1);
    }
    assert!(varied > 0);
}

#[test]
fn a_defence_is_not_chosen_for_being_the_first_that_a_short_proof_found() {
    let after = |moves| Game::replay(Setup::STANDARD, moves).unwrap().position();
    for endgame_stones in [12, 16] {
        let mut solver = solver(CaptureRule::Standard, endgame_stones);
        for seed in 0..4 {
            solver.forget();
            choose(&mut solver, &after("365265"), seed);
            // Pit 4 is worth -14, and the best is worth -6.
            assert_ne!(choose(&mut solver, &after("3652651"), seed).number(), 4);
        }
    }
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
    let usual = RULES.map(|rule| {
        (
            book::shipped(4, rule).unwrap(),
            vec![Position::STANDARD],
            rule,
            book::PROOF_BUDGET,
        )
    });
    let fair = (
        book::shipped_fair(),
        fair::starts().collect(),
        CaptureRule::Standard,
        book::FAIR_PROOF_BUDGET,
    );
    for (text, starts, rule, budget) in usual.into_iter().chain([fair]) {
        let shipped = Book::read(text.as_bytes()).unwrap();
        let (mut reached, mut exits) = (HashSet::new(), Vec::new());
        let mut visit = |position: &Position| {
            let entry = shipped.get(position);
            match entry {
                Some(_) => assert!(reached.insert(*position)),
                None => exits.push(*position),
            }
            entry
        };
        let Ok(()) = book::walk::<Infallible>(&starts, rule, |positions| {
            Ok(positions.iter().map(&mut visit).collect())
        });
        assert_eq!(reached.len(), text.lines().count());

        let mut solver = solver(rule, Config::BROWSER.endgame_stones);
        for (seed, entry) in (0..).zip(text.lines().map(|line| line.parse::<Entry>().unwrap())) {
            let mut choice = Choice::with_book(&entry.position, &shipped, seed).unwrap();
            assert!(entry.allows(choice.step(&mut solver, 0).unwrap()));
            for sowing in Pit::ALL
                .iter()
                .flat_map(|&pit| entry.position.sow(pit, rule))
            {
                let Some(next) = shipped.get(&sowing.next_position()) else {
                    continue;
                };
                let value = sowing.for_mover(next.value);
                if entry.is_exact && next.is_exact {
                    assert!(value <= entry.value, "{entry}");
                    assert!(value == entry.value || sowing.pit != entry.pit, "{entry}");
                    assert!(
                        value >= entry.value - SLACK || !entry.allows(sowing.pit),
                        "{entry}"
                    );
                } else {
                    assert!(value.signum() <= entry.value.signum(), "{entry}");
                    assert!(
                        value.signum() == entry.value.signum() || sowing.pit != entry.pit,
                        "{entry}"
                    );
                }
            }
        }

        for position in exits.into_iter().sample(&mut rng, 8) {
            let nodes = book::proof_nodes(&mut solver, &position, budget);
            assert!(nodes.is_some(), "{position}: generate the book again");
        }
    }
}

#[test]
fn the_fair_book_has_each_start_as_a_draw_and_no_lost_position() {
    let book = Book::read(book::shipped_fair().as_bytes()).unwrap();
    for start in fair::starts() {
        assert_eq!(
            book.get(&start).map(|entry| (entry.value, entry.is_exact)),
            Some((0, true))
        );
    }
    assert!(
        book::shipped_fair()
            .lines()
            .all(|line| line.parse::<Entry>().unwrap().value >= 0)
    );
}

/// The opponent is Perfect too, but for one random sowing, so that games stay close.
#[test]
fn it_never_loses_a_fair_start_from_either_seat() {
    let (mut service, mut rng) = (Service::new(), Xoshiro256PlusPlus::seed_from_u64(3));
    let mut results = HashSet::new();
    for (seed, start) in (0..).zip(fair::starts().step_by(8)) {
        let opener = Side::BOTH[seed as usize % 2];
        let mut game = Game::new(Setup {
            start,
            opener,
            ..Setup::STANDARD
        });
        let mut slip = Some(10 + 20 * (seed as usize / 2));
        while let Some(side) = game.turn() {
            let job = Job::Move {
                situation: Situation::of(&game),
                level: Level::Perfect,
                seed,
            };
            let slips = slip
                .take_if(|ply| side == Side::South && game.plies().len() >= *ply)
                .is_some();
            let pit = match service.run(job.within(&game)).pop() {
                _ if slips => game.position().legal_pits().choose(&mut rng).unwrap(),
                Some(Answer::Move(pit)) => pit,
                other => panic!("{other:?}"),
            };
            game.play(pit).unwrap();
        }
        results.insert(game.seen_by(Side::North).lead().signum());
    }
    assert!(results.contains(&1) && !results.contains(&-1));
}
