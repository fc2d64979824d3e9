//! The levels as a ladder, and the daily puzzle's run of days: what there is to come back for.

use engine::{
    Level, games,
    puzzle::{self, Puzzle},
};
use rules::{Setup, Side, Variant};

use super::{Finished, LocalGame, Verdict, house_rules::HouseRules};
use crate::order;

/// The hardest grade of puzzle for someone who has yet to beat Medium.
const EASY_GRADE: u8 = 2;

/// The strongest level that can play this set-up.
pub fn top_level(setup: &Setup) -> Level {
    match (games::facts(setup.variant()).top_level_covers)(setup) {
        true => top_in_practice(setup.variant()),
        false => Level::Hard,
    }
}

/// A game's levels, weakest first.
pub fn levels(variant: Variant) -> impl Iterator<Item = Level> {
    games::facts(variant).levels.iter().copied()
}

/// In a practice game, Perfect plays from any board.
pub fn top_in_practice(variant: Variant) -> Level {
    levels(variant).last().unwrap_or(Level::Hard)
}

/// Each game's own top level stands in for another's.
pub fn fitted(level: Level, top: Level) -> Level {
    if level > Level::Hard { top } else { level }
}

/// Whether the history has a win of this game against this level without help.
pub fn is_beaten(history: &[Finished], variant: Variant, level: Level) -> bool {
    let counts = |game: &Finished| {
        game.verdict == Verdict::Win && !game.assisted && game.category.variant() == Some(variant)
    };
    (history.iter()).any(|game| game.opponent.level() == Some(level) && counts(game))
}

pub fn highest_beaten(history: &[Finished], variant: Variant) -> Option<Level> {
    (levels(variant).filter(|&level| is_beaten(history, variant, level))).last()
}

/// The level above all that are beaten, until the top one is.
pub fn next_to_beat(history: &[Finished], variant: Variant) -> Option<Level> {
    let beaten = highest_beaten(history, variant);
    levels(variant).find(|&level| Some(level) > beaten)
}

/// The board that the app opens on once `ended` is over: the same opponent and rules, with the
/// player to start. After practice it is the usual game against `chosen`, the level last chosen.
pub fn fresh_board(ended: &LocalGame, chosen: Level, id: String, random: u32) -> LocalGame {
    let setup = ended.game.setup();
    let (rules, level) = match ended.practice {
        true => (
            HouseRules::usual(setup.variant()),
            ended.level.and(Some(chosen)),
        ),
        false => (HouseRules::of(&setup), ended.level),
    };
    let setup = rules.setup(Side::South, random);
    let level = level.map(|level| fitted(level, top_level(&setup)));
    LocalGame {
        names: ended.names.clone(),
        ..LocalGame::new(id, level, setup)
    }
}

/// The level to try after this game, if it was won without help and there is one above.
pub fn next_level(local: &LocalGame) -> Option<Level> {
    let level = local.level?;
    let above = levels(local.game.setup().variant()).find(|&other| other > level)?;
    (is_beaten(
        local.finished(0).as_slice(),
        local.game.setup().variant(),
        level,
    ) && above <= top_level(&local.game.setup()))
    .then_some(above)
}

/// A day's puzzle, of the default game, for the player with this history. Once it `is_solved`, it stays whatever they win.
pub fn daily_puzzle(
    puzzles: &[Puzzle],
    history: &[Finished],
    day: u32,
    is_solved: impl Fn(&Puzzle) -> bool,
) -> Option<Puzzle> {
    let is_strong = (Level::ALL.into_iter())
        .any(|level| level >= Level::Medium && is_beaten(history, Variant::default(), level));
    let [own, other] = [is_strong, !is_strong].map(|is_strong| {
        let suited = puzzles
            .iter()
            .filter(|puzzle| puzzle.solution.setup().variant().is_default())
            .filter(|puzzle| is_strong || puzzle.grade <= EASY_GRADE);
        puzzle::daily(&suited.cloned().collect::<Vec<_>>(), day).cloned()
    });
    let solved = [&own, &other]
        .into_iter()
        .flatten()
        .find(|puzzle| is_solved(puzzle));
    solved.cloned().or(own)
}

/// For how many days in a row the daily puzzle was solved. Today's may be still to do.
pub fn run_of_days(solved: &[u32], today: u32) -> usize {
    // By how many days ago. A run is no longer than the list.
    let mut ago = vec![false; solved.len() + 1];
    for days in solved.iter().filter_map(|&day| today.checked_sub(day)) {
        ago.get_mut(days as usize)
            .into_iter()
            .for_each(|is_solved| *is_solved = true);
    }
    usize::from(ago[0]) + ago[1..].iter().take_while(|&&is_solved| is_solved).count()
}

