//! Boards of any shape: longer rows, more stones, and pits that are out of play.

use rand::{SeedableRng, rngs::SmallRng};
use rules::{Game, Hole, PositionError, Ruleset, Setup, Shape, Variant};

use crate::{
    every_game::{assert_told, random_game},
    pit,
};

const NINE: Shape = Shape::new(9, 162, true);

#[test]
fn a_long_board_is_read_turned_and_written_with_its_closed_pits() {
    let text = "1,3,0,x,0,0,0,0,2,150,0,0,0,0,0,0,0,4,x,2";
    let board = NINE.read(text).unwrap();
    assert_eq!(
        (
            board.to_string().as_str(),
            board.lead(),
            board.flipped().lead(),
            board.in_play()
        ),
        (text, 148, -148, 10)
    );
    let closed: Vec<_> = NINE
        .holes()
        .filter(|&hole| board.flipped().is_closed(hole))
        .collect();
    assert_eq!(closed, [Hole::Near(pit(9)), Hole::Far(pit(4))]);
    assert_eq!(NINE.facing(pit(2)), pit(8));
}

#[test]
fn only_a_pit_can_be_closed_and_only_where_the_shape_allows_it() {
    let fault = |shape: Shape, text: &str| shape.read(text).unwrap_err();
    assert_eq!(
        fault(Shape::new(2, 9, true), "1,1,x,1,1,0"),
        PositionError::Count { place: 3, most: 9 }
    );
    assert_eq!(
        fault(Shape::new(2, 9, false), "1,x,0,1,1,0"),
        PositionError::Count { place: 2, most: 9 }
    );
    assert_eq!(NINE.even(10), Err(PositionError::StonesPerPit { most: 9 }));
}

#[test]
fn the_hand_goes_round_a_board_of_any_shape() {
    let start = Shape::new(7, 84, false)
        .read("0,0,0,0,0,1,11,0,1,1,1,1,1,1,1,0")
        .unwrap();
    let game = Game::replay(
        Setup {
            start,
            ..Setup::STANDARD
        },
        "7",
    )
    .unwrap();
    assert_eq!(
        game.plies()[0].sowing.after.to_string(),
        "1,1,0,0,0,1,0,4,2,2,2,2,0,2,2,0"
    );

    let mut random = SmallRng::seed_from_u64(1);
    for (row, rules) in (1..=9).flat_map(|row| Ruleset::all().map(move |rules| (row, rules))) {
        // A lone pit is the last one, so it never becomes a tuzdyk, and its stones can go round for ever.
        if row == 1 && rules.variant() == Variant::Toguz {
            continue;
        }
        let start = Shape::new(row, 255, false).even(14).unwrap();
        assert_told(&random_game(
            Setup {
                start,
                ..rules.setup()
            },
            &mut random,
        ));
    }
}
