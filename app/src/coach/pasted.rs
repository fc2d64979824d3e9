//! Reading a position, a game's digits or one of our links, as people paste or type them.

use rules::{Game, Hole, Pit, Position, PositionError, ReplayError, Ruleset, Setup, Variant};

use super::analysis::Exploration;
use crate::play::link::{LinkError, Query, without_punctuation};

/// Several times the longest link in the longest chat message that would carry it.
pub const MOST_CHARACTERS: usize = 4_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Unreadable {
    /// It has no number and no link.
    Empty,
    TooLong,
    Length {
        found: usize,
        wanted: usize,
    },
    /// What stands in the place of this hole's count. Places are counted from 1.
    Count {
        place: usize,
        hole: Hole,
        text: String,
    },
    /// More than this many.
    TooManyStones(u8),
    /// Digits that are a board and also a game.
    Ambiguous,
    /// This game would be over.
    Over(Variant),
    Move(ReplayError),
    /// A link that holds no board, such as an invite.
    NoBoard,
    Link(LinkError),
}

/// A position is from the near side, which moves. A game begins at the usual start. A link brings
/// its own rules, and the others get `rules`.
pub fn read(text: &str, rules: Ruleset) -> Result<Exploration, Unreadable> {
    if text.chars().count() > MOST_CHARACTERS {
        return Err(Unreadable::TooLong);
    }
    let text: String = text.chars().filter_map(plain).collect();
    if let Some(link) = text.split_whitespace().find(|word| {
        ["=", "://", "/analysis"]
            .iter()
            .any(|sign| word.contains(sign))
    }) {
        return read_link(link);
    }
    let (setup, shape) = (rules.setup(), rules.shape());
    let (wanted, fields) = (shape.size(), fields(&text, shape.size()));
    let game = Game::replay(setup, &fields.concat());
    let is_pit = |digit| Pit::from_digit(digit).is_some_and(|pit| shape.has(pit));
    let is_moves = |field: &&str| field.chars().all(is_pit);
    let game = match (fields.len(), game) {
        _ if !text.contains(|symbol: char| symbol.is_ascii_digit()) => Err(Unreadable::Empty),
        (found, Ok(game)) if found == wanted && game.plies().len() == wanted => {
            Err(Unreadable::Ambiguous)
        }
        (found, _) if found == wanted => Ok(Game::new(Setup {
            start: position(&fields, rules)?,
            ..setup
        })),
        (_, Ok(game)) => Ok(game),
        (1, Err(fault)) => Err(Unreadable::Move(fault)),
        // So far from a board's length, all of them pits, it was meant as a game.
        (found, Err(fault)) if found.abs_diff(wanted) > 4 && fields.iter().all(is_moves) => {
            Err(Unreadable::Move(fault))
        }
        (found, Err(_)) => Err(Unreadable::Length { found, wanted }),
    };
    game.map(Exploration::new)
}

/// Western digits for Devanagari ones, and nothing for the unseen marks that chat apps add.
fn plain(symbol: char) -> Option<char> {
    match symbol {
        '०'..='९' => char::from_digit(symbol as u32 - '०' as u32, 10),
        '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => None,
        _ => Some(symbol),
    }
}

fn fields(text: &str, wanted: usize) -> Vec<&str> {
    let separates =
        |symbol: char| symbol.is_whitespace() || ",;|/+()[]{}\"'`“”।،，".contains(symbol);
    let text = text.trim_end_matches(|symbol| separates(symbol) || symbol == '.');
    let text = text.trim_start_matches(|symbol| separates(symbol) && symbol != ',');
    let parted: Vec<_> = text
        .split(separates)
        .filter(|field| !field.is_empty())
        .collect();
    // The right number of commas shows which count is missing.
    if parted.len() != wanted && text.split(',').count() == wanted {
        return text.split(',').map(str::trim).collect();
    }
    parted
}

fn position(fields: &[&str], rules: Ruleset) -> Result<Position, Unreadable> {
    let (shape, mut counts) = (rules.shape(), Vec::new());
    for ((place, hole), &field) in (1..).zip(shape.holes()).zip(fields) {
        let count = field
            .parse()
            .ok()
            .filter(|&count| count <= shape.most_stones);
        counts.push(count.ok_or_else(|| Unreadable::Count {
            place,
            hole,
            text: field.into(),
        })?);
    }
    let position = shape
        .board(&counts)
        .map_err(|_| Unreadable::TooManyStones(shape.most_stones))?;
    (!position.is_over(rules))
        .then_some(position)
        .ok_or(Unreadable::Over(rules.variant()))
}

