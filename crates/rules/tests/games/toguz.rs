use rules::{Game, Hole, Setup, Side, Step, Variant, games::toguz::has_lawful_tuzdyks};

use crate::{pit, sowings};

fn game(position: &str, moves: &str) -> Game {
    let setup = Setup::read(position, Variant::Toguz.rules(), Side::South).unwrap();
    Game::replay(setup, moves).unwrap()
}

#[test]
fn each_kind_of_sowing_has_its_steps() {
    for (game, row) in sowings(Variant::Toguz) {
        let steps = game.steps(&game.plies()[0]);
        let has = |is_wanted: fn(&Step) -> bool| steps.iter().any(is_wanted);
        let captures = has(|step| matches!(step, Step::Capture { .. }));
        let closes = has(|step| matches!(step, Step::Close(_)));
        let expected = (matches!(&*row[4], "even" | "tuzdyk"), row[4] == "tuzdyk");
        assert_eq!((captures, closes), expected, "{row:?}");
        assert!(
            row[4] != "drain" || has(|step| matches!(step, Step::Drain { .. })),
            "{row:?}"
        );
    }
}

#[test]
fn a_stone_in_a_tuzdyk_goes_to_the_player_of_the_other_row() {
    let game = game("0,0,0,0,0,0,5,x,0,70,x,4,0,0,0,0,0,0,3,70", "7");
    let drains: Vec<_> = (game.steps(&game.plies()[0]).into_iter())
        .filter_map(|step| match step {
            Step::Drain { pit, store } => Some((pit, store)),
            _ => None,
        })
        .collect();
    assert_eq!(
        drains,
        [
            (Hole::Near(pit(8)), Hole::FarStore),
            (Hole::Far(pit(1)), Hole::NearStore)
        ]
    );
}

#[test]
fn an_empty_row_ends_the_game_only_on_its_owners_turn() {
    let position = "0,0,0,0,0,0,0,0,1,78,0,0,0,1,0,0,0,0,2,80";
    assert_eq!(game(position, "9").turn(), Some(Side::North));
    assert_eq!(game(position, "99").turn(), Some(Side::South));
    let starved = game(position, "94");
    assert_eq!(
        (starved.turn(), Side::BOTH.map(|side| starved.store(side))),
        (None, [78, 84])
    );
}

#[test]
fn a_game_that_goes_round_for_ever_is_cut_off() {
    let mut game = game("1,0,0,0,0,0,0,0,0,80,1,0,0,0,0,0,0,0,0,80", "");
    let refusal = loop {
        let board = game.position();
        let last = board.near().iter().rposition(|&stones| stones > 0).unwrap();
        if let Err(refusal) = game.play(rules::Pit::ALL[last]) {
            break refusal;
        }
    };
    assert_eq!(
        (refusal, game.plies().len()),
        (rules::MoveError::TooLong(20_000), Game::MOST_MOVES)
    );
}

#[test]
fn tuzdyks_that_no_play_leads_to_are_told_from_the_others() {
    let is_lawful = |position| has_lawful_tuzdyks(&game(position, "").position());
    assert!(is_lawful("9,9,9,9,9,9,9,9,9,0,9,9,9,9,9,9,9,9,9,0"));
    assert!(is_lawful("9,9,x,9,9,9,9,9,9,9,9,9,9,x,9,9,9,9,9,9"));
    for position in [
        "9,9,x,9,x,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9",
        "9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,9,x,0",
        "9,9,x,9,9,9,9,9,9,9,9,9,x,9,9,9,9,9,9,9",
    ] {
        assert!(!is_lawful(position), "{position}");
    }
}
