//! Toguz Kumalak, as the page presents it.

use engine::{Level, Skill};
use rules::{Game, Step};

use super::{
    description::{Course, Look, Picture, Words},
    lesson::{Exercise, START, has_captured, last_steps},
};
use crate::lang::Lang;

const SOWING: &str = "9,9,9,9,9,9,9,9,9,4,8,8,8,8,8,8,8,8,8,5";
const EVEN: &str = "2,4,1,3,0,8,2,1,0,56,4,2,6,9,0,4,2,6,2,50";
const CLAIM: &str = "3,1,4,2,0,1,6,0,2,58,4,6,2,0,8,4,6,0,5,50";
const TUZDYK: &str = "3,1,4,2,0,1,1,7,2,60,4,6,x,0,4,4,6,0,5,52";
const ENDING: &str = "0,3,0,0,1,0,0,2,2,77,0,0,x,0,0,0,0,0,0,77";

pub static WORDS: Words = Words {
    name: Lang::house_toguz,
    home: Lang::house_toguz_home,
    look: Look::Pairs,
    motif: "M34.6 5l6 6-6 6-6-6z",
    held_pit: Some(Lang::variant_tuzdyk),
    house_rules: &[],
    stones_note: None,
    uneven_start: None,
    summary: |lang, _| {
        vec![
            lang.toguz_rule_sowing(),
            lang.toguz_rule_even(),
            lang.toguz_rule_tuzdyk(),
            lang.toguz_rule_no_tuzdyk(),
            lang.toguz_rule_ending(),
        ]
    },
    level: |lang, level| match level {
        Level::Casual => Some(lang.level_sees_one_move()),
        Level::Medium => Some(lang.level_sees_answer()),
        Level::Skilled => Some(lang.level_sees_three_moves()),
        Level::Hard => Some(lang.level_sees_five_moves()),
        _ => None,
    },
    far_capture: Some(|lang, doer, stones, _| match stones {
        3 => lang.variant_claimed(doer),
        _ => lang.variant_captured_even(stones, doer),
    }),
};

pub static COURSE: Course = Course {
    lesson: &[
        Exercise {
            board: SOWING,
            task: Lang::toguz_task_sow,
            is_right: |_| true,
            praise: Lang::toguz_sow_right,
            correction: Lang::feedback_sow_wrong,
            names_pits: false,
        },
        Exercise {
            board: EVEN,
            task: Lang::mangala_task_even,
            is_right: |game| has_captured(game),
            praise: Lang::toguz_even_right,
            correction: Lang::toguz_even_wrong,
            names_pits: false,
        },
        Exercise {
            board: CLAIM,
            task: Lang::toguz_task_claim,
            is_right: |game| has_step(game, |step| matches!(step, Step::Close(_))),
            praise: Lang::toguz_claim_right,
            correction: Lang::toguz_claim_wrong,
            names_pits: true,
        },
        Exercise {
            board: TUZDYK,
            task: Lang::toguz_task_tuzdyk,
            is_right: |game| has_step(game, |step| matches!(step, Step::Drain { .. })),
            praise: Lang::toguz_tuzdyk_right,
            correction: Lang::toguz_tuzdyk_wrong,
            names_pits: false,
        },
        Exercise {
            board: ENDING,
            task: Lang::toguz_task_ending,
            is_right: |game| game.is_over(),
            praise: Lang::toguz_ending_right,
            correction: Lang::toguz_ending_wrong,
            names_pits: false,
        },
    ],
    pictures: &[
        Picture::new(START, 1, Lang::toguz_picture_sow),
        Picture::new(START, 7, Lang::toguz_picture_even),
        Picture::new(CLAIM, 7, Lang::toguz_picture_claim),
        Picture::new(TUZDYK, 8, Lang::toguz_picture_tuzdyk),
    ],
    rules: |lang| {
        vec![
            lang.toguz_rule_board(),
            lang.toguz_rule_sowing(),
            lang.toguz_rule_even(),
            lang.toguz_rule_tuzdyk(),
            lang.toguz_rule_no_tuzdyk(),
            lang.toguz_rule_ending(),
            lang.toguz_rule_winner(),
        ]
    },
    advice: |lang, skill| match skill {
        Skill::Captures => Some(lang.toguz_practise_captures()),
        Skill::Guarding => Some(lang.toguz_practise_guarding()),
        Skill::Ending => Some(lang.toguz_practise_ending()),
        Skill::FreeTurns => None,
    },
    already_over: Lang::editor_halted,
    broken_rule: |lang, board| {
        (!rules::games::toguz::has_lawful_tuzdyks(board)).then(|| lang.toguz_rule_no_tuzdyk())
    },
    unproven: Lang::toguz_estimates,
    puzzle_intro: Lang::oware_puzzle_intro,
    puzzle_task: |lang, grade| lang.oware_puzzle_task(grade),
    puzzle_missed: Lang::oware_puzzle_missed,
    puzzle_theme: |_, _| None,
};

fn has_step(game: &Game, is_wanted: fn(&Step) -> bool) -> bool {
    last_steps(game).iter().any(is_wanted)
}
