use std::collections::HashSet;

use engine::{
    games,
    puzzle::{self, Puzzle, Theme},
    solver::{Config, Solver},
};
use rules::{CaptureRule, Side, Variant};

const FILE: &str = include_str!("../../data/puzzles.txt");
const LIBRARY: &str = include_str!("../../data/puzzles-library.txt");

#[test]
fn every_puzzle_is_proven() {
    let mut solver = Solver::new(
        CaptureRule::Standard,
        Config {
            endgame_stones: 14,
            ..Config::BROWSER
        },
    );
    solver.grow_endgame(u64::MAX);
    for puzzle in [FILE, LIBRARY].into_iter().flat_map(puzzle::parse) {
        let plies = puzzle.solution.plies();
        assert_eq!(
            [plies[0].side, plies[plies.len() - 1].side],
            [Side::South; 2]
        );
        for ply in plies {
            let values = solver.move_values(&ply.before);
            assert_eq!(
                Some(&values[ply.sowing.pit.index()]),
                values.iter().max(),
                "{puzzle}"
            );
            let wins = values.iter().filter(|&&value| value > Some(0)).count();
            assert_eq!(wins, usize::from(ply.side == Side::South), "{puzzle}");
        }
    }
}

#[test]
fn the_file_has_every_grade_and_theme_and_no_id_twice() {
    let puzzles = puzzle::parse(FILE);
    assert!(puzzles.iter().map(Puzzle::to_string).eq(FILE.lines()));
    assert!(puzzles.len() >= 300 && puzzles.is_sorted_by_key(|puzzle| puzzle.grade));
    let count = |key: fn(&Puzzle) -> u32| puzzles.iter().map(key).collect::<HashSet<_>>().len();
    assert_eq!(count(|puzzle| puzzle.id), puzzles.len());
    assert_eq!(
        count(|puzzle| puzzle.grade.into()),
        usize::from(Puzzle::TOP_GRADE)
    );
    assert_eq!(count(|puzzle| puzzle.theme as u32), Theme::ALL.len());
}

#[test]
fn the_library_adds_2000_rated_puzzles_and_harder_grades_are_rated_higher() {
    let (first, library) = (puzzle::parse(FILE), puzzle::parse(LIBRARY));
    assert!(library.iter().map(Puzzle::to_string).eq(LIBRARY.lines()));
    let all = || first.iter().chain(&library);
    let ids: HashSet<_> = all().map(|puzzle| puzzle.id).collect();
    let boards: HashSet<_> = all().map(|puzzle| puzzle.solution.setup().start).collect();
    assert!(ids.len() == boards.len() && ids.len() >= first.len() + 2000);
    let mean = |grade| {
        let graded = || all().filter(move |puzzle| puzzle.grade == grade);
        let ratings = graded().map(|puzzle| usize::from(puzzle.rating.unwrap()));
        ratings.sum::<usize>() / graded().count()
    };
    assert!((1..=Puzzle::TOP_GRADE).map(mean).is_sorted());
}

#[test]
fn an_id_never_changes() {
    let mut miner = (games::tools(Variant::Kalah).miner)();
    let position = "1,0,0,1,1,1,21,0,3,1,1,0,1,17".parse().unwrap();
    assert_eq!(miner(position).unwrap().id, 1_098_833_776);
}

#[test]
fn lines_that_are_not_puzzles_are_skipped() {
    let good = "7 1,0,0,1,1,1,21,0,3,1,1,0,1,17 65 2 chain";
    let bad = [
        ("65", "66"),
        (" 2 ", " 6 "),
        ("chain", "fork"),
        ("21,", ""),
        (" chain", ""),
    ];
    let mut file = bad.map(|(from, to)| good.replace(from, to)).join("\n");
    file += &format!("\n<!doctype html>\n\n{good} later-field\r\n");
    assert_eq!(puzzle::parse(&file), [good.parse().unwrap()]);
}

#[test]
fn each_puzzle_has_its_day() {
    let puzzles = puzzle::parse(FILE);
    let days = (20_000..).take(puzzles.len());
    let ids: HashSet<_> = days
        .map(|day| puzzle::daily(&puzzles, day).unwrap().id)
        .collect();
    assert_eq!(ids.len(), puzzles.len());
    assert!(puzzle::daily(&puzzles, u32::MAX).is_some());
    assert_eq!(puzzle::daily(&[], 1), None);
}
