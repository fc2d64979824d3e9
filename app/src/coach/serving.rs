//! Which puzzle comes next.

use std::collections::HashSet;

use engine::{
    Skill,
    puzzle::{Puzzle, Theme, mixed_place},
};
use rules::Variant;

use super::rating::{FirstTry, Ratings};
use crate::play::link::{Query, for_game};

/// The puzzles that a player has chosen to work through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub theme: Option<Theme>,
    pub grade: Option<u8>,
}

/// What a player has done among one game's puzzles.
pub struct Experience {
    rating: i32,
    solved: HashSet<u32>,
    tried: HashSet<u32>,
}

impl Filter {
    pub fn of(query: &Query) -> Filter {
        let theme = query.get("theme");
        Filter {
            theme: theme.and_then(|name| name.trim().to_ascii_lowercase().parse().ok()),
            grade: query.get("grade").and_then(|grade| grade.parse().ok()),
        }
    }

    pub fn admits(self, puzzle: &Puzzle) -> bool {
        self.theme.is_none_or(|theme| theme == puzzle.theme)
            && self.grade.is_none_or(|grade| grade == puzzle.grade)
    }

    /// The puzzle's address, from which Next stays within this filter.
    pub fn address(self, puzzle: &Puzzle) -> String {
        let mut path = format!("/puzzles?id={}", puzzle.id);
        if let Some(theme) = self.theme {
            path += &format!("&theme={}", theme.name());
        }
        if let Some(grade) = self.grade {
            path += &format!("&grade={grade}");
        }
        for_game(&path, puzzle.solution.setup().variant())
    }
}

impl Experience {
    /// From the stored ids of the solved puzzles, and the stored first tries.
    pub fn new(solved: &[String], tries: &[String], variant: Variant) -> Experience {
        Experience {
            rating: Ratings::of_puzzles(tries, variant).at(0).points,
            solved: solved.iter().filter_map(|id| id.parse().ok()).collect(),
            tried: FirstTry::all(tries).map(|first| first.puzzle).collect(),
        }
    }

    pub fn has_solved(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id)
    }

    /// Whether a try at it would be the first, and so be rated.
    pub fn is_new_to(&self, puzzle: &Puzzle) -> bool {
        !self.has_solved(puzzle) && !self.tried.contains(&puzzle.id)
    }

    /// The unsolved puzzle nearest the player's rating. One that was missed comes after all new ones, and
    /// those `passed` over come last, in that order.
    pub fn next<'a>(
        &self,
        puzzles: &'a [Puzzle],
        filter: Filter,
        passed: &[u32],
    ) -> Option<&'a Puzzle> {
        let open = |puzzle: &&Puzzle| filter.admits(puzzle) && !self.has_solved(puzzle);
        puzzles.iter().filter(open).min_by_key(|puzzle| {
            let distance = self.rating.abs_diff(puzzle.rating.unwrap_or(0).into());
            let turn = passed.iter().rposition(|&id| id == puzzle.id);
            (turn, !self.is_new_to(puzzle), distance, puzzle.id)
        })
    }
}

/// The theme that trains a skill or, with none, looking ahead. `None` if the game has no such puzzles.
pub fn theme_for(skill: Option<Skill>, variant: Variant) -> Option<Theme> {
    let theme = match skill {
        Some(Skill::FreeTurns) => Theme::Chain,
        Some(Skill::Captures) => Theme::Capture,
        Some(Skill::Guarding) => Theme::Defence,
        Some(Skill::Ending) => Theme::Ending,
        None => Theme::Quiet,
    };
    Some(theme).filter(|theme| engine::games::facts(variant).puzzle_themes.contains(theme))
}

/// The first file's puzzles, and then those of the library that are not among them.
pub fn with_library(mut puzzles: Vec<Puzzle>, library: Vec<Puzzle>) -> Vec<Puzzle> {
    let mut known: HashSet<_> = puzzles.iter().map(|puzzle| puzzle.id).collect();
    puzzles.extend(library.into_iter().filter(|puzzle| known.insert(puzzle.id)));
    puzzles
}

/// The places of a handful among `count` puzzles. None comes again until the rounds have shown them all.
pub fn handful(count: usize, size: usize, round: usize) -> impl Iterator<Item = usize> {
    let steps = (round * size..).take(size.min(count));
    steps.filter_map(move |step| mixed_place(step as u64, count))
}

#[cfg(test)]
mod tests {
    use engine::puzzle::parse;
    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    use super::*;

    #[test]
    fn handfuls_show_every_puzzle_before_any_comes_again() {
        for count in [0, 4, 15, 493] {
            let places = (0..count).flat_map(|round| handful(count, 6, round));
            assert_eq!(
                places.take(count).collect::<HashSet<_>>(),
                (0..count).collect()
            );
        }
    }

    fn all() -> Vec<Puzzle> {
        with_library(
            parse(include_str!("../../../crates/engine/data/puzzles.txt")),
            parse(include_str!(
                "../../../crates/engine/data/puzzles-library.txt"
            )),
        )
    }

    #[test]
    fn a_player_is_soon_served_puzzles_of_their_own_strength_and_none_twice() {
        let (puzzles, mut random) = (all(), SmallRng::seed_from_u64(1));
        for strength in [1100.0, 1500.0, 1900.0] {
            let (mut tries, mut served) = (Vec::new(), Vec::new());
            for at in 0..60 {
                let experience = Experience::new(&[], &tries, Variant::Kalah);
                let puzzle = experience.next(&puzzles, Filter::default(), &[]).unwrap();
                assert!(experience.is_new_to(puzzle));
                let rating = f64::from(puzzle.rating.unwrap());
                let is_solved =
                    random.random_bool(1.0 / (1.0 + 10f64.powf((rating - strength) / 400.0)));
                tries.push(FirstTry::new(puzzle, is_solved, at).unwrap().to_string());
                served.push(rating);
            }
            let mean = served[30..].iter().sum::<f64>() / 30.0;
            assert!((mean - strength).abs() < 150.0, "{mean} for {strength}");
        }
    }

    #[test]
    fn skipping_goes_round_a_theme_and_solving_ends_it() {
        let filter = Filter::of(&Query("theme=Ending&grade=2".into()));
        let puzzles: Vec<_> = all().into_iter().step_by(10).collect();
        let count = puzzles
            .iter()
            .filter(|puzzle| filter.admits(puzzle))
            .count();
        let (experience, mut passed) = (Experience::new(&[], &[], Variant::Kalah), Vec::new());
        for _ in 0..2 * count {
            let puzzle = experience.next(&puzzles, filter, &passed).unwrap();
            assert_eq!((puzzle.theme, puzzle.grade), (Theme::Ending, 2));
            assert_eq!(Filter::of(&Query(filter.address(puzzle))), filter);
            passed.push(puzzle.id);
        }
        assert!(count > 1 && passed[..count] == passed[count..]);
        let solved: Vec<_> = passed.iter().map(u32::to_string).collect();
        assert_eq!(
            Experience::new(&solved, &[], Variant::Kalah).next(&puzzles, filter, &[]),
            None
        );
    }
}
