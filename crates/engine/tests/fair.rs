use std::collections::HashSet;

use engine::{
    games::kalah::fair,
    solver::{Config, Solver},
};
use rules::{CaptureRule, Position};

#[test]
fn there_are_enough_boards_and_each_is_a_small_change_to_the_usual_one() {
    let boards: HashSet<_> = fair::starts().collect();
    assert_eq!(
        boards.len(),
        include_str!("../data/fair.txt").lines().count()
    );
    assert!(boards.len() >= 24);
    for board in boards {
        assert_eq!((board.in_play(), board.total()), (48, 48), "{board}");
        let usual = Position::STANDARD.counts();
        let moved: u8 = (0..14)
            .map(|at| board.counts()[at].saturating_sub(usual[at]))
            .sum();
        assert!((1..=2).contains(&moved), "{board}");
    }
}

#[test]
fn the_boards_come_from_the_generator_in_its_order() {
    let solver = Solver::new(CaptureRule::Standard, Config::BROWSER);
    let mut candidates = fair::candidates().into_iter();
    for board in fair::starts() {
        assert!(candidates.any(|candidate| candidate == board), "{board}");
        assert!(fair::looks_even(&solver, &board), "{board}");
    }
}

/// `kalah fair --verify` proves the shipped boards, which takes minutes.
#[test]
fn only_a_value_of_zero_is_a_draw() {
    let mut solver = Solver::new(CaptureRule::Standard, Config::BROWSER);
    for line in include_str!("../../../tests/vectors/move-values.txt")
        .lines()
        .take(40)
    {
        let (position, values) = line.split_once(' ').unwrap();
        let value = values
            .split(',')
            .filter_map(|value| value.parse::<i16>().ok())
            .max();
        let draw = fair::is_draw(&mut solver, &position.parse().unwrap());
        assert_eq!(draw, value == Some(0), "{position}");
    }
}
