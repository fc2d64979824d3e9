//! Avalanche and Oware: right answers from independent programs, and random games.

use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use rules::{
    CaptureRule, Game, Halt, Hole, MoveError, Next, Pit, Position, Setup, Side, Step, Variant,
};

macro_rules! vectors {
    ($name:literal) => {
        [
            (
                Variant::Avalanche.setup(),
                include_str!(concat!("../../../tests/vectors/avalanche-", $name)),
            ),
            (
                Variant::Oware.setup(),
                include_str!(concat!("../../../tests/vectors/oware-", $name)),
            ),
        ]
        .into_iter()
        .flat_map(|(setup, text)| {
            text.lines()
                .map(move |line| (setup, line.split(' ').collect::<Vec<_>>()))
        })
    };
}

fn perft(position: Position, rule: CaptureRule, depth: u32) -> u64 {
    let sowings = Pit::ALL
        .into_iter()
        .filter_map(|pit| position.sow(pit, rule).ok());
    sowings
        .map(|sowing| {
            if depth == 1 {
                1
            } else {
                perft(sowing.next_position(), rule, depth - 1)
            }
        })
        .sum()
}

#[test]
fn move_sequences_are_counted_right() {
    for (setup, row) in vectors!("perft.txt") {
        assert_eq!(
            perft(setup.start, setup.capture, row[0].parse().unwrap()).to_string(),
            row[1],
            "{setup:?} {row:?}"
        );
    }
}

#[test]
fn whole_games_end_with_the_right_totals_and_for_the_right_reasons() {
    let mut halts = [0; 3];
    for (setup, row) in vectors!("games.txt") {
        let game = Game::replay(setup, row[0]).unwrap();
        assert!(game.is_over(), "{row:?}");
        assert_eq!(
            Side::BOTH.map(|side| game.store(side).to_string()),
            row[1..]
        );
        for step in game.steps(game.plies().last().unwrap()) {
            if let Step::Halt(halt) = step {
                halts[halt as usize] += 1;
            }
        }
    }
    assert_eq!(
        [Halt::Majority, Halt::NoMove, Halt::Repetition].map(|halt| halts[halt as usize]),
        [165, 23, 12]
    );
}

#[test]
fn sowings_give_the_right_board_mover_and_events() {
    for (setup, row) in vectors!("sowings.txt") {
        let (position, pit): (Position, _) = (
            row[0].parse().unwrap(),
            Pit::new(row[1].parse().unwrap()).unwrap(),
        );
        let (sowing, steps) = (
            position.sow(pit, setup.capture).unwrap(),
            position.steps(pit, setup.capture).unwrap(),
        );
        let next = match sowing.next {
            Next::Again => "again",
            Next::Pass => "pass",
            Next::Over => "over",
        };
        assert_eq!([&sowing.after.to_string(), next], row[2..4], "{row:?}");
        let count = |wanted: fn(&Step) -> bool| steps.iter().filter(|step| wanted(step)).count();
        let is_told = match row[4] {
            "plain" => count(|step| !matches!(step, Step::Lift { .. } | Step::Drop(_))) == 0,
            "capture" => count(|step| matches!(step, Step::Capture { .. })) > 0,
            "feed" => position.far_row() == 0,
            "lap" => count(|step| matches!(step, Step::Skip(_))) > 0,
            "grand-slam" => count(|step| matches!(step, Step::Spare(_))) > 0,
            "cannot-feed" => steps.contains(&Step::Halt(Halt::NoMove)),
            "twenty-five" => steps.contains(&Step::Halt(Halt::Majority)),
            lifts => count(|step| matches!(step, Step::Lift { .. })).to_string() == lifts,
        };
        assert!(is_told, "{row:?}");
    }
}

#[test]
fn a_pit_that_does_not_feed_an_empty_row_is_refused() {
    let position: Position = "1,0,0,0,0,1,23,0,0,0,0,0,0,23".parse().unwrap();
    assert_eq!(
        position.sow(Pit::ALL[0], CaptureRule::Oware),
        Err(MoveError::MustFeed(Pit::ALL[0]))
    );
    assert!(position.sow(Pit::ALL[5], CaptureRule::Oware).is_ok());
}

/// The board that these steps lead to.
fn carry_out(steps: &[Step], before: Position) -> [u8; 14] {
    let mut counts = before.counts();
    for &step in steps {
        match step {
            Step::Lift { pit, stones } => counts[pit.index()] -= stones,
            Step::Drop(hole) => counts[hole.index()] += 1,
            Step::Capture { pit, store, stones } | Step::Sweep { pit, store, stones } => {
                counts[pit.index()] -= stones;
                counts[store.index()] += stones;
            }
            _ => {}
        }
    }
    counts
}

#[test]
fn a_hundred_thousand_random_games_of_each_end_with_48_stones_after_every_move() {
    let mut random = SmallRng::seed_from_u64(1);
    for variant in [Variant::Avalanche, Variant::Oware] {
        for number in 0..100_000 {
            let is_scattered = variant == Variant::Avalanche && number % 2 == 1;
            let start = if is_scattered {
                Position::scattered(number)
            } else {
                Position::STANDARD
            };
            let mut game = Game::new(Setup {
                start,
                ..variant.setup()
            });
            while !game.is_over() {
                let board = game.position();
                let pit = Pit::ALL
                    .into_iter()
                    .filter(|&pit| board[Hole::Near(pit)] > 0)
                    .choose(&mut random)
                    .unwrap();
                let Ok(ply) = game.play(pit) else { continue };
                assert!(ply.sowing.after.total() == 48 && game.plies().len() < 2_000);
                if number < 2_000 {
                    assert_eq!(
                        carry_out(&game.steps(&ply), board),
                        ply.sowing.after.counts()
                    );
                }
            }
        }
    }
}

#[test]
fn random_boards_differ_and_have_one_to_five_stones_in_each_pit() {
    let boards: std::collections::HashSet<_> = (0..1_000).map(Position::scattered).collect();
    assert!(boards.len() > 990);
    let counts = || {
        boards
            .iter()
            .flat_map(|board| Pit::ALL.map(|pit| [board[Hole::Near(pit)], board[Hole::Far(pit)]]))
            .flatten()
    };
    assert_eq!((counts().min(), counts().max()), (Some(1), Some(5)));
    assert!(
        boards
            .iter()
            .all(|board| board.in_play() == 48 && board.total() == 48)
    );
}
