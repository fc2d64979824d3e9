//! Kalah, as the page presents it.

use rules::{Outcome, Side};

use super::{
    description::{Course, Look, Picture, Words},
    lesson::{Exercise, START, answer_if, has_captured, has_free_turn},
};
use crate::lang::Lang;

const FREE_TURN: &str = "2,3,1,3,4,3,7,4,3,5,2,3,2,6";
const CAPTURE: &str = "1,2,3,0,4,2,11,2,1,6,3,1,2,10";
const ENDING: &str = "2,0,0,0,0,4,19,0,0,0,0,0,1,22";

pub static WORDS: Words = Words {
    name: Lang::house_kalah,
    home: Lang::house_kalah_home,
    look: Look::Glass,
    motif: "M43 29H70q17 0 17-12m-4 4l4-4 4 4",
    held_pit: None,
    house_rules: &[Lang::house_empty],
    stones_note: None,
    uneven_start: Some(Lang::house_fair),
    summary: |lang, rules| {
        let capture = match rules.is_usual() {
            true => lang.house_standard_capture(),
            false => lang.house_empty().text,
        };
        vec![capture, lang.house_leftovers()]
    },
    level: |_, _| None,
    far_capture: None,
};

pub static COURSE: Course = Course {
    lesson: &[
        Exercise {
            board: START,
            task: Lang::task_sow,
            is_right: |_| true,
            praise: Lang::feedback_sow_right,
            correction: Lang::feedback_sow_wrong,
            names_pits: false,
        },
        Exercise {
            board: FREE_TURN,
            task: Lang::task_free_turn,
            is_right: |game| has_free_turn(game),
            praise: Lang::feedback_free_turn_right,
            correction: Lang::feedback_free_turn_wrong,
            names_pits: false,
        },
        Exercise {
            board: CAPTURE,
            task: Lang::task_capture,
            is_right: |game| has_captured(game),
            praise: Lang::feedback_capture_right,
            correction: Lang::feedback_capture_wrong,
            names_pits: false,
        },
        Exercise {
            board: "2,1,7,1,1,2,11,1,2,5,0,3,2,10",
            task: Lang::task_avoid_capture,
            is_right: |game| !answer_if(game, has_captured),
            praise: Lang::feedback_avoid_capture_right,
            correction: Lang::feedback_avoid_capture_wrong,
            names_pits: false,
        },
        Exercise {
            board: ENDING,
            task: Lang::task_ending,
            is_right: |game| {
                answer_if(game, |after| {
                    after.outcome() == Some(Outcome::Win(Side::South))
                })
            },
            praise: Lang::feedback_ending_right,
            correction: Lang::feedback_ending_wrong,
            names_pits: false,
        },
    ],
    pictures: &[
        Picture::new(START, 5, Lang::picture_sow),
        Picture::new(FREE_TURN, 4, Lang::picture_free_turn),
        Picture::new(CAPTURE, 2, Lang::picture_capture),
        Picture {
            moves: "1",
            ..Picture::new(ENDING, 6, Lang::picture_ending)
        },
    ],
    rules: |lang| {
        vec![
            lang.rule_board(),
            lang.rule_sowing(),
            lang.rule_lap(),
            lang.rule_free_turn(),
            lang.rule_capture(),
            lang.rule_ending(),
            lang.rule_winner(),
        ]
    },
    advice: |_, _| None,
    already_over: Lang::editor_empty_row,
    broken_rule: |_, _| None,
    unproven: Lang::analysis_too_large,
    puzzle_intro: Lang::puzzle_intro,
    puzzle_task: |lang, _| lang.puzzle_task().into(),
    puzzle_missed: Lang::puzzle_missed,
    puzzle_theme: |_, _| None,
};
