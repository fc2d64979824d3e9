//! A board with its mover, as other programs write it. See [`PositionString`].

use super::{fault::Unreadable, games, notation::PositionString, text};
use crate::{Hole, Position, Ruleset, Setup, Shape, Side, Variant};

const MOVERS: [&str; 2] = ["S", "N"];
/// What stands for a closed pit: ours, PlayStrategy's, and their capitals.
const CLOSED: [&str; 4] = ["x", "t", "X", "T"];

/// `None` unless the text ends as a position string does. It is of the game that has such strings
/// and its number of pits, and gets `rules` if they are that game's.
pub fn read(text: &str, rules: Ruleset) -> Option<Result<Setup, Unreadable>> {
    let text = text::bare(text);
    let side = |name: &str| {
        let is_named = |side: &Side| MOVERS[side.index()].eq_ignore_ascii_case(name);
        Side::BOTH.into_iter().find(is_named)
    };
    let words: Vec<_> = text.split_whitespace().collect();
    let (fields, mover) = match words[..] {
        [rows, south, north, mover, ..] if rows.contains('/') && side(mover).is_some() => {
            let pits = pits_of_rows(rows);
            (pits.map(|pits| [pits, vec![south, north]].concat()), mover)
        }
        _ => {
            let mut fields = text::numbers(text);
            let mover = fields.pop().filter(|_| fields.len() > 1)?;
            (Some(fields), mover)
        }
    };
    let (opener, fields) = (side(mover)?, fields.unwrap_or_default());
    let fits = |rules: &Ruleset| {
        games::notation(rules.variant()).is_some() && rules.shape().size() == fields.len()
    };
    let mut choices = [rules].into_iter().chain(Variant::ALL.map(Variant::rules));
    let Some(rules) = choices.find(fits) else {
        return Some(Err(Unreadable::PositionString(text.into())));
    };
    let south = board(rules.shape(), rows_then_stores(rules.shape()), &fields);
    Some(south.map(|south| Setup {
        start: [south, south.flipped()][opener.index()],
        rules,
        opener,
    }))
}

/// PlayStrategy's rows in the order of sowing. It writes the top row first, and both from the left.
/// `4S` is a pit of four, and a number alone is so many empty pits.
fn pits_of_rows(rows: &str) -> Option<Vec<&str>> {
    let (top, bottom) = rows.split_once('/')?;
    let mut rows = [Vec::new(), Vec::new()];
    for (row, written) in rows.iter_mut().zip([bottom, top]) {
        for field in written.split(',') {
            match (field.strip_suffix(['S', 's']), field.parse::<u8>()) {
                (Some(count), _) => row.push(count),
                (None, Ok(empty)) => row.extend((0..empty).map(|_| "0")),
                (None, Err(_)) => row.push(field),
            }
        }
    }
    rows[1].reverse();
    (rows[0].len() == rows[1].len()).then(|| rows.concat())
}

pub fn write(setup: &Setup, style: PositionString) -> String {
    let south = [setup.start, setup.start.flipped()][setup.opener.index()];
    let (shape, mover) = (south.shape(), MOVERS[setup.opener.index()]);
    match style {
        PositionString::Aalina => {
            let counts = rows_then_stores(shape).map(|hole| format!("{}-", south[hole]));
            counts.collect::<String>() + mover
        }
        PositionString::PlayStrategy => format!(
            "{}/{} {} {} {mover} 1",
            written_row(&south, shape.pits().rev().map(Hole::Far).collect()),
            written_row(&south, shape.pits().map(Hole::Near).collect()),
            south[Hole::NearStore],
            south[Hole::FarStore],
        ),
    }
}

fn written_row(board: &Position, pits: Vec<Hole>) -> String {
    let is_empty = |&pit: &Hole| board[pit] == 0 && !board.is_closed(pit);
    let runs = pits.chunk_by(|one, next| is_empty(one) && is_empty(next));
    let field = |run: &[Hole]| match board[run[0]] {
        0 if board.is_closed(run[0]) => "t".into(),
        0 => run.len().to_string(),
        count => format!("{count}S"),
    };
    runs.map(field).collect::<Vec<_>>().join(",")
}

/// The order in which other programs list the holes.
pub fn rows_then_stores(shape: Shape) -> impl Iterator<Item = Hole> {
    (shape.pits().map(Hole::Near))
        .chain(shape.pits().map(Hole::Far))
        .chain([Hole::NearStore, Hole::FarStore])
}

/// The board whose holes, in this order, have these counts.
pub fn board(
    shape: Shape,
    holes: impl Iterator<Item = Hole>,
    fields: &[&str],
) -> Result<Position, Unreadable> {
    let (found, wanted, most) = (fields.len(), shape.size(), shape.most_stones);
    if found != wanted {
        return Err(Unreadable::Length { found, wanted });
    }
    let mut board = shape.empty();
    for ((place, hole), &field) in (1..).zip(holes).zip(fields) {
        match field.parse() {
            Ok(count) if count <= most => *board.count_mut(hole) = count,
            _ if CLOSED.contains(&field) && shape.can_close(hole) => board.close(hole),
            _ => {
                return Err(Unreadable::Count {
                    place,
                    hole,
                    text: field.into(),
                    most,
                });
            }
        }
    }
    let found = shape.holes().map(|hole| u32::from(board[hole])).sum();
    (found <= most.into())
        .then_some(board)
        .ok_or(Unreadable::TooManyStones { found, most })
}
