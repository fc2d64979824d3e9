use rules::{Hole, Position, Step, Sweep, Variant};

use crate::{pit, sowings};

fn after(position: &str, number: u8) -> (String, Option<Sweep>) {
    let position: Position = position.parse().unwrap();
    let sowing = position.sow(pit(number), Variant::Mangala.rules()).unwrap();
    (sowing.after.to_string(), sowing.sweep)
}

#[test]
fn sowings_capture_the_right_pits() {
    for (game, row) in sowings(Variant::Mangala) {
        let captured = game
            .steps(&game.plies()[0])
            .into_iter()
            .filter_map(|step| match step {
                Step::Capture { pit, .. } => Some(pit),
                _ => None,
            });
        let kind = match captured.collect::<Vec<_>>()[..] {
            [] => "plain",
            [Hole::Far(_)] => "even",
            [Hole::Near(_), Hole::Far(_)] => "facing",
            _ => "",
        };
        assert_eq!(kind, row[4], "{row:?}");
    }
}

#[test]
fn a_lap_that_ends_where_it_began_finds_the_stone_that_stayed() {
    assert_eq!(
        after("14,0,0,0,0,0,0,1,0,0,0,0,0,0", 1).0,
        "2,1,1,1,1,1,1,2,1,1,1,1,1,0"
    );
}

#[test]
fn the_player_whose_row_is_empty_takes_what_is_left() {
    assert_eq!(
        after("0,0,0,0,0,1,20,3,0,2,0,0,0,22", 6),
        (
            "0,0,0,0,0,0,26,0,0,0,0,0,0,22".into(),
            Some(Sweep { near: 5, far: 0 })
        )
    );
    assert_eq!(
        after("4,0,0,0,0,3,19,1,0,0,0,0,0,21", 6),
        (
            "0,0,0,0,0,0,22,0,0,0,0,0,0,26".into(),
            Some(Sweep { near: 0, far: 5 })
        )
    );
}
