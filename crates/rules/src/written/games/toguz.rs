//! The notation of tournaments. A move is the pit that is sown and the pit in which its last stone
//! falls. `X` follows a new tuzdyk, and the mover's store follows a capture, as in `76(10)`.

use crate::{
    Game, Hole, Outcome, Pit, Ply, Side, Step,
    written::notation::{Notation, PositionString, WrittenMove},
};

/// Those who type in Cyrillic use the letter that looks the same.
const TUZDYK_MARKS: [char; 5] = ['X', 'x', 'Х', 'х', '×'];

pub static NOTATION: Notation = Notation {
    recognises,
    read_word,
    write_move,
    write_result: |game| match game.outcome() {
        Some(Outcome::Win(Side::South)) => "1-0".into(),
        Some(Outcome::Win(Side::North)) => "0-1".into(),
        Some(Outcome::Draw) | None => "1/2-1/2".into(),
    },
    variant_tag: None,
    position_string: PositionString::PlayStrategy,
};

/// Two digits alone are two moves, as in any other game.
fn recognises(words: &[&str], is_numbered: bool) -> bool {
    let is_move = |word: &&str| read_word(word).is_some();
    let is_marked = |word: &&str| word.len() > 2 && is_move(word);
    words.first().is_some_and(is_move)
        && (is_numbered || words.iter().any(is_marked) || words.get(1).is_some_and(is_move))
}

fn read_word(word: &str) -> Option<Vec<WrittenMove>> {
    let mut symbols = word.chars();
    let (symbol, landing) = (symbols.next()?, Pit::from_digit(symbols.next()?)?);
    let marks = symbols.as_str().trim_matches(TUZDYK_MARKS);
    if !marks.is_empty() {
        let store = marks.strip_prefix('(')?.strip_suffix(')')?;
        store.parse::<u8>().ok()?;
    }
    Some(vec![WrittenMove {
        symbol,
        pit: Pit::from_digit(symbol)?,
        side: None,
        landing: Some(landing),
    }])
}

fn write_move(game: &Game, ply: &Ply) -> String {
    let sowing = ply.sowing;
    let store = sowing.after[Hole::NearStore] - sowing.sweep.map_or(0, |sweep| sweep.near);
    let (mut landing, mut mark) = (sowing.pit, String::new());
    for step in game.steps(ply) {
        match step {
            Step::Drop(Hole::Near(pit) | Hole::Far(pit)) => landing = pit,
            Step::Capture { .. } => mark = format!("({store})"),
            Step::Close(_) => mark = "X".into(),
            _ => {}
        }
    }
    format!("{}{landing}{mark}", sowing.pit)
}
