//! A game's moves, as our digits or in its own notation.

use super::{
    fault::Unreadable,
    games,
    notation::{Notation, WrittenMove},
    text,
};
use crate::{Game, Halt, Hole, MoveError, Pit, ReplayError, Setup, Step, Variant};

const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// What a text was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub game: Game,
    /// How many moves were left out, because a store held more than half. Some players go on then.
    pub unplayed: usize,
}

/// Where a game begins.
#[derive(Clone, Copy)]
pub enum Start {
    /// The text gave it, so the move numbers may begin anywhere.
    Named(Setup),
    /// The moves may yet show another game or opener.
    Assumed(Setup),
}

pub fn read(text: &str, start: Start) -> Result<Reading, Unreadable> {
    let (Start::Named(setup) | Start::Assumed(setup)) = start;
    if let Some(read) = in_notation(text, start) {
        return read;
    }
    let ours = in_digits(text, start);
    let (Err(fault), Start::Assumed(_)) = (&ours, start) else {
        return ours;
    };
    let fails_at_once = matches!(
        fault,
        Unreadable::Move(ReplayError {
            number: 1,
            cause: MoveError::NotAPit(_),
            ..
        })
    );
    let as_other = |variant: Variant| {
        let other = Setup {
            opener: setup.opener,
            ..variant.setup()
        };
        in_notation(text, Start::Assumed(other)).filter(|read| read.is_ok() || fails_at_once)
    };
    Variant::ALL.into_iter().find_map(as_other).unwrap_or(ours)
}

/// Whether the text begins with a move number.
pub fn is_numbered(text: &str) -> bool {
    number_mark(text).is_some()
}

/// Whether it begins with a move that cannot be a count.
pub fn begins_with_letters(text: &str) -> bool {
    let first = text::numbers(text).first().copied().unwrap_or_default();
    let mut notations = Variant::ALL.into_iter().filter_map(games::notation);
    first.starts_with(char::is_alphabetic)
        && notations.any(|notation| (notation.read_word)(first).is_some())
}

/// What follows each move number, if the text begins with one.
fn number_mark(text: &str) -> Option<char> {
    let text = text.trim_start_matches(text::separates_words);
    ['.', ')'].into_iter().find(|&mark| {
        after_number(text, mark).is_some_and(|(_, rest)| !text::bare(rest).is_empty())
    })
}

fn after_number(word: &str, mark: char) -> Option<(usize, &str)> {
    let (digits, rest) = word.split_once(mark)?;
    Some((digits.parse().ok()?, rest.trim_start_matches('.')))
}

/// The words of a game, without its move numbers, its remarks and a result such as `1-0`.
fn words(text: &str, start: Start) -> Result<Vec<&str>, Unreadable> {
    let all: Vec<_> = (text.split(text::separates_words))
        .filter(|word| !word.is_empty())
        .collect();
    let (mark, mut latest) = (number_mark(text), None);
    let mut words = Vec::new();
    for (place, &word) in (1..).zip(&all) {
        let expected = latest.map_or(1, |latest: usize| latest.saturating_add(1));
        let word = match mark.and_then(|mark| after_number(word, mark)) {
            // The second player's move may repeat the number.
            Some((found, rest))
                if found == expected
                    || latest.map_or(matches!(start, Start::Named(_)), |last| last == found) =>
            {
                latest = Some(found);
                rest
            }
            // The last move may have a full stop.
            Some((_, "")) if place == all.len() => word,
            Some((found, _)) => return Err(Unreadable::Numbering { found, expected }),
            None => word,
        };
        words.push(word.trim_end_matches(['!', '?', '.']));
    }
    // `$1` is a remark, as programs write one.
    words.retain(|word| !word.is_empty() && !word.starts_with('$'));
    words.pop_if(|word| RESULTS.contains(word));
    Ok(words)
}

/// Both stores, if the word could be those, as `25-23` could.
fn score(word: &str) -> Option<[u8; 2]> {
    let (one, other) = word.split_once(['-', ':'])?;
    Some([one.parse().ok()?, other.parse().ok()?])
}

/// The text without its comments. Brackets around the whole of it hold none.
fn uncommented(text: &str, is_side_line: fn(&str) -> bool) -> String {
    let moves = text::without_comments(text, "{(", is_side_line);
    match text::bare(&moves).is_empty() {
        true => text::bare(text).into(),
        false => moves,
    }
}

