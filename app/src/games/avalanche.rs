//! Avalanche, as the page presents it.

use engine::Level;
use rules::{Next, Step};

use super::{
    description::{Course, Look, Picture, Words},
    lesson::{Exercise, START, has_free_turn, last_steps},
};
use crate::lang::Lang;

const RELAY_HOME: &str = "2,2,0,2,0,0,18,1,0,3,0,2,0,18";
const CHAIN: &str = "1,0,0,0,2,1,20,0,2,0,1,0,1,20";

pub static WORDS: Words = Words {
    name: Lang::house_avalanche,
    home: Lang::house_avalanche_home,
    look: Look::Glass,
    motif: "M23 29q10-18 20 0 10-18 20 0 12-20 24-6m0-5v5h-5",
    held_pit: None,
    house_rules: &[],
    stones_note: None,
    uneven_start: Some(Lang::house_random),
    summary: |lang, _| {
        vec![
            lang.avalanche_rule_relay(),
            lang.rule_free_turn(),
            lang.house_leftovers(),
        ]
    },
    level: |lang, level| match level {
        Level::Casual => Some(lang.level_one_relay()),
        Level::Medium => Some(lang.level_two_relays()),
        Level::Skilled => Some(lang.level_chains()),
        Level::Hard => Some(lang.level_whole_turns()),
        _ => None,
    },
    far_capture: None,
};

pub static COURSE: Course = Course {
    lesson: &[
        Exercise {
            board: "1,0,2,0,3,0,18,0,2,3,0,1,0,18",
            task: Lang::task_relay,
            is_right: |game| {
                last_steps(game)
                    .iter()
                    .skip(1)
                    .any(|step| matches!(step, Step::Lift { .. }))
            },
            praise: Lang::feedback_relay_right,
            correction: Lang::feedback_relay_wrong,
            names_pits: false,
        },
        Exercise {
            board: RELAY_HOME,
            task: Lang::task_relay_home,
            is_right: |game| has_free_turn(game),
            praise: Lang::feedback_relay_home_right,
            correction: Lang::feedback_relay_home_wrong,
            names_pits: false,
        },
        Exercise {
            board: CHAIN,
            task: Lang::task_chain,
            is_right: |game| {
                has_free_turn(game) && game.sowings().any(|next| next.next == Next::Again)
            },
            praise: Lang::feedback_chain_right,
            correction: Lang::feedback_chain_wrong,
            names_pits: true,
        },
    ],
    pictures: &[
        Picture::new(START, 5, Lang::picture_sow),
        Picture::new(RELAY_HOME, 2, Lang::picture_relay),
        Picture::new(CHAIN, 6, Lang::picture_chain),
    ],
    rules: |lang| {
        vec![
            lang.rule_board(),
            lang.rule_sowing(),
            lang.avalanche_rule_relay(),
            lang.rule_free_turn(),
            lang.avalanche_rule_ending(),
            lang.rule_winner(),
        ]
    },
    advice: |lang, _| Some(lang.report_relays()),
    already_over: Lang::editor_empty_row,
    broken_rule: |_, _| None,
    unproven: Lang::analysis_too_large,
    puzzle_intro: Lang::avalanche_puzzle_task,
    puzzle_task: |lang, _| lang.avalanche_puzzle_task().into(),
    puzzle_missed: Lang::avalanche_puzzle_missed,
    puzzle_theme: |lang, _| Some(lang.theme_long_chain()),
};
