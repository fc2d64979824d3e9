//! Right answers from independent programs, and cases worked out from the rules.

use rules::{
    CaptureRule, Game, MoveError, Next, Pit, Position, PositionError, Setup, Side, Sowing,
};

fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().map(|line| line.split(' ').collect())
}

fn sow(position: &str, pit: u8, rule: CaptureRule) -> Sowing {
    let position: Position = position.parse().unwrap();
    position.sow(Pit::new(pit).unwrap(), rule).unwrap()
}

fn perft(position: Position, depth: u32) -> u64 {
    if depth == 1 {
        return position.legal_pits().count() as u64;
    }
    position
        .legal_pits()
        .map(|pit| position.sow(pit, CaptureRule::Standard).unwrap())
        .map(|sowing| perft(sowing.next_position(), depth - 1))
        .sum()
}

#[test]
fn move_sequences_are_counted_right() {
    for row in rows(include_str!("../../../tests/vectors/perft.txt")) {
        let count = perft(Position::STANDARD, row[0].parse().unwrap());
        assert_eq!(count.to_string(), row[1], "depth {}", row[0]);
    }
}

#[test]
fn whole_games_end_with_the_right_totals() {
    for row in rows(include_str!("../../../tests/vectors/games.txt")) {
        let game = Game::replay(Setup::STANDARD, row[0]).unwrap();
        assert!(game.is_over(), "{}", row[0]);
        assert_eq!(
            Side::BOTH.map(|side| game.store(side).to_string()),
            row[1..]
        );
    }
}

#[test]
fn sowings_give_the_right_board_and_mover() {
    for row in rows(include_str!("../../../tests/vectors/sowings.txt")) {
        let sowing = sow(row[0], row[1].parse().unwrap(), CaptureRule::Standard);
        let next = match sowing.next {
            Next::Again => "again",
            Next::Pass => "pass",
            Next::Over => "over",
        };
        assert_eq!([&sowing.after.to_string(), next], row[2..4], "{row:?}");
        let captures = row[4].contains("capture") && !row[4].contains("no_capture");
        assert_eq!(sowing.capture.is_some(), captures, "{row:?}");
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
    assert_eq!((error.number, error.cause), (3, MoveError::NotAPit));
    assert_eq!(game.to_string(), "36");
}

#[test]
fn a_bad_position_names_its_fault() {
    let fault = |text: &str| text.parse::<Position>().unwrap_err();
    assert_eq!(fault("4,4"), PositionError::Length(2));
    assert_eq!(
        fault("4,-1,4,4,4,4,0,4,4,4,4,4,4,0"),
        PositionError::Count(2)
    );
    assert_eq!(
        fault("255,255,0,0,0,0,0,0,0,0,0,0,0,1"),
        PositionError::TooManyStones(511)
    );
}
