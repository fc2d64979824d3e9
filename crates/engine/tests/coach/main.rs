//! The service as the page uses it. One binary, since each costs a link.

mod avalanche;
mod every_game;
mod files;
mod hints;
mod levels;
mod mangala;
mod messages;
mod oware;
mod pallanguzhi;
mod plain;
mod puzzles;
mod reviews;
mod scheduling;
mod teaching;
mod toguz;

use engine::{
    Level, Situation,
    message::{Answer, Job},
    service::Service,
};
use rules::{CaptureRule, Game, Pit, Setup};

/// Pit 6 wins by 4 with a chain of free turns; pits 4 and 5 earn one too, but lose by 2.
const ORDER_MATTERS: &str = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";

fn standard(position: &str) -> Situation {
    Situation {
        position: position.parse().unwrap(),
        rules: CaptureRule::Standard.rules(),
    }
}

fn pit(number: u8) -> Pit {
    Pit::new(number).unwrap()
}

/// Lines of a position and the value after each pit.
fn read_values(file: &str) -> impl Iterator<Item = (Situation, [Option<i16>; Pit::MOST])> {
    file.lines().map(|line| {
        let (position, values) = line.split_once(' ').unwrap();
        let mut values = values.split(',').map(|value| value.parse().ok());
        (
            standard(position),
            Pit::ALL.map(|_| values.next().flatten()),
        )
    })
}

fn known_values() -> impl Iterator<Item = (Situation, [Option<i16>; Pit::MOST])> {
    read_values(include_str!("../../../../tests/vectors/move-values.txt"))
}

fn only_move(answers: &[Answer]) -> Pit {
    match answers {
        [Answer::Move(pit)] => *pit,
        other => panic!("expected a move, got {other:?}"),
    }
}

fn choose(service: &mut Service, situation: Situation, level: Level, seed: u32) -> Pit {
    only_move(&service.run(Job::Move {
        situation,
        level,
        seed,
    }))
}

fn self_play(setup: Setup, level: Level, seed: u32) -> Game {
    let (mut game, mut service) = (Game::new(setup), Service::new());
    while !game.is_over() {
        game.play(choose(&mut service, Situation::of(&game), level, seed))
            .unwrap();
    }
    game
}
