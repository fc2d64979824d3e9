use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::SmallRng};
use rules::{
    CaptureRule, Game, MoveError, Next, Position, PositionError, Setup, Sowing, Step, Variant,
};

use crate::{
    every_game::{random_game, setups},
    pit, sowings,
};

fn sow(position: &str, number: u8, rule: CaptureRule) -> Sowing {
    position
        .parse::<Position>()
        .unwrap()
        .sow(pit(number), rule)
        .unwrap()
}

fn either_rule() -> impl Strategy<Value = Setup> {
    setups(vec![
        CaptureRule::Standard.rules(),
        CaptureRule::Empty.rules(),
    ])
}

#[test]
fn sowings_capture_when_they_should() {
    for (game, row) in sowings(Variant::Kalah) {
        let captures = row[4].contains("capture") && !row[4].contains("no_capture");
        assert_eq!(
            game.plies()[0].sowing.capture.is_some(),
            captures,
            "{row:?}"
        );
    }
}

#[test]
fn double_laps_skip_the_far_store_twice_and_do_not_capture() {
    let exact = sow("26,0,0,0,0,0,0,1,0,0,0,0,0,5", 1, CaptureRule::Standard);
    assert_eq!(exact.after.to_string(), "2,2,2,2,2,2,2,3,2,2,2,2,2,5");
    assert_eq!((exact.capture, exact.next), (None, Next::Pass));
    let again = sow("0,0,0,0,0,27,0,1,0,0,0,0,0,5", 6, CaptureRule::Standard);
    assert_eq!(again.after.to_string(), "2,2,2,2,2,2,3,3,2,2,2,2,2,5");
    assert_eq!(again.next, Next::Again);
}

#[test]
fn a_lone_stone_is_captured_only_under_empty_capture() {
    let position = "1,0,0,0,0,2,20,3,0,0,0,0,2,20";
    let after = |rule| sow(position, 1, rule).after.to_string();
    assert_eq!(
        after(CaptureRule::Standard),
        "0,1,0,0,0,2,20,3,0,0,0,0,2,20"
    );
    assert_eq!(after(CaptureRule::Empty), "0,0,0,0,0,2,21,3,0,0,0,0,2,20");
}

#[test]
fn a_bad_game_names_its_first_bad_move() {
    let error = Game::replay(Setup::STANDARD, "33").unwrap_err();
    assert_eq!(
        error.to_string(),
        "move 2 ('3') cannot be played: pit 3 is empty"
    );
    let mut game = Game::new(Setup::STANDARD);
    let error = game.play_all("36७1").unwrap_err();
    assert_eq!((error.number, error.cause), (3, MoveError::NotAPit(6)));
    assert_eq!(game.to_string(), "36");
}

#[test]
fn a_bad_position_names_its_fault() {
    let fault = |text: &str| text.parse::<Position>().unwrap_err();
    assert_eq!(
        fault("4,4"),
        PositionError::Length {
            found: 2,
            wanted: 14
        }
    );
    assert_eq!(
        fault("4,-1,4,4,4,4,0,4,4,4,4,4,4,0"),
        PositionError::Count {
            place: 2,
            most: 120
        }
    );
    assert_eq!(
        fault("255,255,0,0,0,0,0,0,0,0,0,0,0,1"),
        PositionError::TooManyStones {
            found: 511,
            most: 120
        }
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_move_has_a_step_of_another_game(setup in either_rule(), seed: u64) {
        let game = random_game(setup, &mut SmallRng::seed_from_u64(seed));
        for step in game.plies().iter().flat_map(|ply| game.steps(ply)) {
            prop_assert!(!matches!(step, Step::Skip(_) | Step::Onward | Step::Spare(_) | Step::Halt(_)));
        }
    }

    #[test]
    fn a_quiet_sowing_changes_only_the_holes_on_its_path(setup in either_rule()) {
        for sowing in Game::new(setup).sowings() {
            let (mut counts, from) = (setup.start.counts(), sowing.pit.index());
            counts[from] = 0;
            (1..=usize::from(sowing.stones)).for_each(|stone| counts[(from + stone) % 13] += 1);
            let quiet = sowing.capture.is_none() && sowing.sweep.is_none();
            prop_assert_eq!(counts == sowing.after.counts(), quiet);
        }
    }
}
