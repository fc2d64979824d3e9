use rules::{Game, Halt, MoveError, Pit, Position, Step, Variant};

use crate::{sowings, vectors};

#[test]
fn games_end_for_the_right_reasons() {
    let mut halts = [0; 3];
    for row in vectors(Variant::Oware, "games") {
        let game = Game::replay(Variant::Oware.setup(), &row[0]).unwrap();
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
fn sowings_have_the_right_events() {
    for (game, row) in sowings(Variant::Oware) {
        let (position, steps) = (game.setup().start, game.steps(&game.plies()[0]));
        let count = |wanted: fn(&Step) -> bool| steps.iter().filter(|step| wanted(step)).count();
        let is_told = match &*row[4] {
            "plain" => count(|step| !matches!(step, Step::Lift { .. } | Step::Drop(_))) == 0,
            "capture" => count(|step| matches!(step, Step::Capture { .. })) > 0,
            "feed" => position.far_row() == 0,
            "lap" => count(|step| matches!(step, Step::Skip(_))) > 0,
            "grand-slam" => count(|step| matches!(step, Step::Spare(_))) > 0,
            "cannot-feed" => steps.contains(&Step::Halt(Halt::NoMove)),
            "twenty-five" => steps.contains(&Step::Halt(Halt::Majority)),
            _ => false,
        };
        assert!(is_told, "{row:?}");
    }
}

#[test]
fn a_pit_that_does_not_feed_an_empty_row_is_refused() {
    let position: Position = "1,0,0,0,0,1,23,0,0,0,0,0,0,23".parse().unwrap();
    assert_eq!(
        position.sow(Pit::ALL[0], Variant::Oware.rules()),
        Err(MoveError::MustFeed(Pit::ALL[0]))
    );
    assert!(position.sow(Pit::ALL[5], Variant::Oware.rules()).is_ok());
}
