//! The words of ratings, themes, openings and homework.

use engine::puzzle::Theme;
use rules::Game;

use crate::{
    coach::{
        homework::{BadHomework, MOST_TASKS, Mark, Sheet},
        rating::{Rating, Ratings},
    },
    lang::{Lang, arg},
};

/// "1240 ± 130"
pub fn rating(Rating { points, margin }: Rating) -> String {
    format!("{points} ± {margin}")
}

/// The rating after the last result, and what that result did to it.
pub fn rating_change(lang: Lang, ratings: &Ratings) -> String {
    let (points, change) = (ratings.at(0).points, ratings.last_change());
    match change {
        ..0 => lang.rating_after_miss(points),
        0.. => lang.rating_now(format!("{points} ({})", signed(change))),
    }
}

pub fn signed(number: i32) -> String {
    let sign = ["−", "", "+"][(number.signum() + 1) as usize];
    format!("{sign}{}", number.abs())
}

/// What a theme's puzzles ask for.
pub fn about_theme(lang: Lang, theme: Theme) -> &'static str {
    match theme {
        Theme::Chain => lang.themes_chain(),
        Theme::Capture => lang.themes_capture(),
        Theme::Defence => lang.themes_defence(),
        Theme::Ending => lang.themes_ending(),
        Theme::Quiet => lang.themes_quiet(),
        Theme::Sacrifice => lang.themes_sacrifice(),
    }
}

/// A game's turns after so many moves, each as "3-6".
pub fn turns(game: &Game, after: usize) -> Vec<String> {
    let plies = game.plies().get(after..).unwrap_or_default();
    let written = |turn: &[rules::Ply]| {
        let pits: Vec<_> = turn.iter().map(|ply| ply.sowing.pit.to_string()).collect();
        pits.join("-")
    };
    plies
        .chunk_by(|one, next| one.side == next.side)
        .map(written)
        .collect()
}

/// The same for a line that goes on unlisted. Where that is in the middle of a turn, it says so.
pub fn known_turns(line: &Game, after: usize) -> Vec<String> {
    let mut turns = turns(line, after);
    let is_cut = (line.plies().last()).is_some_and(|ply| ply.sowing.next == rules::Next::Again);
    if let Some(last) = turns.last_mut().filter(|_| is_cut) {
        *last += "-…";
    }
    turns
}

pub fn mark(lang: Lang, mark: Mark) -> &'static str {
    match mark {
        Mark::Open => lang.homework_open(),
        Mark::Right => lang.homework_right(),
        Mark::Retried => lang.homework_retried(),
        Mark::Hinted => lang.homework_hinted(),
    }
}

/// "4 of 5 right at the first try", and which round that was unless it was the first.
pub fn score(lang: Lang, sheet: &Sheet) -> String {
    let score = lang.homework_score(
        arg::Right(sheet.count(Mark::Right)),
        arg::Total(sheet.marks.len()),
    );
    match sheet.round {
        ..=1 => score,
        round => format!("{score} · {}", lang.homework_round(round)),
    }
}

pub fn bad_homework(lang: Lang, fault: BadHomework) -> String {
    match fault {
        BadHomework::Altered => lang.homework_altered().into(),
        BadHomework::TooMany => lang.homework_full(MOST_TASKS),
        BadHomework::Task(number) => lang.homework_bad_task(number),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_stops_in_a_free_turn_does_not_pass_that_off_as_whole() {
        let written = |moves| known_turns(&Game::replay(rules::Setup::STANDARD, moves).unwrap(), 0);
        assert_eq!([written("36"), written("3")], [["3-6"], ["3-…"]]);
    }
}
