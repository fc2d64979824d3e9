//! A whole record of a game: tags such as `[Event "Final"]`, and then its moves.

use super::{
    fault::Unreadable,
    games,
    moves::{self, Reading, Start},
    position_strings, text,
};
use crate::{Game, Setup, Variant};

const GAME_TAG: &str = "Variant";
/// The tag that holds an unusual start.
const START_TAG: &str = "FEN";
/// How a game begins in what a program is told, and the word before its moves.
const COMMAND: [&str; 2] = ["position ", "moves"];

/// The name and the value of the tag that the text begins with, and the rest.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.trim_start().strip_prefix('[')?.split_once(' ')?;
    let rest = rest.trim_start().strip_prefix(['"', '“'])?;
    let is_end = |&(end, _): &(usize, &str)| rest[..end].trim_end().ends_with(['"', '”']);
    let (end, _) = rest.match_indices(']').find(is_end)?;
    let value = rest[..end].trim_end_matches(['"', '”', ' ']);
    (name.starts_with(char::is_alphabetic)).then_some((name, value, &rest[end + 1..]))
}

/// The game that a tag names, if it is one of ours.
fn named_game(name: &str, value: &str) -> Option<Variant> {
    let first_word = value.split(' ').next()?.to_ascii_lowercase();
    (first_word.parse().ok()).filter(|_| name.eq_ignore_ascii_case(GAME_TAG))
}

/// Whether a line begins with a tag.
pub fn is_tag(line: &str) -> bool {
    split_tag(line).is_some()
}

/// Whether anything comes before the moves.
pub(super) fn has_tags(text: &str) -> bool {
    is_tag(text) || text.trim_start().starts_with(COMMAND[0])
}

pub(super) fn read(mut text: &str, mut setup: Setup) -> Result<Reading, Unreadable> {
    let (mut position, openers) = (None, if is_tag(text) { "{;" } else { "" });
    while let Some((name, value, rest)) = split_tag(text) {
        position = position.or(name.eq_ignore_ascii_case(START_TAG).then_some(value));
        if let Some(named) = named_game(name, value).filter(|&named| named != setup.variant()) {
            setup = named.setup();
        }
        text = rest;
    }
    if text.lines().any(is_tag) {
        return Err(Unreadable::SeveralGames);
    }
    let uncommented = text::without_comments(text, openers, |_| false);
    let mut text = &*uncommented;
    if let Some(command) = text.trim_start().strip_prefix(COMMAND[0]) {
        let (start, moves) = command.split_once(COMMAND[1]).unwrap_or((command, ""));
        let start = start.trim().trim_start_matches("fen");
        (position, text) = ((start != "startpos").then_some(start), moves);
    }
    let start = match position {
        Some(position) => Start::Named(
            position_strings::read(position, setup.rules)
                .unwrap_or_else(|| Err(Unreadable::PositionString(position.into())))?,
        ),
        None => Start::Assumed(setup),
    };
    moves::read(text, start)
}

/// The game in its players' own notation, if they have one. Each tag has a line, and the moves share one.
pub fn write(game: &Game) -> Option<String> {
    let setup = game.setup();
    let notation = games::notation(setup.variant())?;
    let start = (setup != setup.rules.setup())
        .then(|| position_strings::write(&setup, notation.position_string));
    let mut record = String::new();
    for (name, value) in [
        (GAME_TAG, notation.variant_tag),
        (START_TAG, start.as_deref()),
    ] {
        record.extend(value.map(|value| format!("[{name} \"{value}\"]\n")));
    }
    if !record.is_empty() {
        record.push('\n');
    }
    for (number, pair) in (1..).zip(game.plies().chunks(2)) {
        record += &format!("{number}. ");
        record.extend(
            pair.iter()
                .map(|ply| (notation.write_move)(game, ply) + " "),
        );
    }
    record.extend(game.is_over().then(|| (notation.write_result)(game)));
    Some(record.trim_end().into())
}
