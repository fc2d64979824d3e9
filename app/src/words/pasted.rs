//! Why a board cannot be read.

use super::{bad_move, excerpt, link_error, narration::hole_name};
use crate::{
    coach::pasted::{MOST_CHARACTERS, Unreadable},
    games,
    lang::{Lang, arg},
    play::Who,
};

pub fn unreadable(lang: Lang, cause: &Unreadable) -> String {
    match cause {
        Unreadable::Empty => lang.editor_empty().into(),
        Unreadable::TooLong => lang.editor_too_long(MOST_CHARACTERS),
        Unreadable::Length { found, wanted } => {
            lang.editor_length(arg::Found(found), arg::Wanted(wanted))
        }
        Unreadable::Count { place, hole, text } => {
            let name = hole_name(lang, Who::pair(None)[usize::from(hole.is_far())], *hole);
            match text.as_str() {
                "" => lang.editor_no_count(arg::Hole(name), arg::Place(place)),
                _ => {
                    lang.editor_count(arg::Hole(name), arg::Place(place), arg::Text(excerpt(text)))
                }
            }
        }
        Unreadable::TooManyStones(most) => lang.editor_too_many(most),
        Unreadable::Ambiguous => lang.editor_ambiguous().into(),
        Unreadable::Over(variant) => (games::course(*variant).already_over)(lang).into(),
        Unreadable::Move(fault) => bad_move(lang, fault),
        Unreadable::NoBoard => lang.editor_no_board().into(),
        Unreadable::Link(error) => link_error(lang, error),
    }
}
