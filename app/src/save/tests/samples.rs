//! Games and stored samples that the tests share.

use engine::Level;
use rules::{Game, Setup};

use crate::{
    play::{Conclusion, Finished, LocalGame, Mode, Opponent, Verdict},
    save::{Saves, Speed},
};

pub const STORAGE_V1: &str = include_str!("../../../tests/samples/storage-v1.json");
pub const EXPORT_V1: &str = include_str!("../../../tests/samples/export-v1.json");
pub const WON: &str = "55256335461465256253454645";
pub const EASY: Opponent = Opponent::Computer(Level::Easy);

pub fn won(id: &str, at: u64) -> Finished {
    let game = Game::replay(Setup::STANDARD, WON).unwrap();
    Finished::new(id, at, EASY, &game, Conclusion::Played).unwrap()
}

pub fn lost(id: &str, at: u64) -> Finished {
    let game = Game::replay(Setup::STANDARD, "12").unwrap();
    Finished::new(
        id,
        at,
        EASY,
        &game,
        Conclusion::Resigned(rules::Side::South),
    )
    .unwrap()
}

pub fn running(id: &str, moves: &str) -> LocalGame {
    let mut local = LocalGame::first(id.into(), Mode::Computer);
    moves
        .chars()
        .for_each(|digit| local.play(rules::Pit::from_digit(digit).unwrap()).unwrap());
    local
}

pub fn assert_holds_the_sample(saves: &mut Saves) {
    let settings = saves.settings();
    assert_eq!(settings.lang.map(|lang| lang.code()), Some("hi"));
    assert_eq!((settings.sound, settings.speed), (false, Some(Speed::Fast)));
    assert_eq!(saves.progress().puzzles, ["17", "42"]);
    let computer = saves.running(Mode::Computer).unwrap();
    assert_eq!(
        (computer.game.to_string(), computer.level),
        ("3621".into(), Some(Level::Hard))
    );
    assert_eq!(
        saves
            .running(Mode::SameDevice)
            .unwrap()
            .game
            .setup()
            .stones_per_pit(),
        Some(5)
    );
    let results: Vec<_> = saves
        .history()
        .iter()
        .map(|game| (game.verdict, game.score, game.assisted))
        .collect();
    let expected = [
        (Verdict::Draw, [24, 24], false),
        (Verdict::Win, [26, 22], true),
        (Verdict::Loss, [2, 1], false),
    ];
    assert_eq!(results, expected);
    assert_eq!(saves.new_troubles(), []);
}
