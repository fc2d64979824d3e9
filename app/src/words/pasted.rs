//! Why a board cannot be read.

use rules::written::Unreadable as Written;

use super::{bad_move, excerpt, link_error, narration::hole_name};
use crate::{
    coach::pasted::{MOST_CHARACTERS, Unreadable},
    games,
    lang::{Lang, arg},
    play::Who,
};

pub fn unreadable(lang: Lang, cause: &Unreadable) -> String {
    match cause {
        Unreadable::TooLong => lang.editor_too_long(MOST_CHARACTERS),
        Unreadable::Written(cause) => miswritten(lang, cause),
        Unreadable::Over(variant) => (games::course(*variant).already_over)(lang).into(),
        Unreadable::NoBoard => lang.editor_no_board().into(),
        Unreadable::Link(error) => link_error(lang, error),
    }
}

fn miswritten(lang: Lang, cause: &Written) -> String {
    match cause {
        Written::Empty => lang.editor_empty().into(),
        Written::Length { found, wanted } => {
            lang.editor_length(arg::Found(found), arg::Wanted(wanted))
        }
        Written::Count {
            place,
            hole,
            text,
            most,
        } => {
            let name = hole_name(lang, Who::pair(None)[usize::from(hole.is_far())], *hole);
            match text.as_str() {
                "" => lang.editor_no_count(arg::Hole(name), arg::Place(place)),
                _ => lang.editor_count(
                    arg::Hole(name),
                    arg::Most(most),
                    arg::Place(place),
                    arg::Text(excerpt(text)),
                ),
            }
        }
        Written::TooManyStones { most, .. } => lang.editor_too_many(most),
        Written::BoardOrGame => lang.editor_ambiguous().into(),
        Written::UnclearStores => lang.editor_unclear_stores().into(),
        Written::UnclearLayout => lang.editor_unclear_layout().into(),
        Written::PositionString(_) => lang.editor_position_string().into(),
        Written::Move(fault) => bad_move(lang, fault),
        Written::NotAMove { number, text } => {
            lang.editor_not_a_move(arg::Number(number), arg::Text(excerpt(text)))
        }
        Written::WrongTurn { number, symbol } => {
            lang.editor_wrong_turn(arg::Number(number), arg::Symbol(symbol))
        }
        Written::WrongLanding {
            number,
            text,
            landing,
        } => lang.editor_wrong_landing(
            arg::Number(number),
            arg::Pit(landing),
            arg::Text(excerpt(text)),
        ),
        Written::Numbering { found, expected } => {
            lang.editor_numbering(arg::Found(found), arg::Wanted(expected))
        }
        Written::SeveralGames => lang.editor_several_games().into(),
    }
}
