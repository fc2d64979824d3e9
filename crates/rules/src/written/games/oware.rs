//! Oware Game Notation. South's pits are A to F and North's a to f, and `+3` follows a capture of three.

use crate::{
    Game, Pit, Ply, Side,
    written::notation::{Notation, PositionString, WrittenMove},
};

/// The letter of each side's pit 1.
const FIRST_LETTERS: [u8; 2] = *b"Aa";

pub static NOTATION: Notation = Notation {
    recognises: |words, _| words.first().is_some_and(|word| read_word(word).is_some()),
    read_word,
    write_move,
    write_result: |game| format!("{}-{}", game.store(Side::South), game.store(Side::North)),
    variant_tag: Some("Oware Abapa"),
    position_string: PositionString::Aalina,
};

/// Programs run a game's letters together, as in `FfBe`.
fn read_word(mut word: &str) -> Option<Vec<WrittenMove>> {
    let mut moves = Vec::new();
    while !word.is_empty() {
        let rest = word.strip_prefix(|symbol| matches!(symbol, 'A'..='F' | 'a'..='f'))?;
        let letter = word.as_bytes()[0];
        let side = Side::BOTH[usize::from(letter.is_ascii_lowercase())];
        moves.push(WrittenMove {
            symbol: letter.into(),
            pit: Pit::at(letter - FIRST_LETTERS[side.index()]),
            side: Some(side),
            landing: None,
        });
        word = match rest.strip_prefix('+') {
            Some(count) => count.trim_start_matches(|symbol: char| symbol.is_ascii_digit()),
            None => rest.strip_prefix('-').unwrap_or(rest),
        };
    }
    Some(moves)
}

fn write_move(_: &Game, ply: &Ply) -> String {
    let letter = char::from(FIRST_LETTERS[ply.side.index()] + ply.sowing.pit.index() as u8);
    match ply.sowing.capture {
        Some(capture) => format!("{letter}+{}", capture.stones),
        None => letter.into(),
    }
}
