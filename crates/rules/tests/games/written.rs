//! Boards and games as people and other programs write them.

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::SmallRng};
use rules::{
    Game, Hole, MoveError, ReplayError, Setup, Side,
    Variant::{self, Kalah, Oware, Toguz},
    written::{self, Unreadable},
};

use crate::{
    every_game::{random_game, setups},
    pit, vectors,
};

fn read(text: &str, variant: Variant) -> Result<Game, Unreadable> {
    written::read(text, variant.setup()).map(|read| read.game)
}

fn board(variant: Variant, position: &str, mover: Side) -> Game {
    Game::new(Setup::read(position, variant.rules(), mover).unwrap())
}

#[track_caller]
fn assert_all(variant: Variant, texts: &[&str], expected: &Game) {
    for text in texts {
        assert_eq!(read(text, variant).as_ref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_board_reads_the_same_however_it_is_written() {
    const BOARD: &str = "0,2,0,1,4,2,13,0,0,1,5,1,0,19";
    let texts = [
        BOARD,
        &BOARD.replace(',', " "),
        &BOARD.replace(',', "-"),
        &(BOARD.replace(',', ", ") + "."),
        &BOARD.replace(',', "\r\n"),
        &BOARD.replace(',', "\t"),
        &format!("\u{feff}[{BOARD},]\n"),
        "0 2 0 1 4 2 | 13\n0\u{a0}0 1 5 1 0 | 19",
        "\u{200e}०,२,०,१,४,२,१३,०,०,१,५,१,०,१९।",
    ];
    assert_all(Kalah, &texts, &board(Kalah, BOARD, Side::South));
}

#[test]
fn digits_read_the_same_however_they_are_written() {
    let texts = [
        "3621",
        "3621.",
        " 3 6 2 1\n",
        "36, 21",
        "3-6-2-1",
        "(3 6) (2 1)",
        "३६२१",
        "1. 36 21",
        "1. 3 6 2. 2 1 *",
        "1) 3 2) 6 3) 2 4) 1",
        "1.3 1... 6 2.2 1.",
        "௩௬௨௧",
        "{3621}",
        "1. (3 6) (2 1)",
        "1. 3 6 2. 2 1 25-23",
        "1. 3 6 (1. 2) 2. 2 $1 1 {4 5}",
        "36 (or 2) 21",
        "[Event \"a\"]\n\n1. 3 6 {a; b} ; 4 {5\n2. 2 1",
    ];
    let game = Game::replay(Kalah.setup(), "3621").unwrap();
    assert_all(Kalah, &texts, &game);
    let game = Game::replay(Toguz.setup(), "7968").unwrap();
    let game_of_mangala = Game::replay(Variant::Mangala.setup(), "12").unwrap();
    assert_all(Kalah, &["[Variant \"Mangala\"] 1. 1 2"], &game_of_mangala);
    assert_all(Toguz, &["7968", "7 9 6 8", "1. 7 9 2. 6 8"], &game);
}

#[test]
fn fault_63_oware_is_read_in_letters_whichever_game_is_chosen() {
    let texts = [
        "FfBe",
        "(FfBe)",
        "F, f, B, e.",
        "1. F f 2. B e",
        "1.F! f {a [fair] start, e.g. 2.} 2. B (2. A (2. C) b) 2... e 25-23",
        "position startpos moves FfBe",
        "position fen 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves FfBe",
        "[Variant \"Oware Abapa\"]\r\n[Event \"A \\\"[1]\\\" b\"]\r\n\r\n1. F f 2.\r\nB e *\r\n",
    ];
    let game = Game::replay(Oware.setup(), "6625").unwrap();
    assert_all(Oware, &texts, &game);
    assert_all(Kalah, &texts, &game);
    let north_first = Game::replay(Oware.setup().rematch(), "66").unwrap();
    assert_all(Oware, &["fF"], &north_first);
}

#[test]
fn fault_63_position_strings_name_their_game_and_their_mover() {
    let starts = [
        "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
        "4S,4S,4S,4S,4S,4S/4S,4S,4S,4S,4S,4S 0 0 S 1",
    ];
    assert_all(Kalah, &starts, &Game::new(Oware.setup()));
    let texts = [
        "0-0-1-2-3-4-5-0-0-0-0-6-13-14-N",
        "0 0 1 2 3 4 5 0 0 0 0 6 13 14 n",
        "\"6S,4,5S/2,1S,2S,3S,4S 13 14 N 31\"",
    ];
    let position = "5,0,0,0,0,6,14,0,0,1,2,3,4,13";
    assert_all(Oware, &texts, &board(Oware, position, Side::North));
    assert_all(
        Kalah,
        &["2,t,24S,2S,9S,3S,9S,1S/2S,11S,2S,t,2,9S,9S,4S 36 39 S 16"],
        &board(
            Toguz,
            "2,11,2,x,0,0,9,9,4,36,1,9,3,9,2,24,x,0,0,39",
            Side::South,
        ),
    );
}

#[test]
fn fault_63_stores_that_come_last_are_read_so_or_asked_about() {
    let starts = [
        "4 4 4 4 4 4 4 4 4 4 4 4 0 0",
        "4,4,4,4,4,4,4,4,4,4,4,4,0,0",
        "4 4 4 4 4 4 0 4 4 4 4 4 4 0",
    ];
    assert_all(Oware, &starts, &Game::new(Oware.setup()));
    const TWOS: &str = "2,2,2,2,2,2,2,2,2,2,2,2,0,0";
    for variant in [Kalah, Oware] {
        assert_all(variant, &[TWOS], &board(variant, TWOS, Side::South));
    }
    const OURS: &str = "1,0,2,0,4,1,13,1,2,1,4,0,6,13";
    let texts = [OURS, "1 0 2 0 4 1 13\n1 2 1 4 0 6 13"];
    assert_all(Oware, &texts, &board(Oware, OURS, Side::South));
    for text in [&OURS.replace(',', " "), "1,0,2,0,4,1\n13,1,2,1,4,0\n6,13"] {
        assert_eq!(read(text, Oware), Err(Unreadable::UnclearStores));
    }
}

#[test]
fn fault_63_a_drawn_board_is_read_as_it_looks() {
    const SOUTH: &str = "4,4,0,5,5,5,1,5,4,4,4,4,3,0";
    let drawings = [
        "  3 4 4 4 4 5\n0             1\n  4 4 0 5 5 5\n",
        "\r\n| 3 | 4 | 4 | 4 | 4 | 5 |\r\n[0]   [1]\r\n\r\n| 4 | 4 | 0 | 5 | 5 | 5 |",
    ];
    for variant in [Kalah, Oware] {
        assert_all(variant, &drawings, &board(variant, SOUTH, Side::South));
    }
    let for_north = written::read(drawings[0], Kalah.setup().rematch()).unwrap();
    let north = "5,4,4,4,4,3,0,4,4,0,5,5,5,1";
    assert_eq!(for_north.game, board(Kalah, north, Side::North));
}

#[test]
fn fault_63_rows_whose_stores_stand_elsewhere_are_asked_about() {
    for text in [
        "4 4 0 5 5 5\n5 4 4 4 4 3\n1 0",
        "[4,4,0,5,5,5],[5,4,4,4,4,3],[1,0]",
        "0\n3 4 4 4 4 5\n4 4 0 5 5 5\n1",
        "0 3 4 4 4 4 5 1\n  4 4 0 5 5 5",
    ] {
        assert_eq!(read(text, Kalah), Err(Unreadable::UnclearLayout), "{text}");
    }
    let ours = [
        "4,4,0,5,5,5,1,5,\n4,4,4,4,3,0",
        "4 4 0 5 5 5 (1) 5 4 4 4 4 3 (0)",
    ];
    let expected = board(Kalah, "4,4,0,5,5,5,1,5,4,4,4,4,3,0", Side::South);
    assert_all(Kalah, &ours, &expected);
}

#[test]
fn fault_63_a_record_may_play_on_after_a_store_has_over_half() {
    let text = "[FEN \"1-0-0-0-0-1-1-3-0-0-0-0-23-19-S\"] 12. F+2 b 13. A c";
    let read = written::read(text, Oware.setup()).unwrap();
    assert_eq!((read.game.to_string().as_str(), read.unplayed), ("6", 3));
}

#[test]
fn toguz_is_read_and_written_as_at_tournaments() {
    const RECORD: &str = "1. 76(10) 98 2. 66 87(4) 3. 12(22) 76(8) 4. 25(34) 78 5. 48(38) 36X";
    let texts = [
        RECORD,
        &RECORD.replace('(', " (").replace('X', "х"),
        &format!("[Site \"https://example.org/1\"]\n\n{RECORD} 1-0"),
        "76 98 66 87 12 76 25 78 48 36",
    ];
    let game = Game::replay(Toguz.setup(), "7968172743").unwrap();
    assert_all(Toguz, &texts, &game);
    assert_all(Kalah, &texts[..3], &game);
    assert_eq!(written::write(&game).unwrap(), RECORD);
}

#[test]
fn oware_is_written_with_its_captures_and_kalah_has_no_notation() {
    let setup = Setup::read("0,0,0,0,0,1,23,1,3,0,0,0,0,20", Oware.rules(), Side::North);
    assert_eq!(
        written::write(&Game::replay(setup.unwrap(), "6").unwrap()).unwrap(),
        "[Variant \"Oware Abapa\"]\n[FEN \"1-3-0-0-0-0-0-0-0-0-0-1-20-23-N\"]\n\n1. f+2 23-25"
    );
    assert_eq!(written::write(&Game::new(Kalah.setup())), None);
}

#[test]
fn what_cannot_be_read_names_its_cause() {
    let far_three = |field: &str| Unreadable::Count {
        place: 10,
        hole: Hole::Far(pit(3)),
        text: field.into(),
        most: 120,
    };
    let empty_pit = |number, symbol| {
        let cause = MoveError::EmptyPit(pit(3));
        Unreadable::Move(ReplayError {
            number,
            symbol,
            cause,
        })
    };
    let not_a_move = |number, text: &str| Unreadable::NotAMove {
        number,
        text: text.into(),
    };
    let wrong_landing = Unreadable::WrongLanding {
        number: 2,
        text: "97".into(),
        landing: pit(8),
    };
    let (short, lopsided) = ("4-4-4-0-0-S", "4S,4S,4S,4S,4S/4S,6 0 0 S 1");
    #[rustfmt::skip]
    let cases = [
        (Kalah, " \n", Unreadable::Empty),
        (Kalah, "hello", Unreadable::Empty),
        (Kalah, "4,4,4,4,4,4,4,4,4,4,4,4", Unreadable::Length { found: 12, wanted: 14 }),
        (Kalah, "4 4 4 4 4 4 0 4 4 x 4 4 4 0", far_three("x")),
        (Kalah, "4 4 4 4 4 4 0 4 4 -4 4 4 4 0", far_three("-4")),
        (Kalah, "4,4,4,4,4,4,0,4,4,,4,4,4,0", far_three("")),
        (Kalah, "4 4 4 4 4 4 90 4 4 4 4 4 4 0", Unreadable::TooManyStones { found: 138, most: 120 }),
        (Kalah, "5 5 2 5 6 3 3 5 4 6 1 4 6 5", Unreadable::BoardOrGame),
        (Kalah, "3 3 1", empty_pit(2, '3')),
        (Kalah, "1. 3 6 3. 2 1", Unreadable::Numbering { found: 3, expected: 2 }),
        (Kalah, "1. 3 6 2. 2 1 12-11", not_a_move(5, "12-11")),
        (Kalah, "CaC", empty_pit(3, 'C')),
        (Oware, "ffbe", Unreadable::WrongTurn { number: 2, symbol: 'f' }),
        (Oware, "1. F f 2. G", not_a_move(3, "G")),
        (Oware, "1. F f {never closed 2 B", not_a_move(3, "{never")),
        (Oware, "[Event \"1\"]\n1. F\n\n[Event \"2\"]\n1. A", Unreadable::SeveralGames),
        (Oware, short, Unreadable::PositionString(short.into())),
        (Oware, lopsided, Unreadable::PositionString(lopsided.into())),
        (Toguz, "76 97 66", wrong_landing),
    ];
    for (variant, text, cause) in cases {
        assert_eq!(read(text, variant), Err(cause), "{text}");
    }
}

#[test]
fn whole_games_are_read_with_their_score() {
    for variant in Variant::ALL {
        for row in vectors(variant, "games").iter().take(20) {
            let text = format!("{} {}-{}", row[0], row[1], row[2]);
            let game = Game::replay(variant.setup(), &row[0]).unwrap();
            assert_all(variant, &[&text], &game);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_is_read_back(setup in setups(vec![Oware.rules(), Toguz.rules()]), seed: u64, plies in 1..300usize) {
        let whole = random_game(setup, &mut SmallRng::seed_from_u64(seed));
        let usual = random_game(setup.rules.setup(), &mut SmallRng::seed_from_u64(seed));
        let later = Game::new(Setup { start: usual.prefix(plies).position(), ..setup });
        for game in [whole.prefix(plies), usual.prefix(plies), later] {
            let text = written::write(&game).unwrap();
            prop_assert_eq!(read(&text, setup.variant()), Ok(game), "{}", text);
        }
    }
}
