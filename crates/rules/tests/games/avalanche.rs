use rand::{SeedableRng, rngs::SmallRng};
use rules::{
    Hole, Position, Setup, Step, Variant,
    games::avalanche::{is_scattered, scattered},
};

use crate::{every_game::random_game, sowings};

#[test]
fn a_relay_has_the_right_number_of_lifts() {
    for (game, row) in sowings(Variant::Avalanche) {
        let steps = game.steps(&game.plies()[0]);
        let lifts = steps
            .iter()
            .filter(|step| matches!(step, Step::Lift { .. }));
        assert_eq!(lifts.count().to_string(), row[4], "{row:?}");
    }
}

#[test]
fn games_from_random_boards_end() {
    let mut random = SmallRng::seed_from_u64(1);
    for start in (0..50_000).map(scattered) {
        random_game(
            Setup {
                start,
                ..Variant::Avalanche.setup()
            },
            &mut random,
        );
    }
}

#[test]
fn random_boards_differ_and_have_one_to_five_stones_in_each_pit() {
    let boards: std::collections::HashSet<_> = (0..1_000).map(scattered).collect();
    assert!(boards.len() > 990);
    let counts = || {
        boards
            .iter()
            .flat_map(|board| {
                board
                    .shape()
                    .pits()
                    .map(|pit| [board[Hole::Near(pit)], board[Hole::Far(pit)]])
            })
            .flatten()
    };
    assert_eq!((counts().min(), counts().max()), (Some(1), Some(5)));
    assert!(
        boards
            .iter()
            .all(|board| board.in_play() == 48 && board.total() == 48)
    );
    assert!(boards.iter().all(is_scattered) && !is_scattered(&Position::STANDARD));
}
