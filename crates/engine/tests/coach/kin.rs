//! The engine in Avalanche and Oware, held against plain searches over `rules`.

use engine::{
    Level, Situation,
    avalanche::richest_turn,
    hint::Outlook,
    message::{Answer, Job},
    oware::{Effort, Search},
    puzzle::{self, Puzzle},
    service::Service,
};
use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use rules::{CaptureRule, Game, Halt, Next, Pit, Position, Setup, Side, Step, Variant};

use crate::{only_move, read_values, reviews::review};

fn after(game: &Game, pit: Pit) -> Game {
    let mut game = game.clone();
    game.play(pit).unwrap();
    game
}

fn pits(game: &Game) -> Vec<Pit> {
    game.sowings().map(|sowing| sowing.pit).collect()
}

/// Whether `side` can force a final lead of `goal` within so many moves, by the rules alone.
fn can_force(game: &Game, side: Side, goal: i8, moves: u8) -> bool {
    let board = game.seen_by(side);
    let (lead, stones) = (board.lead(), board.in_play().cast_signed());
    if lead - stones >= goal || lead + stones < goal || moves == 0 {
        return lead - stones >= goal;
    }
    let mut answers = pits(game)
        .into_iter()
        .map(|pit| can_force(&after(game, pit), side, goal, moves - 1));
    if game.turn() == Some(side) {
        answers.any(|can| can)
    } else {
        answers.all(|can| can)
    }
}

fn most_stored(position: Position) -> u8 {
    let sowings = position
        .legal_pits()
        .map(|pit| position.sow(pit, CaptureRule::Avalanche).unwrap());
    sowings
        .map(|sowing| {
            if sowing.next == Next::Again {
                most_stored(sowing.after)
            } else {
                sowing.after.counts()[6]
            }
        })
        .max()
        .unwrap()
}

fn oware_games() -> impl Iterator<Item = Game> {
    let lines = include_str!("../../../../tests/vectors/oware-games.txt").lines();
    lines.map(|line| Game::replay(Variant::Oware.setup(), line.split(' ').next().unwrap()).unwrap())
}

fn before_the_end(game: &Game, moves: usize) -> Game {
    game.prefix(game.plies().len() - moves)
}

#[test]
fn avalanches_values_are_the_known_ones() {
    let mut service = Service::new();
    for (situation, truth) in read_values(include_str!(
        "../../../../tests/vectors/avalanche-move-values.txt"
    )) {
        let answers = service.run(Job::Analyse(Situation {
            capture: CaptureRule::Avalanche,
            ..situation
        }));
        for answer in &answers {
            let Answer::Analysis(found) = answer else {
                continue;
            };
            let exact = found
                .values
                .pits
                .map(|value| value.filter(|value| value.exact).map(|value| value.stones));
            assert!(
                exact
                    .iter()
                    .zip(truth)
                    .all(|(exact, truth)| exact.is_none() || *exact == truth)
            );
            assert!(
                exact == truth || *answer != answers[answers.len() - 2],
                "{situation:?}"
            );
        }
    }
}

#[test]
fn the_richest_turn_stores_as_much_as_any() {
    let stored = |start: Position| {
        let (turn, mut game) = (
            richest_turn(&start),
            Game::new(Setup {
                start,
                ..Variant::Avalanche.setup()
            }),
        );
        assert!(
            turn.proven
                && turn
                    .pits
                    .iter()
                    .all(|&pit| game.play(pit).unwrap().side == Side::South)
        );
        game.store(Side::South)
    };
    assert_eq!(stored(Position::STANDARD), 43);
    for start in (0..20).map(Position::scattered) {
        assert_eq!(stored(start), most_stored(start), "{start}");
    }
}

#[test]
fn hard_wins_avalanche_in_its_first_turn_and_no_other_game_has_perfect() {
    let (mut service, mut game) = (Service::new(), Game::new(Variant::Avalanche.setup()));
    let job = |game: &Game, level| Job::Move {
        situation: Situation::of(game),
        level,
        seed: 0,
    };
    while game.decided_for().is_none() {
        assert_eq!(
            game.play(only_move(&service.run(job(&game, Level::Hard))))
                .unwrap()
                .side,
            Side::South
        );
    }
    assert!(matches!(
        service.run(job(&Game::new(Variant::Oware.setup()), Level::Perfect))[..],
        [Answer::Refused(_)]
    ));
}

#[test]
fn what_is_called_exact_in_oware_holds_by_the_rules() {
    let (mut service, mut checked, mut estimated) = (Service::new(), 0, 0);
    for game in oware_games().take(60).map(|game| before_the_end(&game, 2)) {
        let answers = service.run(Job::Values(Situation::of(&game)).within(&game));
        let [.., Answer::Values(values), Answer::Done] = answers[..] else {
            panic!("{answers:?}")
        };
        let side = game.turn().unwrap();
        for pit in pits(&game) {
            let (value, next) = (values.of(pit).unwrap(), after(&game, pit));
            // Neither side can be shown to do better than the value says.
            if value.exact {
                assert!(
                    !can_force(&next, side, value.stones + 1, 6)
                        && !can_force(&next, side.other(), 1 - value.stones, 6)
                );
                checked += usize::from(can_force(&next, side, value.stones, 6) && !next.is_over());
            }
            estimated += usize::from(!value.exact);
        }
    }
    assert!(checked > 20 && estimated > 20, "{checked} {estimated}");
}

