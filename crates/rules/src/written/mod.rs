//! Boards and games as people and other programs write them.
//!
//! Text in a game's own notation is read as that game, whichever rules were asked for, so a caller
//! looks at the rules of what it gets. Nothing here limits the length of a text.
//!
//! ```
//! use rules::{Setup, Variant, written};
//!
//! let read = written::read("1. F f 2. B e", Setup::STANDARD)?;
//! assert_eq!(read.game.setup().variant(), Variant::Oware);
//! assert_eq!(read.game.to_string(), "6625");
//! # Ok::<(), written::Unreadable>(())
//! ```

mod boards;
mod fault;
mod games;
mod moves;
mod notation;
mod position_strings;
mod records;
mod text;

pub use fault::Unreadable;
pub use moves::Reading;
pub use records::{is_tag, write};
pub use text::plain;

use crate::{Game, Pit, Setup};

/// Reads a board or a game. Where the text does not say otherwise, it has the rules and the opener of
/// `setup`, and a game also its start.
///
/// # Errors
/// When it is neither, or could be both.
pub fn read(text: &str, setup: Setup) -> Result<Reading, Unreadable> {
    let text = text::plain(text);
    let as_board = || {
        Ok(Reading {
            game: Game::new(boards::read(&text, setup)?),
            unplayed: 0,
        })
    };
    if records::has_tags(&text) || moves::is_numbered(&text) {
        return records::read(&text, setup);
    } else if position_strings::read(&text, setup.rules).is_some() {
        return as_board();
    }
    let shape = setup.rules.shape();
    let (wanted, fields) = (shape.size(), text::fields(&text, shape.size()));
    let is_pit = |digit| Pit::from_digit(digit).is_some_and(|pit| shape.has(pit));
    let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
    match (fields.len(), records::read(&text, setup)) {
        (found, Ok(read)) if found == wanted => match as_board() {
            Ok(_) if read.game.plies().len() == wanted => Err(Unreadable::BoardOrGame),
            Err(Unreadable::Count { .. } | Unreadable::TooManyStones { .. }) => Ok(read),
            board => board,
        },
        (_, Ok(read)) if !read.game.plies().is_empty() => Ok(read),
        (_, Err(fault)) if moves::begins_with_letters(&text) => Err(fault),
        _ if !has_digit => Err(Unreadable::Empty),
        (found, _) if found == wanted => as_board(),
        // A board has small counts, and a list far from its length with nothing but pits is a game.
        (found, Err(fault))
            if found == 1
                || fields.iter().all(|field| field.len() > 1)
                || (found.abs_diff(wanted) > 4 && fields.concat().chars().all(is_pit)) =>
        {
            Err(fault)
        }
        (found, _) => Err(Unreadable::Length { found, wanted }),
    }
}

/// Reads text that is known to be a board, on which the game may be over.
///
/// # Errors
/// When it is none, or could be two.
pub fn read_board(text: &str, setup: Setup) -> Result<Setup, Unreadable> {
    boards::read(&text::plain(text), setup)
}

/// Reads text that is known to be a game. One with no move yet is blank, or has only tags.
///
/// # Errors
/// At the first thing that is no legal move.
pub fn read_game(text: &str, setup: Setup) -> Result<Reading, Unreadable> {
    let text = text::plain(text);
    let read = records::read(&text, setup)?;
    let is_game =
        !read.game.plies().is_empty() || text.trim().is_empty() || records::has_tags(&text);
    is_game.then_some(read).ok_or(Unreadable::Empty)
}
