//! Why a board cannot be read.

use rules::Position;

use super::{bad_move, excerpt, link_error, narration::hole_name};
use crate::{
    coach::pasted::{MOST_CHARACTERS, Unreadable},
    lang::{Lang, arg},
    play::Who,
};

pub fn unreadable(lang: Lang, cause: &Unreadable) -> String {
    match cause {
        Unreadable::Empty => lang.editor_empty().into(),
        Unreadable::TooLong => lang.editor_too_long(MOST_CHARACTERS),
        Unreadable::Length(found) => lang.editor_length(found),
        Unreadable::Count(hole, text) => {
            let (name, place) = (
                hole_name(lang, Who::pair(None)[hole.index() / 7], *hole),
                hole.index() + 1,
            );
            match text.as_str() {
                "" => lang.editor_no_count(arg::Hole(name), arg::Place(place)),
                _ => {
                    lang.editor_count(arg::Hole(name), arg::Place(place), arg::Text(excerpt(text)))
                }
            }
        }
        Unreadable::TooManyStones => lang.editor_too_many(Position::MAX_STONES),
        Unreadable::Ambiguous => lang.editor_ambiguous().into(),
        Unreadable::EmptyRow => lang.editor_empty_row().into(),
        Unreadable::Halted => lang.editor_halted().into(),
        Unreadable::Move(fault) => bad_move(lang, fault),
        Unreadable::NoBoard => lang.editor_no_board().into(),
        Unreadable::Link(error) => link_error(lang, error),
    }
}
