use std::collections::HashSet;

use engine::{Level, Situation, service::Service};
use rules::{CaptureRule, Position, Setup};

use crate::{ORDER_MATTERS, choose, pit, self_play, standard};

#[test]
fn names_round_trip() {
    for level in Level::ALL {
        assert_eq!(level.name().parse(), Ok(level));
    }
    assert!("Hard".parse::<Level>().is_err());
}

#[test]
fn a_seed_reproduces_a_game_and_other_seeds_vary_it() {
    for level in [Level::Easy, Level::Casual, Level::Medium] {
        let play = |seed| self_play(Setup::STANDARD, level, seed).to_string();
        assert_eq!(play(1), play(1));
        let games: HashSet<_> = (0..20).map(play).collect();
        assert!(games.len() >= 18, "{level} played {} games", games.len());
    }
}

#[test]
fn the_levels_up_to_hard_play_any_board() {
    let mut service = Service::new();
    for position in [
        "0,0,0,0,0,119,0,1,0,0,0,0,0,0",
        "40,0,27,0,0,1,0,0,13,0,26,0,1,0",
        "1,0,0,0,0,0,0,0,0,0,0,0,1,118",
    ] {
        let situation = Situation {
            rules: CaptureRule::Empty.rules(),
            ..standard(position)
        };
        for level in [
            Level::Easy,
            Level::Casual,
            Level::Medium,
            Level::Skilled,
            Level::Hard,
        ] {
            let chosen = choose(&mut service, situation, level, 0);
            assert!(situation.position.sow(chosen, situation.rules).is_ok());
        }
    }
    for stones in 1..=10 {
        let setup = Setup {
            start: Position::start(stones).unwrap(),
            ..Setup::STANDARD
        };
        assert_eq!(
            self_play(setup, Level::Medium, 0).position().total(),
            12 * stones
        );
    }
}

#[test]
fn the_top_levels_keep_the_move_after_a_free_turn() {
    let mut service = Service::new();
    for (level, seed) in [
        (Level::Hard, 0),
        (Level::Hard, 1),
        (Level::Hard, 2),
        (Level::Perfect, 0),
    ] {
        assert_eq!(
            choose(&mut service, standard(ORDER_MATTERS), level, seed),
            pit(6)
        );
    }
}

#[test]
fn hard_throws_no_opening_away() {
    let mut service = Service::new();
    for position in ["0,2,7,0,7,7,1,5,0,7,5,5,1,1", "4,4,4,4,4,4,0,4,4,4,4,4,4,0"] {
        for seed in 0..8 {
            assert_eq!(
                choose(&mut service, standard(position), Level::Hard, seed),
                pit(3),
                "{position}"
            );
        }
    }
}

#[test]
fn hard_solves_the_puzzles_with_few_stones() {
    let puzzles = engine::puzzle::parse(include_str!("../../data/puzzles.txt"));
    let starts = puzzles.iter().map(|puzzle| puzzle.solution.plies()[0]);
    let endings: Vec<_> = starts.filter(|ply| ply.before.in_play() <= 9).collect();
    assert!(endings.len() >= 5);
    for ply in endings {
        let situation = Situation {
            position: ply.before,
            rules: CaptureRule::Standard.rules(),
        };
        assert_eq!(
            choose(&mut Service::new(), situation, Level::Hard, 0),
            ply.sowing.pit
        );
    }
}