#[test]
fn owares_engine_knows_that_a_repetition_ends_the_game() {
    let repeats = |game: &Game| {
        game.steps(game.plies().last().unwrap())
            .contains(&Step::Halt(Halt::Repetition))
    };
    let (mut service, mut wins) = (Service::new(), 0);
    for whole in oware_games().filter(repeats) {
        let (game, last) = (
            before_the_end(&whole, 1),
            whole.plies().last().unwrap().sowing,
        );
        let answers = service.run(Job::Values(Situation::of(&game)).within(&game));
        let Answer::Values(values) = answers[0] else {
            panic!()
        };
        assert_eq!(
            values.of(last.pit).map(|value| (value.stones, value.exact)),
            Some((last.after.lead(), true))
        );
        if last.after.lead() > 0 {
            let mut search = Search::new(&game, Effort::nodes(10_000));
            search.step(u64::MAX);
            assert!(
                after(&game, search.pit().unwrap()).is_over() && search.lead() >= last.after.lead()
            );
            wins += 1;
        }
    }
    assert!(wins > 0);
}

#[test]
fn owares_search_chooses_alike_however_it_is_sliced_and_its_training_shows() {
    let choose = |game: &Game, effort, slice| {
        let mut search = Search::new(game, effort);
        while !search.step(slice) {}
        (search.pit().unwrap(), search.lead())
    };
    for game in oware_games().take(10).map(|game| game.prefix(20)) {
        assert_eq!(
            choose(&game, Effort::nodes(20_000), 7),
            choose(&game, Effort::nodes(20_000), u64::MAX)
        );
    }
    let (mut random, mut won) = (SmallRng::seed_from_u64(1), 0);
    for _ in 0..40 {
        let mut game = Game::new(Variant::Oware.setup());
        (0..4).for_each(|_| {
            game = after(&game, pits(&game).into_iter().choose(&mut random).unwrap())
        });
        while let Some(side) = game.turn() {
            let effort = Effort {
                depth: 4,
                is_trained: side == Side::South,
                ..Effort::nodes(u64::MAX)
            };
            game.play(choose(&game, effort, u64::MAX).0).unwrap();
        }
        won += usize::from(game.decided_for() == Some(Side::South));
    }
    assert!(won >= 32, "{won}");
}

#[test]
fn an_oware_review_estimates_the_opening_and_its_hint_claims_nothing() {
    let game = oware_games().next().unwrap();
    let review = review(&game);
    assert!(!review.verdict(0).unwrap().exact && review.verdict(game.plies().len() - 1).is_some());
    assert!(review.likely_turning_point().is_some());
    let [Answer::Hint(hint)] = Service::new().run(Job::Hint(Situation::of(&game.prefix(0))))[..]
    else {
        panic!()
    };
    assert_eq!(hint.outlook, Outlook::Unproven);
}

fn shipped(file: &str, variant: Variant) -> Vec<Puzzle> {
    let puzzles = puzzle::parse(file);
    assert!(puzzles.len() >= 60 && puzzles.len() == file.lines().count());
    for Puzzle { solution, .. } in &puzzles {
        assert_eq!(
            (solution.setup().variant(), solution.decided_for().unwrap()),
            (variant, Side::South)
        );
    }
    puzzles
}

#[test]
fn each_avalanche_puzzle_has_one_winning_chain() {
    for Puzzle { solution, id, .. } in shipped(
        include_str!("../../data/puzzles-avalanche.txt"),
        Variant::Avalanche,
    ) {
        for (index, ply) in solution.plies().iter().enumerate() {
            for sowing in solution.prefix(index).sowings() {
                let most = if sowing.next == Next::Again {
                    most_stored(sowing.after)
                } else {
                    sowing.after.counts()[6]
                };
                assert_eq!(most > 24, sowing == ply.sowing, "{id}");
            }
        }
    }
}

#[test]
fn each_oware_puzzle_has_one_move_that_wins_in_time() {
    for Puzzle {
        solution,
        grade,
        id,
        ..
    } in shipped(include_str!("../../data/puzzles-oware.txt"), Variant::Oware)
    {
        assert_eq!(solution.plies().len(), usize::from(2 * grade - 1));
        for made in (0..2 * grade - 1).step_by(2) {
            let (game, right) = (
                solution.prefix(made.into()),
                solution.plies()[usize::from(made)].sowing.pit,
            );
            for pit in pits(&game) {
                assert_eq!(
                    can_force(&after(&game, pit), Side::South, 1, 2 * grade - 2 - made),
                    pit == right,
                    "{id}"
                );
            }
        }
    }
}
