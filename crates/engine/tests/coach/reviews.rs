use std::cmp::Ordering;

use engine::{
    Level,
    coach::review::Review,
    message::{Answer, Job},
    service::Service,
    solver::{Config, Solver},
    values::{PitValues, Value},
};
use rules::{CaptureRule, Game, Position, Setup, Side};

use crate::{ORDER_MATTERS, known_values, pit, self_play, standard};

pub fn review(game: &Game) -> Review {
    let mut review = Review::new(game.clone());
    for answer in Service::new().run(Job::review(game)) {
        if let Answer::Ply { index, values, .. } = answer {
            review.record(index, values);
        }
    }
    review
}

/// Whatever `values` call exact or proven must agree with `truth`.
fn assert_honest(values: PitValues, truth: &[Option<i16>]) {
    let best = *truth.iter().max().unwrap();
    for pit in rules::Pit::ALL {
        let (value, truth) = (values.of(pit), truth.get(pit.index()).copied().flatten());
        assert_eq!(value.is_some(), truth.is_some());
        if let Some(Value {
            stones,
            exact: true,
        }) = value
        {
            assert_eq!(Some(stones), truth);
        }
        if values.proven {
            assert_eq!(values.is_best(pit), truth == best);
            assert_eq!(Some(values.best().unwrap().1.stones), best);
        }
    }
}

#[test]
fn values_start_as_estimates_and_end_as_the_known_ones() {
    let mut service = Service::new();
    let mut estimated = 0;
    for (situation, truth) in
        known_values().filter(|(situation, _)| situation.position.in_play() <= 24)
    {
        let mut answers = service.run(Job::Values(situation));
        assert_eq!(answers.pop(), Some(Answer::Done));
        let all: Vec<_> = answers
            .into_iter()
            .map(|answer| match answer {
                Answer::Values(values) => values,
                other => panic!("{other:?}"),
            })
            .collect();
        all.iter().for_each(|&values| assert_honest(values, &truth));
        estimated += usize::from(!all[0].proven);
        let exact = truth.map(|stones| {
            Some(Value {
                stones: stones?,
                exact: true,
            })
        });
        assert_eq!(
            all.last(),
            Some(&PitValues {
                pits: exact,
                proven: true
            })
        );
    }
    assert!(estimated > 50);
}

#[test]
fn a_review_fills_the_graph_first_and_then_proves_it_backwards() {
    let setup = Setup {
        start: Position::start(3).unwrap(),
        rules: CaptureRule::Empty.rules(),
        opener: Side::North,
    };
    let game = self_play(setup, Level::Easy, 1);
    let plies = game.plies().len();
    let mut answers = Service::new().run(Job::review(&game));
    assert_eq!(answers.pop(), Some(Answer::Done));

    let mut solver = Solver::new(
        CaptureRule::Empty,
        Config {
            endgame_stones: 14,
            ..Config::BROWSER
        },
    );
    solver.grow_endgame(u64::MAX);
    let (mut review, mut order, mut progress) = (Review::new(game.clone()), Vec::new(), Vec::new());
    for answer in answers {
        let Answer::Ply {
            index,
            values,
            percent,
        } = answer
        else {
            panic!("{answer:?}")
        };
        assert_honest(values, &solver.move_values(&game.plies()[index].before));
        review.record(index, values);
        order.push(index);
        progress.push(percent);
    }
    assert!(order.into_iter().eq((0..plies).chain((0..plies).rev())));
    assert!(progress.is_sorted() && progress.ends_with(&[100]));

    // The start is worth 2 to the opener, and each cost moves that towards the final score.
    let mut stones = 2;
    for (index, ply) in game.plies().iter().enumerate() {
        assert_eq!(
            review.standing(index, Side::North),
            Some(Value {
                stones,
                exact: true
            })
        );
        let cost = review.verdict(index).unwrap().cost().cast_signed();
        stones += if ply.side == Side::North { -cost } else { cost };
    }
    assert_eq!(stones, game.seen_by(Side::North).lead());
    assert_eq!(
        review.standing(plies, Side::South),
        Some(Value {
            stones: -stones,
            exact: true
        })
    );
    assert_eq!(review.standing(plies + 1, Side::South), None);

    let mistakes = review.worst_mistakes(Side::South, 3);
    let gravity = |&index: &usize| {
        let verdict = review.verdict(index).unwrap();
        (verdict.changed_result().is_some(), verdict.cost())
    };
    let mut all: Vec<_> = (0..plies)
        .filter(|&index| game.plies()[index].side == Side::South)
        .collect();
    all.sort_by_key(|index| std::cmp::Reverse(gravity(index)));
    assert_eq!(mistakes, all[..3]);
}

