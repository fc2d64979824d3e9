//! Pallanguzhi, as the page presents it.

use engine::{Level, Skill};
use rules::{
    Game, Rounds, Ruleset, Step,
    games::pallanguzhi::{FACING_CAPTURE, NO_PASU, PASU_TO_SOWER},
};

use super::{
    description::{Course, Look, Picture, Words},
    lesson::{Exercise, has_captured, last_steps},
};
use crate::lang::Lang;

const SOWING: &str = "2,0,0,0,0,2,0,37,0,0,0,2,0,3,0,38";
const RELAY: &str = "2,0,0,2,0,0,0,38,0,1,0,0,2,0,1,38";
const CAPTURE: &str = "1,0,1,0,0,0,2,33,0,1,0,9,1,0,2,34";
const PASU: &str = "1,0,0,2,0,3,0,37,0,0,2,0,0,1,1,37";
const ENDING: &str = "1,0,0,0,0,0,1,41,0,0,0,0,0,0,0,41";
const SECOND_ROUND: &str = "6,6,6,6,6,6,6,12,6,6,6,6,6,x,x,0";

pub static WORDS: Words = Words {
    name: Lang::house_pallanguzhi,
    home: Lang::house_pallanguzhi_home,
    look: Look::Cowries,
    motif: "M22 29q8.5-16 17 0 9-16 17.5 0m22.5 0a5.5 5.5 0 10-11 0 5.5 5.5 0 1011 0",
    held_pit: None,
    house_rules: &[Lang::house_sower, Lang::house_no_pasu, Lang::house_facing],
    stones_note: Some(Lang::house_five_stones),
    uneven_start: None,
    summary,
    level: |lang, level| match level {
        Level::Casual => Some(lang.level_guesses_half()),
        Level::Medium => Some(lang.level_guesses_third()),
        Level::Skilled => Some(lang.level_guesses_sometimes()),
        Level::Hard => Some(lang.level_guesses_rarely()),
        Level::Master => Some(lang.level_solves_round()),
        _ => None,
    },
    far_capture: None,
};

pub static COURSE: Course = Course {
    lesson: &[
        Exercise {
            board: SOWING,
            task: Lang::pallanguzhi_task_sow,
            is_right: |_| true,
            praise: Lang::pallanguzhi_sow_right,
            correction: Lang::feedback_sow_wrong,
            names_pits: false,
        },
        Exercise {
            board: RELAY,
            task: Lang::pallanguzhi_task_relay,
            is_right: |game| has_step(game, |step| matches!(step, Step::Lift { .. })),
            praise: Lang::pallanguzhi_relay_right,
            correction: Lang::pallanguzhi_relay_wrong,
            names_pits: true,
        },
        Exercise {
            board: CAPTURE,
            task: Lang::pallanguzhi_task_capture,
            is_right: |game| has_captured(game),
            praise: Lang::pallanguzhi_capture_right,
            correction: Lang::pallanguzhi_capture_wrong,
            names_pits: false,
        },
        Exercise {
            board: PASU,
            task: Lang::pallanguzhi_task_pasu,
            is_right: |game| has_step(game, |step| matches!(step, Step::Reap { .. })),
            praise: Lang::pallanguzhi_pasu_right,
            correction: Lang::pallanguzhi_pasu_wrong,
            names_pits: false,
        },
        Exercise {
            board: ENDING,
            task: Lang::pallanguzhi_task_ending,
            is_right: |game| game.is_over(),
            praise: Lang::pallanguzhi_ending_right,
            correction: Lang::pallanguzhi_ending_wrong,
            names_pits: false,
        },
        Exercise {
            board: SECOND_ROUND,
            task: Lang::pallanguzhi_task_refill,
            is_right: |_| true,
            praise: Lang::pallanguzhi_refill_right,
            correction: Lang::feedback_sow_wrong,
            names_pits: false,
        },
    ],
    pictures: &[
        Picture::new(RELAY, 1, Lang::pallanguzhi_picture_relay),
        Picture::new(CAPTURE, 7, Lang::pallanguzhi_picture_capture),
        Picture::new(PASU, 4, Lang::pallanguzhi_picture_pasu),
        Picture::new(SECOND_ROUND, 1, Lang::pallanguzhi_picture_rounds),
    ],
    rules: |lang| {
        vec![
            lang.pallanguzhi_rule_board(),
            lang.pallanguzhi_rule_sowing(),
            lang.pallanguzhi_rule_capture(),
            lang.pallanguzhi_rule_pasu(),
            lang.pallanguzhi_rule_ending(),
            lang.pallanguzhi_rule_circle(),
            lang.pallanguzhi_rule_refill(),
            lang.pallanguzhi_rule_match(),
        ]
    },
    advice: |lang, skill| match skill {
        Skill::Captures => Some(lang.pallanguzhi_practise_captures()),
        Skill::Guarding => Some(lang.pallanguzhi_practise_guarding()),
        Skill::Ending => Some(lang.pallanguzhi_practise_ending()),
        Skill::FreeTurns => None,
    },
    already_over: Lang::pallanguzhi_already_over,
    broken_rule: |_, _| None,
    unproven: Lang::pallanguzhi_unproven,
    puzzle_intro: Lang::pallanguzhi_puzzle_intro,
    puzzle_task: |lang, _| lang.pallanguzhi_puzzle_task().into(),
    puzzle_missed: Lang::pallanguzhi_puzzle_missed,
    puzzle_theme: |_, _| None,
};

fn summary(lang: Lang, rules: Ruleset) -> Vec<&'static str> {
    let pasu = match (rules.has(PASU_TO_SOWER), rules.has(NO_PASU)) {
        (true, _) => lang.house_sower().text,
        (_, true) => lang.house_no_pasu().text,
        _ => lang.pallanguzhi_rule_pasu(),
    };
    let mut lines = vec![
        lang.pallanguzhi_rule_sowing(),
        lang.pallanguzhi_rule_capture(),
    ];
    lines.extend(rules.has(FACING_CAPTURE).then(|| lang.house_facing().text));
    lines.extend([
        pasu,
        lang.pallanguzhi_rule_ending(),
        lang.pallanguzhi_rule_circle(),
    ]);
    lines.extend((rules.rounds() != Rounds::One).then(|| lang.pallanguzhi_rule_refill()));
    lines
}

/// Whether the last move has such a step after its first lift.
fn has_step(game: &Game, wanted: fn(&Step) -> bool) -> bool {
    last_steps(game).iter().skip(1).any(wanted)
}
