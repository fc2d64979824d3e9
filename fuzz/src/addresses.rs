//! Short texts that people type or pass on.

use app::{
    coach::{homework::Homework, pasted},
    play::link::Query,
};
use protocol::RoomCode;
use rules::{Game, Position, Setup, Variant, written};

use crate::Parser;

/// A position, a space and moves.
pub const NOTATION: Parser = Parser {
    name: "notation",
    check: |input| {
        let text = String::from_utf8_lossy(input);
        let (position, moves) = text.split_once(' ').unwrap_or((&text, ""));
        let Ok(start) = position.parse::<Position>() else {
            return;
        };
        assert_eq!(start.to_string().parse(), Ok(start));
        let setup = Setup {
            start,
            ..Setup::STANDARD
        };
        let mut game = Game::new(setup);
        let _ = game.play_all(moves);
        assert_eq!(game.position().total(), start.total());
        assert_eq!(Game::replay(setup, &game.to_string()), Ok(game));
    },
    seeds: || vec![format!("{} 3621", Position::STANDARD)],
};

pub const LINKS: Parser = Parser {
    name: "links",
    check: |input| {
        let query = Query(String::from_utf8_lossy(input).into_owned());
        assert_eq!(query.without("lang").get("lang"), None);
        if let Ok((homework, report)) = Homework::read(&query) {
            let again = homework.query(report.as_ref());
            assert_eq!(Homework::read(&again), Ok((homework, report)));
        }
        if let Ok((game, _)) = query.game() {
            let again = Query::of_game(&game.setup(), &game.to_string(), query.opponent());
            assert_eq!(again.game(), Ok((game, None)));
        }
    },
    seeds: || {
        vec![
            "moves=21&stones=5&capture=empty&first=far&lang=hi".into(),
            "moves=6&position=0%2C0,0,3,2,1,19,1,0,0,0,0,0,22&vs=hard".into(),
            "title=5+B&t=7.oware&t=b4.standard.0.0.0.3.2.1.19.1.0.0.0.0.0.22&marks=rw&check=0"
                .into(),
        ]
    },
};

/// What is pasted on the analysis board, or given to `kalah`.
pub const BOARDS: Parser = Parser {
    name: "boards",
    check: |input| {
        let text = String::from_utf8_lossy(input);
        for setup in Variant::ALL.map(Variant::setup) {
            let _ = (
                written::read_board(&text, setup),
                written::read_game(&text, setup),
            );
            let read = |text: &str| pasted::read(text, setup).map(|read| read.board);
            let Ok(board) = read(&text) else { continue };
            let record = written::write(&board.shown).filter(|_| !board.shown.plies().is_empty());
            if let Some(record) = record {
                let again = written::read(&record, board.shown.setup().rules.setup());
                assert_eq!(again.map(|read| read.game).as_ref(), Ok(&board.shown));
            }
            assert_eq!(read(&board.address()), Ok(board));
        }
    },
    seeds: || {
        vec![
            "०, 2, 0 1 4 2 | 13\n0,0,1,5,1,0,19.".into(),
            "see https://mancala.example/analysis?moves=31&line=3621&first=far!".into(),
            "[FEN \"4-4-4-4-4-4-4-4-4-4-4-4-0-0-N\"]\n\n1. f {é} F+2 (1... A) 2. bE 25-23".into(),
            "position startpos moves FfBe".into(),
            "1) 76(10) 98 2) 66 87 (4) 3) 12х ½-½".into(),
            "2,t,24S,2S,9S,3S,9S,1S/2S,11S,2S,t,2,9S,9S,4S 36 39 N 16".into(),
        ]
    },
};

pub const CODES: Parser = Parser {
    name: "codes",
    check: |input| {
        if let Ok(code) = RoomCode::find(&String::from_utf8_lossy(input)) {
            assert_eq!(RoomCode::find(&code.join_path()), Ok(code));
        }
    },
    seeds: || {
        vec![
            "चलो खेलें! https://mancala.example/join/BDFHJK?lang=hi".into(),
            "it’s bdf-hjk".into(),
        ]
    },
};
