//! A board as a list of counts.

use super::{
    fault::Unreadable,
    games,
    position_strings::{self, board, rows_then_stores},
    text,
};
use crate::{Setup, Shape};

/// The counts are from the side of the opener of `setup`, unless the text names the mover.
pub fn read(text: &str, setup: Setup) -> Result<Setup, Unreadable> {
    if let Some(named) = position_strings::read(text, setup.rules) {
        return named;
    }
    let shape = setup.rules.shape();
    let fields = text::fields(text, shape.size());
    let ours = board(shape, shape.holes(), &fields);
    let with = |start| Setup { start, ..setup };
    let Ok(theirs) = board(shape, rows_then_stores(shape), &fields) else {
        return ours.map(with);
    };
    let may_be_theirs = games::notation(setup.variant()).is_some() && !shows_our_order(text, shape);
    match ours {
        _ if with(theirs).stones_per_pit().is_some() => Ok(with(theirs)),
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
    let text = text::bare(text);
    let groups = text.split(|symbol| "\n|;/()[]{}".contains(symbol));
    let mut lengths: Vec<_> = groups.map(|group| text::numbers(group).len()).collect();
    lengths.retain(|&length| length > 0);
    let row = usize::from(shape.row());
    match lengths[..] {
        [_] => text.split(',').count() == shape.size(),
        _ => lengths == [row + 1; 2] || lengths == [row, 1, row, 1],
    }
}
