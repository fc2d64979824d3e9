use crate::{Game, Pit, Ply, Side};

/// How a game's own players write it. It is no part of the [`Description`](crate::Description), so
/// that a program which reads no such text does not carry it.
pub struct Notation {
    /// Whether a game's words are in this notation, and not our digits. It is also told whether the
    /// moves are numbered.
    pub recognises: fn(&[&str], bool) -> bool,
    /// The moves in one word, or `None` if it is anything else.
    pub read_word: fn(&str) -> Option<Vec<WrittenMove>>,
    pub write_move: fn(&Game, &Ply) -> String,
    /// For a game that is over.
    pub write_result: fn(&Game) -> String,
    /// What a record's `Variant` tag holds, if records have one.
    pub variant_tag: Option<&'static str>,
    /// How a record's `FEN` tag holds an unusual start.
    pub position_string: PositionString,
}

/// A move, and what its notation says of it besides the pit.
pub struct WrittenMove {
    pub symbol: char,
    pub pit: Pit,
    pub side: Option<Side>,
    /// The pit of either row in which the last stone falls.
    pub landing: Option<Pit>,
}

/// The ways in which other programs write a board with its mover.
#[derive(Clone, Copy)]
pub enum PositionString {
    /// `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`
    Aalina,
    /// `4S,4S,4S,4S,4S,4S/4S,4S,4S,4S,4S,4S 0 0 S 1`
    PlayStrategy,
}
