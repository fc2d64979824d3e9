//! A board as a list of counts.

use super::{
    fault::Unreadable,
    games,
    position_strings::{self, board, rows_then_stores},
    text,
};
use crate::{Hole, Setup, Shape};

const GROUP_ENDS: &str = "\n|;/()[]{}";

/// The counts are from the side of the opener of `setup`, unless the text names the mover.
/// A drawing has South at the bottom.
pub fn read(text: &str, setup: Setup) -> Result<Setup, Unreadable> {
    if let Some(named) = position_strings::read(text, setup.rules) {
        return named;
    }
    let shape = setup.rules.shape();
    let fields = text::fields(text, shape.size());
    let with = |start| Setup { start, ..setup };
    let row = usize::from(shape.row());
    if group_lengths(text, "\n") == [row, 2, row] {
        let drawn = board(shape, as_drawn(shape), &fields)?;
        return Ok(with([drawn, drawn.flipped()][setup.opener.index()]));
    }
    let ours = board(shape, shape.holes(), &fields);
    let Ok(theirs) = board(shape, rows_then_stores(shape), &fields) else {
        return ours.map(with);
    };
    let may_be_theirs = games::notation(setup.variant()).is_some() && !shows_our_order(text, shape);
    // Our own form is taken at its word, unless it would be the usual start with the stores last.
    let is_their_start = with(theirs).stones_per_pit().is_some_and(|stones| {
        stones == setup.rules.description().stones || !has_all_commas(text, shape)
    });
    match ours {
        _ if is_their_start => Ok(with(theirs)),
        Ok(_) if !may_be_theirs && shows_another_order(text, shape) => {
            Err(Unreadable::UnclearLayout)
        }
        Ok(ours) if ours == theirs || !may_be_theirs || with(ours).stones_per_pit().is_some() => {
            Ok(with(ours))
        }
        Ok(ours) => match (with(ours).is_over(), with(theirs).is_over()) {
            (false, true) => Ok(with(ours)),
            (true, false) => Ok(with(theirs)),
            _ => Err(Unreadable::UnclearStores),
        },
        Err(_) if may_be_theirs => Ok(with(theirs)),
        Err(fault) => Err(fault),
    }
}

/// Whether the counts have commas between them all, as we write them, or come in two halves.
fn shows_our_order(text: &str, shape: Shape) -> bool {
    let lengths = group_lengths(text, GROUP_ENDS);
    let row = usize::from(shape.row());
    match lengths[..] {
        [_] => has_all_commas(text, shape),
        _ => lengths == [row + 1; 2] || lengths == [row, 1, row, 1],
    }
}

/// Whether the counts are grouped by rows, and a store stands elsewhere than after its row.
fn shows_another_order(text: &str, shape: Shape) -> bool {
    let (lengths, row) = (group_lengths(text, GROUP_ENDS), usize::from(shape.row()));
    let rows = lengths.iter().filter(|&&length| length == row).count();
    // Our own form may have been wrapped anywhere.
    let is_between_stores = lengths.contains(&(row + 2)) && !has_all_commas(text, shape);
    (rows == 2 || (rows == 1 && is_between_stores)) && !shows_our_order(text, shape)
}

fn has_all_commas(text: &str, shape: Shape) -> bool {
    text::bare(text).split(',').count() == shape.size()
}

/// How many numbers stand between any of these symbols and the next, where there are some.
fn group_lengths(text: &str, ends: &str) -> Vec<usize> {
    let groups = text::bare(text).split(|symbol| ends.contains(symbol));
    let lengths = groups.map(|group| text::numbers(group).len());
    lengths.filter(|&length| length > 0).collect()
}

/// The holes of a board that is drawn on three lines, with the stores on the middle one.
fn as_drawn(shape: Shape) -> impl Iterator<Item = Hole> {
    (shape.pits().rev().map(Hole::Far))
        .chain([Hole::FarStore, Hole::NearStore])
        .chain(shape.pits().map(Hole::Near))
}
