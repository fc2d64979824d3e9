//! The words of the manual, the lesson and the puzzles.

use engine::puzzle::Theme;

use crate::{
    lang::{Lang, Passage},
    play::lesson::Exercise,
};

pub fn task(lang: Lang, exercise: Exercise) -> Passage {
    match exercise {
        Exercise::Sow => lang.task_sow(),
        Exercise::FreeTurn => lang.task_free_turn(),
        Exercise::Capture => lang.task_capture(),
        Exercise::AvoidCapture => lang.task_avoid_capture(),
        Exercise::Ending => lang.task_ending(),
    }
}

pub fn feedback(lang: Lang, exercise: Exercise, is_right: bool) -> &'static str {
    if is_right {
        match exercise {
            Exercise::Sow => lang.feedback_sow_right(),
            Exercise::FreeTurn => lang.feedback_free_turn_right(),
            Exercise::Capture => lang.feedback_capture_right(),
            Exercise::AvoidCapture => lang.feedback_avoid_capture_right(),
            Exercise::Ending => lang.feedback_ending_right(),
        }
    } else {
        match exercise {
            Exercise::Sow => lang.feedback_sow_wrong(),
            Exercise::FreeTurn => lang.feedback_free_turn_wrong(),
            Exercise::Capture => lang.feedback_capture_wrong(),
            Exercise::AvoidCapture => lang.feedback_avoid_capture_wrong(),
            Exercise::Ending => lang.feedback_ending_wrong(),
        }
    }
}

/// A theme's name, and what is said when such a puzzle is solved.
pub fn theme(lang: Lang, theme: Theme) -> Passage {
    match theme {
        Theme::Chain => lang.theme_chain(),
        Theme::Capture => lang.theme_capture(),
        Theme::Defence => lang.theme_defence(),
        Theme::Ending => lang.theme_ending(),
        Theme::Quiet => lang.theme_quiet(),
        Theme::Sacrifice => lang.theme_sacrifice(),
    }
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

pub fn rules(lang: Lang) -> [&'static str; 7] {
    [
        lang.rule_board(),
        lang.rule_sowing(),
        lang.rule_lap(),
        lang.rule_free_turn(),
        lang.rule_capture(),
        lang.rule_ending(),
        lang.rule_winner(),
    ]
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
