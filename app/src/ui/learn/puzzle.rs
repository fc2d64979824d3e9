//! One puzzle on the board.

use dioxus::prelude::*;
use engine::puzzle::Puzzle;
use rules::{Game, Hole, Pit, Side};

use super::lesson::exercise_stage;
use crate::ui::{
    board::use_stage,
    notices, route,
    state::{self, lang},
    table::{Table, lines, replay_action},
    widgets::{Icon, action},
};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Solving,
    /// The right pit is marked.
    Helped,
    Missed,
    Solved,
}

/// `day` is set for the daily puzzle. `next` is the address of the puzzle to offer afterwards.
#[component]
pub fn PuzzleBoard(puzzle: Puzzle, day: Option<u32>, next: String) -> Element {
    // How many of the solution's moves are on the board, and how the player stands.
    let mut progress = use_signal(|| (0, Phase::Solving));
    let stage = use_stage(|| exercise_stage(&puzzle.solution.prefix(0)));
    let (lang, (played, phase)) = (lang(), progress());
    let theme = lang.puzzle_themes()[puzzle.theme as usize];
    let (id, solution, position) = (
        puzzle.id,
        puzzle.solution.clone(),
        puzzle.solution.prefix(played),
    );
    let right_pit = solution.plies().get(played).map(|ply| ply.sowing.pit);

    let on_sow = use_callback(move |pit| {
        let (game, played, phase) = answer(&solution, played, pit);
        stage.follow_tap(&game);
        progress.set((played, phase));
        match phase {
            Phase::Missed => notices::speak(lang.puzzle_missed().into()),
            Phase::Solved => {
                notices::speak(lang.puzzle_solved().into());
                state::add_progress(|progress| {
                    progress.puzzles.push(id.to_string());
                    progress.days.extend(day);
                });
            }
            Phase::Solving | Phase::Helped => {}
        }
    });
    let retry = move || {
        stage.jump(exercise_stage(&position));
        progress.set((played, Phase::Solving));
    };
    let shown = right_pit
        .map(|pit| lang.puzzle_shown(pit))
        .unwrap_or_default();
    let spoken = shown.clone();
    let help = move || {
        stage.clear_refusal();
        notices::speak(spoken.clone());
        progress.set((played, Phase::Helped));
    };
    let onward = action(Icon::Forward, lang.lesson_next());
    let onward = if phase == Phase::Solved {
        onward.primary()
    } else {
        onward
    };
    let actions = rsx! {
        {action(Icon::List, lang.puzzle_all()).on(|| route::go("/puzzles"))}
        {replay_action(stage)}
        if phase == Phase::Missed {
            {action(Icon::Undo, lang.lesson_try_again()).primary().on(retry)}
        } else {
            {action(Icon::Hint, lang.play_hint()).enabled(phase != Phase::Solved).on(help)}
        }
        {onward.on(move || route::go(&next))}
    };

    let grade = lang.puzzle_grades()[usize::from(puzzle.grade) - 1];
    let name = if day.is_some() {
        lang.puzzle_daily()
    } else {
        lang.puzzle_one()
    };
    let mut table = Table::new(stage, format!("{name} · {grade}"), on_sow, actions);
    table.badge = Some(rsx! { span { class: "tag", {theme[0]} } });
    table.exercise = true;
    table.playable = matches!(phase, Phase::Solving | Phase::Helped);
    table.notes.suggested = right_pit.filter(|_| phase == Phase::Helped).map(Hole::Near);
    if !stage.read().is_busy() {
        let (headline, caption) = match phase {
            Phase::Solving if played == 0 => (lang.play_your_turn(), lang.puzzle_task().into()),
            Phase::Solving => (lang.play_your_turn(), lang.puzzle_go_on().into()),
            Phase::Helped => (lang.play_your_turn(), shown),
            Phase::Missed => (lang.lesson_wrong(), lang.puzzle_missed().into()),
            Phase::Solved => (lang.puzzle_solved(), theme[1].into()),
        };
        table.headline = Some(headline.into());
        table.caption = Some(lines([caption]));
    }
    table.draw()
}

/// The game after the player's move and the computer's answers, and where that leaves the puzzle.
fn answer(solution: &Game, played: usize, pit: Pit) -> (Game, usize, Phase) {
    let rest = &solution.plies()[played..];
    if rest.first().is_none_or(|ply| ply.sowing.pit != pit) {
        let mut game = solution.prefix(played);
        let _ = game.play(pit);
        return (game, played, Phase::Missed);
    }
    let answers = rest[1..]
        .iter()
        .take_while(|ply| ply.side == Side::North)
        .count();
    let played = played + 1 + answers;
    let phase = if played == solution.plies().len() {
        Phase::Solved
    } else {
        Phase::Solving
    };
    (solution.prefix(played), played, phase)
}
