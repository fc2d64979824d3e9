use std::rc::Rc;

use engine::{
    Situation,
    coach::hint::Outlook,
    games::oware::{Effort, Evaluation, Search},
    message::{Answer, Job},
    puzzle::Puzzle,
    service::Service,
};
use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use rules::{Game, Halt, Side, Step, Variant};

use crate::{
    plain::{after, can_force, pits, shipped},
    reviews::review,
};

/// With no training the search only counts stones.
fn evaluation(is_trained: bool) -> Rc<Evaluation> {
    Evaluation::new(if is_trained {
        include_bytes!("../../data/oware.bin")
    } else {
        &[]
    })
    .into()
}

fn oware_games() -> impl Iterator<Item = Game> {
    let lines = include_str!("../../../../tests/vectors/oware-games.txt").lines();
    lines.map(|line| Game::replay(Variant::Oware.setup(), line.split(' ').next().unwrap()).unwrap())
}

fn before_the_end(game: &Game, moves: usize) -> Game {
    game.prefix(game.plies().len() - moves)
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
            let mut search = Search::new(&game, evaluation(true), Effort::nodes(10_000));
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
    let choose = |game: &Game, is_trained, effort, slice| {
        let mut search = Search::new(game, evaluation(is_trained), effort);
        while !search.step(slice) {}
        (search.pit().unwrap(), search.lead())
    };
    for game in oware_games().take(10).map(|game| game.prefix(20)) {
        assert_eq!(
            choose(&game, true, Effort::nodes(20_000), 7),
            choose(&game, true, Effort::nodes(20_000), u64::MAX)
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

                ..Effort::nodes(u64::MAX)
            };
            game.play(choose(&game, side == Side::South, effort, u64::MAX).0)
                .unwrap();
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