/// The longest that the run of days has ever been.
pub fn best_run(solved: &[u32]) -> usize {
    let mut days = solved.to_vec();
    order::sort(&mut days);
    days.dedup();
    let runs = days.chunk_by(|day, next| next - day == 1);
    runs.map(<[u32]>::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use rules::Position;

    use super::*;

    fn won(level: Level) -> LocalGame {
        let mut local = LocalGame::new("id".into(), Some(level), Setup::STANDARD);
        local.game.play_all("55256335461465256253454645").unwrap();
        local
    }

    #[test]
    fn only_a_win_without_help_leads_up_the_ladder() {
        assert_eq!(next_level(&won(Level::Medium)), Some(Level::Skilled));
        assert_eq!(next_level(&won(Level::Perfect)), None);
        assert_eq!(
            next_level(&LocalGame {
                assisted: true,
                ..won(Level::Easy)
            }),
            None
        );
        assert_eq!(
            next_level(&LocalGame {
                practice: true,
                ..won(Level::Easy)
            }),
            None
        );
        let start = Position::start(6).unwrap();
        assert_eq!(
            top_level(&Setup {
                start,
                ..Setup::STANDARD
            }),
            Level::Hard
        );
    }

    #[test]
    fn each_game_has_its_own_top_level() {
        let tops = [Variant::Kalah, Variant::Avalanche, Variant::Oware]
            .map(|variant| top_level(&variant.setup()));
        assert_eq!(tops, [Level::Perfect, Level::Hard, Level::Master]);
        for level in [Level::Master, Level::Perfect] {
            assert_eq!(tops.map(|top| fitted(level, top)), tops);
        }
        assert_eq!(fitted(Level::Hard, Level::Master), Level::Hard);
    }

    #[test]
    fn the_daily_puzzle_is_easy_until_medium_is_beaten() {
        let puzzles = puzzle::parse(include_str!("../../../crates/engine/data/puzzles.txt"));
        let hardest = |level| {
            let history = [won(level).finished(0).unwrap()];
            (0..60)
                .map(|day| {
                    daily_puzzle(&puzzles, &history, day, |_| false)
                        .unwrap()
                        .grade
                })
                .max()
        };
        assert_eq!(
            [Level::Casual, Level::Medium, Level::Hard].map(hardest),
            [2, 5, 5].map(Some)
        );
    }

    #[test]
    fn fault_64_a_solved_daily_puzzle_stays_after_a_first_win_over_medium() {
        let puzzles = puzzle::parse(include_str!("../../../crates/engine/data/puzzles.txt"));
        let strong = [won(Level::Medium).finished(0).unwrap()];
        let daily = |history: &[Finished], solved| {
            daily_puzzle(&puzzles, history, 20_501, |puzzle| {
                Some(puzzle.id) == solved
            })
            .map(|puzzle| puzzle.id)
        };
        let (easy, hard) = (daily(&[], None), daily(&strong, None));
        assert_ne!(easy, hard);
        assert_eq!([daily(&strong, easy), daily(&[], hard)], [easy, hard]);
    }

    #[test]
    fn a_run_of_days_lasts_until_a_whole_day_is_missed() {
        assert_eq!(
            [9, 10, 11].map(|today| run_of_days(&[9, 5, 7, 8], today)),
            [3, 3, 0]
        );
    }

    #[test]
    fn the_best_run_outlasts_a_missed_day() {
        assert_eq!([best_run(&[]), best_run(&[20, 9, 5, 7, 8, 8])], [0, 3]);
    }

    #[test]
    fn the_next_to_beat_is_above_the_highest_that_is_beaten() {
        let next = |beaten: &[Level]| {
            let history = beaten.iter().map(|&level| won(level).finished(0).unwrap());
            next_to_beat(&Vec::from_iter(history), Variant::default())
        };
        assert_eq!(next(&[]), Some(Level::Easy));
        assert_eq!(next(&[Level::Skilled, Level::Easy]), Some(Level::Hard));
        assert_eq!(next(&[Level::Perfect]), None);
    }

    #[test]
    fn a_fresh_board_keeps_the_opponent_and_the_rules_and_lets_the_player_start() {
        let fresh = |ended: &LocalGame| fresh_board(ended, Level::Casual, "new".into(), 0);
        for variant in Variant::ALL {
            let setup = HouseRules::usual(variant).setup(Side::South, 0);
            let ended = LocalGame::new("id".into(), Some(Level::Hard), setup.rematch());
            let wanted = LocalGame::new("new".into(), Some(Level::Hard), setup);
            assert_eq!(fresh(&ended), wanted);
        }
        let start = "0,0,0,3,2,1,19,1,0,0,0,0,0,22".parse().unwrap();
        let setup = Setup {
            start,
            ..Setup::STANDARD
        };
        let practice = LocalGame {
            practice: true,
            ..LocalGame::new("id".into(), Some(Level::Perfect), setup)
        };
        let usual = LocalGame::new("new".into(), Some(Level::Casual), Setup::STANDARD);
        assert_eq!(fresh(&practice), usual);
    }
}
