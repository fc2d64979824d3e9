//! The words of the manual and the puzzles that are the same in every game.

use engine::puzzle::Theme;
use rules::{Hole, Variant};

use crate::{
    lang::{Lang, Passage, arg},
    stage::Stage,
};

/// A diagram, for a screen reader.
pub fn picture(lang: Lang, topic: &str, stage: &Stage) -> String {
    let row = |side| {
        let is_in_row = |&hole: &Hole| hole != hole.store() && stage.owner(hole) == side;
        let pits = stage.stones.shape().holes().filter(is_in_row);
        let counts: Vec<_> = pits
            .map(|pit| stage.stones.count(pit).to_string())
            .collect();
        format!("{}: {}", stage.player(side).name(lang), counts.join(", "))
    };
    let (near, far) = (row(stage.viewer()), row(stage.viewer().other()));
    let counts = lang.learn_picture_counts(arg::Far(far), arg::Near(near));
    format!("{} {counts}", lang.app_sentence(lang.learn_picture(topic)))
}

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

#[cfg(test)]
mod tests {
    use rules::{Game, Setup};

    use super::*;
    use crate::{play::Who, stage::Script};

    #[test]
    fn a_screen_reader_hears_a_diagrams_counts_in_the_order_of_its_pits() {
        let game = Game::replay(Setup::STANDARD, "5").unwrap();
        let stage = Stage::new(Script::new(game, [Who::You, Who::Opponent]));
        assert_eq!(
            picture(Lang::default(), "Sow", &stage),
            "A board that shows: Sow. The stones in each pit, from pit 1 on. \
             You: 4, 4, 4, 4, 0, 5. Opponent: 5, 5, 4, 4, 4, 4."
        );
    }
}
