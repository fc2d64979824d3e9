use engine::{
    Level, Situation,
    games::avalanche::richest_turn,
    message::{Answer, Job},
    puzzle::Puzzle,
    service::Service,
};
use rules::{Game, Next, Position, Setup, Side, Variant, games::avalanche::scattered};

use crate::{only_move, plain::shipped, read_values};

fn most_stored(position: Position) -> u8 {
    let sowings = position
        .legal_pits()
        .map(|pit| position.sow(pit, Variant::Avalanche.rules()).unwrap());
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

#[test]
fn avalanches_values_are_the_known_ones() {
    let mut service = Service::new();
    for (situation, truth) in read_values(include_str!(
        "../../../../tests/vectors/avalanche-move-values.txt"
    )) {
        let answers = service.run(Job::Analyse(Situation {
            rules: Variant::Avalanche.rules(),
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
    for start in (0..20).map(scattered) {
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
