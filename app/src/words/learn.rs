//! The words of the manual, the lesson and the puzzles.

use engine::puzzle::{Puzzle, Theme};
use rules::Variant;

use crate::{
    coach::lesson::Exercise,
    lang::{Lang, Passage},
};

pub fn task(lang: Lang, exercise: Exercise) -> Passage {
    match exercise {
        Exercise::Sow => lang.task_sow(),
        Exercise::FreeTurn => lang.task_free_turn(),
        Exercise::Capture => lang.task_capture(),
        Exercise::AvoidCapture => lang.task_avoid_capture(),
        Exercise::Ending => lang.task_ending(),
        Exercise::Relay => lang.task_relay(),
        Exercise::RelayHome => lang.task_relay_home(),
        Exercise::Chain => lang.task_chain(),
        Exercise::OwareSow => lang.task_oware_sow(),
        Exercise::TwoOrThree => lang.task_two_or_three(),
        Exercise::RunBack => lang.task_run_back(),
        Exercise::Feed => lang.task_feed(),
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
            Exercise::Relay => lang.feedback_relay_right(),
            Exercise::RelayHome => lang.feedback_relay_home_right(),
            Exercise::Chain => lang.feedback_chain_right(),
            Exercise::OwareSow => lang.feedback_oware_sow_right(),
            Exercise::TwoOrThree => lang.feedback_two_or_three_right(),
            Exercise::RunBack => lang.feedback_run_back_right(),
            Exercise::Feed => lang.feedback_feed_right(),
        }
    } else {
        match exercise {
            Exercise::Sow | Exercise::OwareSow | Exercise::Feed => lang.feedback_sow_wrong(),
            Exercise::FreeTurn => lang.feedback_free_turn_wrong(),
            Exercise::Capture => lang.feedback_capture_wrong(),
            Exercise::AvoidCapture => lang.feedback_avoid_capture_wrong(),
            Exercise::Ending => lang.feedback_ending_wrong(),
            Exercise::Relay => lang.feedback_relay_wrong(),
            Exercise::RelayHome => lang.feedback_relay_home_wrong(),
            Exercise::Chain => lang.feedback_chain_wrong(),
            Exercise::TwoOrThree => lang.feedback_two_or_three_wrong(),
            Exercise::RunBack => lang.feedback_run_back_wrong(),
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

pub fn rules(lang: Lang, variant: Variant) -> Vec<&'static str> {
    let play = match variant {
        Variant::Kalah => [
            lang.rule_sowing(),
            lang.rule_lap(),
            lang.rule_free_turn(),
            lang.rule_capture(),
            lang.rule_ending(),
        ]
        .to_vec(),
        Variant::Avalanche => [
            lang.rule_sowing(),
            lang.avalanche_rule_relay(),
            lang.rule_free_turn(),
            lang.avalanche_rule_ending(),
        ]
        .to_vec(),
        Variant::Oware => [
            lang.oware_rule_sowing(),
            lang.oware_rule_lap(),
            lang.oware_rule_capture(),
            lang.oware_rule_slam(),
            lang.oware_rule_feed(),
            lang.oware_rule_ending(),
        ]
        .to_vec(),
    };
    [vec![lang.rule_board()], play, vec![lang.rule_winner()]].concat()
}

/// What a puzzle asks for, and what is said of a wrong move.
pub fn puzzle_words(lang: Lang, puzzle: &Puzzle) -> (String, &'static str) {
    match puzzle.solution.setup().variant() {
        Variant::Kalah => (lang.puzzle_task().into(), lang.puzzle_missed()),
        Variant::Avalanche => (
            lang.avalanche_puzzle_task().into(),
            lang.avalanche_puzzle_missed(),
        ),
        Variant::Oware => (
            lang.oware_puzzle_task(puzzle.grade),
            lang.oware_puzzle_missed(),
        ),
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
