//! Mangala, as the page presents it.

use engine::Skill;

use super::{
    description::{Course, Look, Picture, Words},
    lesson::{Exercise, START, has_captured, has_free_turn},
};
use crate::lang::Lang;

const EVEN: &str = "2,2,1,2,5,2,11,2,5,2,2,2,0,10";
const FACING: &str = "1,3,0,0,4,2,11,2,2,5,4,2,2,10";
const ENDING: &str = "0,0,0,0,0,1,20,0,2,0,0,2,0,23";

pub static WORDS: Words = Words {
    name: Lang::house_mangala,
    home: Lang::house_mangala_home,
    look: Look::Glass,
    motif: "M53 29H74q12-9 0-18H68m0 0a5.5 5.5 0 10-11 0 5.5 5.5 0 1011 0",
    held_pit: None,
    house_rules: &[],
    stones_note: None,
    uneven_start: None,
    summary: |lang, _| {
        vec![
            lang.mangala_rule_sowing(),
            lang.rule_free_turn(),
            lang.mangala_rule_even(),
            lang.rule_capture(),
            lang.mangala_rule_ending(),
        ]
    },
    level: |_, _| None,
    far_capture: Some(|lang, doer, stones, _| lang.variant_captured_even(stones, doer)),
};

pub static COURSE: Course = Course {
    lesson: &[
        Exercise {
            board: START,
            task: Lang::mangala_task_sow,
            is_right: |_| true,
            praise: Lang::mangala_sow_right,
            correction: Lang::feedback_sow_wrong,
            names_pits: false,
        },
        Exercise {
            board: "2,3,1,4,4,3,5,4,3,5,2,3,3,6",
            task: Lang::mangala_task_free_turn,
            is_right: |game| has_free_turn(game),
            praise: Lang::mangala_free_turn_right,
            correction: Lang::mangala_free_turn_wrong,
            names_pits: false,
        },
        Exercise {
            board: EVEN,
            task: Lang::mangala_task_even,
            is_right: |game| has_captured(game),
            praise: Lang::mangala_even_right,
            correction: Lang::mangala_even_wrong,
            names_pits: false,
        },
        Exercise {
            board: FACING,
            task: Lang::mangala_task_facing,
            is_right: |game| has_captured(game),
            praise: Lang::mangala_facing_right,
            correction: Lang::mangala_facing_wrong,
            names_pits: false,
        },
        Exercise {
            board: ENDING,
            task: Lang::mangala_task_ending,
            is_right: |_| true,
            praise: Lang::mangala_ending_right,
            correction: Lang::feedback_sow_wrong,
            names_pits: false,
        },
    ],
    pictures: &[
        Picture::new(START, 5, Lang::mangala_picture_sow),
        Picture::new(EVEN, 5, Lang::mangala_picture_even),
        Picture::new(FACING, 2, Lang::mangala_picture_facing),
        Picture::new(ENDING, 6, Lang::mangala_picture_ending),
    ],
    rules: |lang| {
        vec![
            lang.rule_board(),
            lang.mangala_rule_sowing(),
            lang.rule_free_turn(),
            lang.mangala_rule_even(),
            lang.rule_capture(),
            lang.mangala_rule_ending(),
            lang.rule_winner(),
        ]
    },
    advice: |lang, skill| match skill {
        Skill::Captures => Some(lang.mangala_practise_captures()),
        Skill::Guarding => Some(lang.mangala_practise_guarding()),
        Skill::Ending => Some(lang.mangala_practise_ending()),
        Skill::FreeTurns => None,
    },
    already_over: Lang::editor_empty_row,
    broken_rule: |_, _| None,
    unproven: Lang::analysis_too_large,
    puzzle_intro: Lang::puzzle_intro,
    puzzle_task: |lang, _| lang.puzzle_task().into(),
    puzzle_missed: Lang::puzzle_missed,
    puzzle_theme: |_, _| None,
};
