//! Oware, as the page presents it.

use engine::{Level, Skill};
use rules::Step;

use super::{
    description::{Course, Look, Picture, Words},
    lesson::{Exercise, START, has_captured, last_steps},
};
use crate::lang::{Lang, arg};

const RUN_BACK: &str = "1,0,2,0,4,1,13,1,2,1,4,0,6,13";
const FEED: &str = "2,1,0,0,3,0,21,0,0,0,0,0,0,21";

pub static WORDS: Words = Words {
    name: Lang::house_oware,
    home: Lang::house_oware_home,
    look: Look::Glass,
    motif: "M43 5H73a6 6 0 010 12H43a6 6 0 010-12",
    held_pit: None,
    house_rules: &[],
    stones_note: None,
    uneven_start: None,
    summary: |lang, _| {
        vec![
            lang.oware_rule_capture(),
            lang.oware_rule_slam(),
            lang.oware_rule_feed(),
            lang.oware_rule_ending(),
        ]
    },
    level: |lang, level| match level {
        Level::Casual => Some(lang.level_guesses_half()),
        Level::Medium => Some(lang.level_guesses_third()),
        Level::Skilled => Some(lang.level_guesses_sometimes()),
        Level::Hard => Some(lang.level_guesses_rarely()),
        _ => None,
    },
    far_capture: Some(|lang, doer, stones, pits| match pits {
        1 => lang.variant_captured(stones, doer),
        _ => lang.variant_captured_back(stones, arg::Doer(doer), arg::Pits(pits)),
    }),
};

pub static COURSE: Course = Course {
    lesson: &[
        Exercise {
            board: START,
            task: Lang::task_oware_sow,
            is_right: |_| true,
            praise: Lang::feedback_oware_sow_right,
            correction: Lang::feedback_sow_wrong,
            names_pits: false,
        },
        Exercise {
            board: "4,1,0,3,0,2,12,4,1,5,0,3,1,12",
            task: Lang::task_two_or_three,
            is_right: |game| has_captured(game),
            praise: Lang::feedback_two_or_three_right,
            correction: Lang::feedback_two_or_three_wrong,
            names_pits: false,
        },
        Exercise {
            board: RUN_BACK,
            task: Lang::task_run_back,
            is_right: |game| last_steps(game).contains(&Step::Onward),
            praise: Lang::feedback_run_back_right,
            correction: Lang::feedback_run_back_wrong,
            names_pits: false,
        },
        Exercise {
            board: FEED,
            task: Lang::task_feed,
            is_right: |_| true,
            praise: Lang::feedback_feed_right,
            correction: Lang::feedback_sow_wrong,
            names_pits: false,
        },
    ],
    pictures: &[
        Picture::new(START, 5, Lang::picture_oware_sow),
        Picture::new(RUN_BACK, 5, Lang::picture_run_back),
        Picture::new(FEED, 5, Lang::picture_feed),
    ],
    rules: |lang| {
        vec![
            lang.rule_board(),
            lang.oware_rule_sowing(),
            lang.oware_rule_lap(),
            lang.oware_rule_capture(),
            lang.oware_rule_slam(),
            lang.oware_rule_feed(),
            lang.oware_rule_ending(),
            lang.rule_winner(),
        ]
    },
    advice: |lang, skill| match skill {
        Skill::Captures => Some(lang.report_twos_and_threes()),
        Skill::Guarding => Some(lang.report_small_pits()),
        Skill::FreeTurns | Skill::Ending => None,
    },
    already_over: Lang::editor_halted,
    broken_rule: |_, _| None,
    unproven: Lang::analysis_oware_estimates,
    puzzle_intro: Lang::oware_puzzle_intro,
    puzzle_task: |lang, grade| lang.oware_puzzle_task(grade),
    puzzle_missed: Lang::oware_puzzle_missed,
    puzzle_theme: |_, _| None,
};