fn read_link(link: &str) -> Result<Exploration, Unreadable> {
    let link = without_punctuation(link.split('#').next().unwrap_or(link));
    let query = Query(link.rsplit('?').next().unwrap_or(link).into());
    let has_board = ["moves", "line", "position", "stones", "capture", "game"]
        .iter()
        .any(|name| query.get(name).is_some());
    match Exploration::of(&query) {
        _ if !has_board && !link.contains("/analysis") => Err(Unreadable::NoBoard),
        Ok((exploration, None)) => Ok(exploration),
        Ok((_, Some(fault))) => Err(Unreadable::Move(fault)),
        Err(error) => Err(link_fault(&query, error)),
    }
}

/// Why a link's board cannot be used, with the hole that is wrong.
pub fn link_fault(query: &Query, error: LinkError) -> Unreadable {
    let variant = query.variant().unwrap_or_default();
    let hole = |place: usize| {
        let text = query.get("position")?.split(',').nth(place - 1)?.into();
        let hole = variant.description().shape.holes().nth(place - 1)?;
        Some(Unreadable::Count { place, hole, text })
    };
    match error {
        LinkError::Board(PositionError::Count { place, .. }) => hole(place),
        LinkError::AlreadyOver => Some(Unreadable::Over(variant)),
        _ => None,
    }
    .unwrap_or(Unreadable::Link(error))
}

#[cfg(test)]
mod tests {
    use rules::{CaptureRule, MoveError};

    use super::*;

    const BOARD: &str = "0,2,0,1,4,2,13,0,0,1,5,1,0,19";

    fn address(text: &str) -> Result<String, Unreadable> {
        read(text, CaptureRule::Standard.rules()).map(|read| read.address())
    }

    #[test]
    fn a_board_reads_the_same_however_it_is_written() {
        for text in [
            BOARD.into(),
            BOARD.replace(',', " "),
            BOARD.replace(',', ", ") + ".",
            BOARD.replace(',', "\r\n"),
            BOARD.replace(',', "\t"),
            format!("\u{feff}[{BOARD},]\n"),
            "0 2 0 1 4 2 | 13\n0\u{a0}0 1 5 1 0 | 19".into(),
            "\u{200e}०,२,०,१,४,२,१३,०,०,१,५,१,०,१९।".into(),
            format!(
                "Look! (https://mancala.example/?position={}&vs=hard).",
                BOARD.replace(',', "%2C")
            ),
            format!("position={BOARD}"),
        ] {
            assert_eq!(
                address(&text),
                Ok(format!("/analysis?position={BOARD}")),
                "{text}"
            );
        }
    }

    #[test]
    fn a_game_reads_the_same_however_it_is_written() {
        for text in [
            "3621",
            " 3 6 2 1\n",
            "36, 21",
            "३६२१",
            "देखो mancala.example/review?moves=3621&vs=easy#top।",
        ] {
            assert_eq!(address(text), Ok("/analysis?moves=3621".into()), "{text}");
        }
        assert_eq!(
            read("36", CaptureRule::Empty.rules()).unwrap().address(),
            "/analysis?moves=36&capture=empty"
        );
    }

    #[test]
    fn what_cannot_be_read_names_its_cause() {
        let far_three = |field: &str| Unreadable::Count {
            place: 10,
            hole: Hole::Far(Pit::ALL[2]),
            text: field.into(),
        };
        let empty_pit = ReplayError {
            number: 2,
            symbol: '3',
            cause: MoveError::EmptyPit(Pit::ALL[2]),
        };
        for (text, cause) in [
            (" \n", Unreadable::Empty),
            ("hello", Unreadable::Empty),
            (&"4 ".repeat(2_001), Unreadable::TooLong),
            (
                "4,4,4,4,4,4,4,4,4,4,4,4",
                Unreadable::Length {
                    found: 12,
                    wanted: 14,
                },
            ),
            ("4 4 4 4 4 4 0 4 4 x 4 4 4 0", far_three("x")),
            ("4 4 4 4 4 4 0 4 4 -4 4 4 4 0", far_three("-4")),
            ("4,4,4,4,4,4,0,4,4,,4,4,4,0", far_three("")),
            (
                "/analysis?position=4,4,4,4,4,4,0,4,4,999,4,4,4,0",
                far_three("999"),
            ),
            (
                "4 4 4 4 4 4 90 4 4 4 4 4 4 0",
                Unreadable::TooManyStones(120),
            ),
            (
                "0 0 0 0 0 0 9 4 4 4 4 4 4 0",
                Unreadable::Over(Variant::Kalah),
            ),
            ("5 5 2 5 6 3 3 5 4 6 1 4 6 5", Unreadable::Ambiguous),
            ("3 3 1", Unreadable::Move(empty_pit)),
            (
                "https://mancala.example/join/BCDFGH?in=hi",
                Unreadable::NoBoard,
            ),
            ("?moves=3&capture=all", Unreadable::Link(LinkError::Capture)),
        ] {
            assert_eq!(address(text), Err(cause), "{text}");
        }
    }
}