fn in_digits(text: &str, start: Start) -> Result<Reading, Unreadable> {
    let (Start::Named(setup) | Start::Assumed(setup)) = start;
    // Bare digits in brackets are the sowings of one turn.
    let moves = uncommented(text, |inside| {
        is_numbered(inside) || inside.contains(char::is_alphabetic)
    });
    let (mut reading, words) = (Reading::new(setup), words(&moves, start)?);
    let are_dashed = words.iter().rev().skip(1).any(|word| word.contains('-'));
    for (place, &word) in (1..).zip(&words) {
        match score(word).filter(|_| place == words.len()) {
            Some(_) if reading.game.is_over() => break,
            Some([one, other]) if place > 1 && !are_dashed => {
                if one.checked_add(other) == Some(setup.start.total()) {
                    break;
                }
                return Err(Unreadable::NotAMove {
                    number: reading.next_number(),
                    text: word.into(),
                });
            }
            _ => {}
        }
        for symbol in text::numbers(word).concat().chars() {
            let pit = Pit::from_digit(symbol).ok_or(MoveError::NotAPit(setup.start.shape().row()));
            reading.play(symbol, pit)?;
        }
    }
    Ok(reading)
}

/// `None` unless the game of `start` has a notation, and the text is in it.
fn in_notation(text: &str, start: Start) -> Option<Result<Reading, Unreadable>> {
    let (Start::Named(setup) | Start::Assumed(setup)) = start;
    let notation = games::notation(setup.variant())?;
    let moves = uncommented(text, |_| true);
    match words(&moves, start) {
        Ok(mut words) => {
            words.pop_if(|word| score(word).is_some());
            (notation.recognises)(&words, is_numbered(&moves))
                .then(|| play_words(&words, notation, start))
        }
        Err(fault) => Some(Err(fault)),
    }
}

fn play_words(words: &[&str], notation: &Notation, start: Start) -> Result<Reading, Unreadable> {
    let setup = match start {
        Start::Named(setup) => setup,
        Start::Assumed(setup) => {
            let first = words.first().and_then(|word| (notation.read_word)(word));
            let opener = first.and_then(|moves| moves.first()?.side);
            Setup {
                opener: opener.unwrap_or(setup.opener),
                ..setup
            }
        }
    };
    let mut reading = Reading::new(setup);
    for &word in words {
        let moves = (notation.read_word)(word).ok_or_else(|| Unreadable::NotAMove {
            number: reading.next_number(),
            text: word.into(),
        })?;
        for written in moves {
            reading.check(&written, word)?;
            reading.play(written.symbol, Ok(written.pit))?;
        }
    }
    Ok(reading)
}

impl Reading {
    fn new(setup: Setup) -> Reading {
        Reading {
            game: Game::new(setup),
            unplayed: 0,
        }
    }

    fn next_number(&self) -> usize {
        self.game.plies().len() + self.unplayed + 1
    }

    /// Holds what is written of the next move against the game.
    fn check(&self, written: &WrittenMove, word: &str) -> Result<(), Unreadable> {
        let (number, symbol) = (self.next_number(), written.symbol);
        let sides = written.side.zip(self.game.turn());
        if sides.is_some_and(|(written, mover)| written != mover) {
            return Err(Unreadable::WrongTurn { number, symbol });
        }
        let steps = self.game.preview(written.pit).unwrap_or_default();
        let landing = steps.iter().rev().find_map(|step| match *step {
            Step::Drop(Hole::Near(pit) | Hole::Far(pit)) => Some(pit),
            _ => None,
        });
        match written.landing.zip(landing) {
            Some((said, landing)) if said != landing => Err(Unreadable::WrongLanding {
                number,
                text: word.into(),
                landing,
            }),
            _ => Ok(()),
        }
    }

    fn play(&mut self, symbol: char, pit: Result<Pit, MoveError>) -> Result<(), ReplayError> {
        let number = self.next_number();
        match pit.and_then(|pit| self.game.play(pit)) {
            Ok(_) => {}
            Err(MoveError::GameOver) if self.ended_by_majority() => self.unplayed += 1,
            Err(cause) => {
                return Err(ReplayError {
                    number,
                    symbol,
                    cause,
                });
            }
        }
        Ok(())
    }

    fn ended_by_majority(&self) -> bool {
        let last = self.game.plies().last();
        last.is_some_and(|ply| self.game.steps(ply).contains(&Step::Halt(Halt::Majority)))
    }
}