#[test]
fn a_review_names_the_move_that_lost_the_game() {
    let setup = Setup {
        start: standard(ORDER_MATTERS).position,
        ..Setup::STANDARD
    };
    let review = review(&Game::replay(setup, "4").unwrap());
    let verdict = review.verdict(0).unwrap();
    assert_eq!(
        (verdict.cost(), verdict.better, verdict.exact),
        (6, Some(pit(6)), true)
    );
    assert_eq!(
        verdict.changed_result(),
        Some((Ordering::Greater, Ordering::Less))
    );
    assert_eq!(review.turning_point(), Some(0));
    assert_eq!(review.worst_mistakes(Side::South, 5), [0]);
    assert_eq!(review.worst_mistakes(Side::North, 5), [0; 0]);
}

#[test]
fn flawless_play_has_no_turning_point() {
    let setup = Setup {
        start: standard(ORDER_MATTERS).position,
        ..Setup::STANDARD
    };
    assert_eq!(
        review(&self_play(setup, Level::Hard, 0)).turning_point(),
        None
    );
    assert_eq!(review(&Game::new(setup)).standing(0, Side::South), None);
}

fn review_of_one_move() -> Review {
    let setup = Setup {
        start: standard(ORDER_MATTERS).position,
        ..Setup::STANDARD
    };
    review(&Game::replay(setup, "6").unwrap())
}

#[test]
fn an_estimate_never_replaces_a_proof() {
    let mut review = review_of_one_move();
    let proven = review.values(0).unwrap();
    review.record(
        0,
        PitValues {
            proven: false,
            ..proven
        },
    );
    assert_eq!(review.values(0), Some(proven));
}

#[test]
fn the_move_not_made_has_values_but_no_verdict() {
    let mut review = review_of_one_move();
    let values = review.values(0).unwrap();
    review.record(1, values);
    review.record(2, values);
    assert_eq!((review.values(1), review.values(2)), (Some(values), None));
    assert_eq!(review.verdict(1), None);
}

#[test]
fn the_first_turn_has_its_published_values_at_once() {
    let published = [
        ("1", -14),
        ("2", -10),
        ("31", -6),
        ("32", 0),
        ("34", 2),
        ("35", 4),
        ("36", 8),
        ("4", -2),
        ("5", -8),
        ("6", 4),
    ];
    for (moves, stones) in published {
        let game = Game::replay(Setup::STANDARD, moves).unwrap();
        let review = review(&game);
        assert_eq!(
            review.standing(moves.len(), Side::South),
            Some(Value {
                stones,
                exact: true
            })
        );
        assert!(review.verdict(moves.len() - 1).unwrap().exact);
    }
}

/// Solving them again takes minutes.
#[test]
fn the_shipped_openings_agree_with_each_other_and_with_the_book() {
    let listed: Vec<_> = crate::read_values(include_str!("../../data/openings.txt")).collect();
    let value = |position| {
        let (_, values) = listed
            .iter()
            .find(|(situation, _)| situation.position == position)?;
        *values.iter().max()?
    };
    let mut links = 0;
    for (engine::Situation { position, rules }, values) in &listed {
        if let Some(entry) = engine::perfect::book::Book::shipped(*rules).get(position) {
            assert_eq!(
                [values[entry.pit.index()], value(*position)],
                [Some(entry.value); 2]
            );
        }
        for sowing in position
            .legal_pits()
            .map(|pit| position.sow(pit, *rules).unwrap())
        {
            if let Some(next) = value(sowing.next_position()) {
                let sign = if sowing.next == rules::Next::Pass {
                    -1
                } else {
                    1
                };
                assert_eq!(values[sowing.pit.index()], Some(sign * next), "{position}");
                links += 1;
            }
        }
    }
    assert!(links + 1 >= listed.len());
}
