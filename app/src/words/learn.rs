//! The words of the manual and the puzzles that are the same in every game.

use engine::puzzle::Theme;
use rules::Variant;

use crate::lang::{Lang, Passage};

/// A theme's name, and what is said when such a puzzle is solved.
pub fn theme(lang: Lang, variant: Variant, theme: Theme) -> Passage {
    let own = (crate::games::course(variant).puzzle_theme)(lang, theme);
    own.unwrap_or_else(|| match theme {
        Theme::Chain => lang.theme_chain(),
        Theme::Capture => lang.theme_capture(),
        Theme::Defence => lang.theme_defence(),
        Theme::Ending => lang.theme_ending(),
        Theme::Quiet => lang.theme_quiet(),
        Theme::Sacrifice => lang.theme_sacrifice(),
    })
}

pub fn grade(lang: Lang, grade: u8) -> &'static str {
    match grade {
        ..=1 => lang.grade_starter(),
        2 => lang.grade_easy(),
        3 => lang.grade_tricky(),
        4 => lang.grade_hard(),
        5.. => lang.grade_master(),
    }
}

pub fn tips(lang: Lang) -> [Passage; 5] {
    [
        lang.tip_count(),
        lang.tip_empty_pits(),
        lang.tip_big_piles(),
        lang.tip_hoard(),
        lang.tip_half(),
    ]
}

pub fn questions(lang: Lang) -> [Passage; 8] {
    [
        lang.question_direction(),
        lang.question_empty_row(),
        lang.question_other_side(),
        lang.question_hard(),
        lang.question_saved(),
        lang.question_cost(),
        lang.question_phone(),
        lang.question_friend(),
    ]
}

/// The daily puzzle, with the player's run of days.
pub fn daily(lang: Lang, is_solved: bool, run: usize) -> String {
    let name = if is_solved {
        lang.puzzle_daily_solved()
    } else {
        lang.puzzle_daily()
    };
    match run {
        0 => name.into(),
        days => format!("{name} · {}", lang.puzzle_run(days)),
    }
}
