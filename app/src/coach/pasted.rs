//! Reading what is pasted on the analysis board: one of our links, or anything that `rules` reads.

use rules::{PositionError, Setup, Variant, written};

use super::analysis::Exploration;
use crate::play::link::{LinkError, Query, without_punctuation};

/// Several times the record of a long game with comments.
pub const MOST_CHARACTERS: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Unreadable {
    TooLong,
    Written(written::Unreadable),
    /// This game would be over.
    Over(Variant),
    /// A link that holds no board, such as an invite.
    NoBoard,
    Link(LinkError),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pasted {
    pub board: Exploration,
    /// Whether moves after the game's end were left out.
    pub is_cut_short: bool,
}

/// What the text does not say is taken from `setup`: the rules, who moves, and where a game begins.
pub fn read(text: &str, setup: Setup) -> Result<Pasted, Unreadable> {
    if text.chars().count() > MOST_CHARACTERS {
        return Err(Unreadable::TooLong);
    }
    let text = written::plain(text);
    let signs = ["=", "://", "/analysis"];
    let is_link = |word: &&str| signs.iter().any(|sign| word.contains(sign));
    // A link in a record's tags says where the game was played.
    let link = (text.split_whitespace().find(is_link)).filter(|_| !written::is_tag(&text));
    let (board, is_cut_short) = match (written::read(&text, setup), link) {
        (Ok(read), _) if read.game.setup().is_over() => {
            return Err(Unreadable::Over(read.game.setup().variant()));
        }
        (Ok(read), _) => (Exploration::new(read.game), read.unplayed > 0),
        (Err(_), Some(link)) => (read_link(link)?, false),
        (Err(fault), None) => return Err(Unreadable::Written(fault)),
    };
    Ok(Pasted {
        board,
        is_cut_short,
    })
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
        Ok((_, Some(fault))) => Err(Unreadable::Written(fault.into())),
        Err(error) => Err(link_fault(&query, error)),
    }
}

/// Why a link's board cannot be used, with the hole that is wrong.
pub fn link_fault(query: &Query, error: LinkError) -> Unreadable {
    let variant = query.variant().unwrap_or_default();
    let hole = |place: usize, most| {
        let text = query.get("position")?.split(',').nth(place - 1)?.into();
        let hole = variant.description().shape.holes().nth(place - 1)?;
        Some(Unreadable::Written(written::Unreadable::Count {
            place,
            hole,
            text,
            most,
        }))
    };
    match error {
        LinkError::Board(PositionError::Count { place, most }) => hole(place, most),
        LinkError::AlreadyOver => Some(Unreadable::Over(variant)),
        _ => None,
    }
    .unwrap_or(Unreadable::Link(error))
}

#[cfg(test)]
mod tests {
    use rules::{CaptureRule, Hole, Pit};

    use super::*;

    const BOARD: &str = "0,2,0,1,4,2,13,0,0,1,5,1,0,19";

    fn address(text: &str, setup: Setup) -> Result<String, Unreadable> {
        read(text, setup).map(|read| read.board.address())
    }

    #[test]
    fn a_link_is_found_in_a_message_but_not_in_a_record() {
        let message = format!(
            "Look! (https://mancala.example/?position={}&vs=hard).",
            BOARD.replace(',', "%2C")
        );
        let position = format!("position={BOARD}");
        for (text, query) in [
            (&*message, &*position),
            (&position, &position),
            (
                "देखो mancala.example/review?moves=3621&vs=easy#top।",
                "moves=3621",
            ),
            (
                "[Site \"https://example.org/?moves=1\"] 1. F f",
                "moves=66&game=oware",
            ),
        ] {
            assert_eq!(
                address(text, Setup::STANDARD),
                Ok(format!("/analysis?{query}")),
                "{text}"
            );
        }
    }

    #[test]
    fn fault_63_pasting_keeps_the_chosen_rules_and_mover() {
        let setup = CaptureRule::Empty.rules().setup().rematch();
        for (text, name) in [("36", "moves"), (BOARD, "position")] {
            assert_eq!(
                address(text, setup).unwrap(),
                format!("/analysis?{name}={text}&capture=empty&first=far")
            );
        }
    }

    #[test]
    fn what_cannot_be_read_names_its_cause() {
        let far_three = written::Unreadable::Count {
            place: 10,
            hole: Hole::Far(Pit::ALL[2]),
            text: "999".into(),
            most: 120,
        };
        for (text, cause) in [
            ("hello", Unreadable::Written(written::Unreadable::Empty)),
            (&"4 ".repeat(10_001), Unreadable::TooLong),
            (
                "/analysis?position=4,4,4,4,4,4,0,4,4,999,4,4,4,0",
                Unreadable::Written(far_three),
            ),
            (
                "0 0 0 0 0 0 9 4 4 4 4 4 4 0",
                Unreadable::Over(Variant::Kalah),
            ),
            (
                "https://mancala.example/join/BCDFGH?in=hi",
                Unreadable::NoBoard,
            ),
            ("?moves=3&capture=all", Unreadable::Link(LinkError::Capture)),
        ] {
            assert_eq!(address(text, Setup::STANDARD), Err(cause), "{text}");
        }
    }
}
