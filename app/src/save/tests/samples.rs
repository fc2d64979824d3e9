//! Games and stored samples that the tests share.

use engine::{
    Level,
    coach::review::Review,
    values::{PitValues, Value},
};
use protocol::{Person, RoomCode, Token, client::Ticket};
use rules::{Game, Setup};

use crate::{
    play::{Conclusion, Finished, LocalGame, Mode, Opponent, Verdict},
    save::{Membership, Saves, Seat, Speed},
};

pub const STORAGE_V1: &str = include_str!("../../../tests/samples/storage-v1.json");
pub const EXPORT_V1: &str = include_str!("../../../tests/samples/export-v1.json");
pub const STORAGE_V3: &str = include_str!("../../../tests/samples/storage-v3.json");
pub const EXPORT_V3: &str = include_str!("../../../tests/samples/export-v3.json");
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
    let mut local = LocalGame::first(id.into(), Mode::Computer, rules::Variant::default());
    moves
        .chars()
        .for_each(|digit| local.play(rules::Pit::from_digit(digit).unwrap()).unwrap());
    local
}

/// A review of a game in which every pit is exactly as good as any other.
pub fn even_review(finished: &Finished) -> Review {
    let (setup, moves) = finished.line.as_ref().unwrap();
    let game = Game::replay(*setup, moves).unwrap();
    let mut review = Review::new(game.clone());
    for index in 0..game.plies().len() {
        let mut pits = [None; rules::Pit::MOST];
        for sowing in game.prefix(index).sowings() {
            pits[sowing.pit.index()] = Some(Value {
                stones: 0,
                exact: true,
            });
        }
        review.record(index, PitValues { pits, proven: true });
    }
    review
}

/// A game that was given up after moves of its own, which `number` seeds.
pub fn distinct(number: u64) -> Finished {
    use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
    let (mut random, mut game) = (SmallRng::seed_from_u64(number), Game::new(Setup::STANDARD));
    while game.plies().len() < 40
        && let Some(sowing) = game.sowings().choose(&mut random)
    {
        game.play(sowing.pit).unwrap();
    }
    let id = format!("{:016x}", number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let (at, ending) = (
        1_700_000_000_000 + number * 60_007,
        Conclusion::Resigned(rules::Side::North),
    );
    Finished::new(&id, at, EASY, &game, ending).unwrap()
}

/// The seat of a table that is under way.
pub fn seat(number: u8) -> Seat {
    let (code, token) = (RoomCode::generate(number.into()), Token::new([number; 16]));
    let mut seat = Seat::new(Ticket::join(code, token), 1);
    seat.pace = Some(protocol::room::Pace::Relaxed);
    seat
}

pub fn name(saves: &mut Saves, name: &str, face: u8) {
    let mut profile = saves.profile();
    profile.person = Person {
        name: protocol::Name::new(name),
        face: Some(face.into()),
    };
    saves.save_profile(&profile);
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

pub const MEMBERSHIP_V1: &str = include_str!("../../../tests/samples/membership-v1.json");

pub fn membership() -> Membership {
    crate::save::parse(MEMBERSHIP_V1).unwrap()
}

#[test]
fn a_membership_of_version_1_opens_whole() {
    let Membership { ticket, view, .. } = membership();
    assert_eq!(
        (
            view.about.unwrap().code,
            view.me().unwrap().person.name.as_str()
        ),
        (ticket.code, "Child 00")
    );
    assert_eq!(
        (view.past.len(), view.own_tables().len(), view.games.len()),
        (1, 1, 2)
    );
    assert_eq!(crate::save::encode(&membership()), MEMBERSHIP_V1.trim_end());
}
