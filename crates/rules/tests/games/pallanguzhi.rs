use rand::{SeedableRng, rngs::SmallRng};
use rules::{Game, Halt, Hole, Next, Rounds, Ruleset, Setup, Side, Step, Variant};

use crate::{every_game::random_game, pit, sowings, vectors};

const GAME: Variant = Variant::Pallanguzhi;

fn after(rules: &str, board: &str, moves: &str) -> Game {
    let setup = Setup::read(board, rules.parse().unwrap(), Side::South).unwrap();
    Game::replay(setup, moves).unwrap()
}

#[test]
fn sowings_are_of_the_right_kind() {
    for (game, row) in sowings(GAME) {
        let steps = game.steps(&game.plies()[0]);
        let has = |wanted: fn(&Step) -> bool| steps.iter().any(wanted);
        let pasu = has(|step| matches!(step, Step::Reap { .. }));
        let kind = match (pasu, has(|step| matches!(step, Step::Capture { .. }))) {
            _ if steps.contains(&Step::Halt(Halt::Endless)) => "endless",
            (true, true) => "both",
            (true, false) => "pasu",
            (false, true) => "capture",
            (false, false) => "plain",
        };
        assert_eq!(kind, row[4], "{row:?}");
    }
}

#[test]
fn the_next_round_is_filled_from_the_stores() {
    for row in vectors(GAME, "rounds") {
        let swept = GAME.rules().shape().read(&row[0]).unwrap();
        let next = GAME.rules().refill(&swept);
        assert_eq!(
            next.map_or("over".into(), |board| board.to_string()),
            row[1]
        );
    }
}

#[test]
fn a_game_of_five_seeds_refills_with_five() {
    let swept = GAME
        .rules()
        .shape()
        .read("0,0,0,0,0,0,0,42,0,0,0,0,0,0,0,28");
    let next = GAME.rules().refill(&swept.unwrap()).unwrap();
    assert_eq!(next.to_string(), "5,5,5,5,5,5,5,7,5,5,5,5,5,x,x,3");
}

#[test]
fn each_house_rule_changes_its_one_thing() {
    // Pit 7 makes a pasu in the other row, finds the next pit empty, and captures the one beyond.
    let board = "1,0,0,0,5,0,1,0,3,0,2,0,0,0,1,0";
    for (rules, expected) in [
        ("pallanguzhi", "1,0,0,0,5,0,0,2,0,0,0,0,0,0,1,4"),
        ("sower", "1,0,0,0,5,0,0,6,0,0,0,0,0,0,1,0"),
        ("nopasu", "1,0,0,0,5,0,0,2,4,0,0,0,0,0,1,0"),
        ("facing", "1,0,0,0,0,0,0,7,0,0,0,0,0,0,1,4"),
    ] {
        let seen = after(rules, board, "7").seen_by(Side::South);
        assert_eq!(seen.to_string(), expected, "{rules}");
    }
}

#[test]
fn the_two_rules_for_pasu_exclude_each_other() {
    let rules = GAME.rules().toggled(2).toggled(0);
    assert_eq!(rules.toggled(1).to_string(), "nopasu_facing");
    assert_eq!(rules.toggled(0).to_string(), "facing");
    assert!("sower_nopasu".parse::<Ruleset>().is_err());
}

#[test]
fn rounds_are_written_with_the_rules_of_a_game_that_has_them() {
    for written in ["pallanguzhi", "pallanguzhi-3", "sower_facing-all"] {
        assert_eq!(written.parse::<Ruleset>().unwrap().to_string(), written);
    }
    for unknown in ["oware-3", "pallanguzhi-2", "pallanguzhi-", "-3"] {
        assert!(unknown.parse::<Ruleset>().is_err(), "{unknown}");
    }
}

#[test]
fn a_match_is_its_rounds_with_the_opener_changing() {
    let mut random = SmallRng::seed_from_u64(4);
    for number in 0..500 {
        let mut setup = GAME.rules().with_rounds(Rounds::Three).setup();
        setup.opener = Side::BOTH[number % 2];
        let game = random_game(setup, &mut random);
        let rounds = game.rounds();
        let joined: String = rounds.iter().map(Game::to_string).collect();
        assert!(joined == game.to_string() && rounds.iter().all(Game::is_over));
        for pair in rounds.windows(2) {
            let opener = pair[1].setup().opener;
            assert_eq!(opener, pair[0].setup().opener.other());
            assert_eq!(
                Some(pair[1].setup().start),
                setup.rules.refill(&pair[0].seen_by(opener))
            );
        }
        assert!(rounds.len() == 3 || setup.rules.refill(&game.position()).is_none());
        assert_eq!(game.outcome(), rounds.last().unwrap().outcome());
    }
}

#[test]
fn a_full_store_decides_only_the_last_round() {
    let board = "1,1,0,0,0,0,0,70,1,1,0,0,0,0,0,10";
    assert_eq!(
        after("pallanguzhi", board, "").decided_for(),
        Some(Side::South)
    );
    assert_eq!(after("pallanguzhi-3", board, "").decided_for(), None);
    assert_eq!(after("pallanguzhi-all", board, "").decided_for(), None);
}

#[test]
fn a_match_to_the_end_stops_when_a_player_cannot_fill_a_pit() {
    let lost = after("pallanguzhi-all", "1,0,0,0,0,0,0,78,0,0,0,0,0,0,0,5", "1");
    assert_eq!(lost.decided_for(), Some(Side::South));
    let on = after("pallanguzhi-all", "1,0,0,0,0,0,0,77,0,0,0,0,0,0,0,6", "1");
    assert_eq!(
        (on.plies()[0].sowing.next, on.turn()),
        (Next::Over, Some(Side::North))
    );
    assert!(on.position().is_closed(Hole::Near(pit(2))) && on.since_capture().is_empty());
}
