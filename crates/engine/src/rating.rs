//! The scale of ratings. Easy fixes it, and measured play places the other levels and the puzzles.
//!
//! It is Elo's scale, which Glicko-2 shares: whoever is 400 points ahead scores ten times as much.

use rules::Variant;

use crate::{Level, games, level::Score};

/// The rating of every game's weakest level.
const FIRST_LEVEL: f64 = 800.0;
const TENFOLD: f64 = 400.0;

/// How far a score puts a level ahead. One drawn game is added, so that winning them all is a finite lead.
fn lead(score: Score) -> f64 {
    let games = f64::from(score.games);
    let points = games * f64::from(score.per_mille) / 1000.0;
    TENFOLD * ((points + 0.5) / (games - points + 0.5)).ln() / std::f64::consts::LN_10
}

/// A level's rating, if the game has that level.
pub fn of_level(variant: Variant, level: Level) -> Option<u16> {
    let facts = games::facts(variant);
    let below = facts.levels.iter().position(|&own| own == level)?;
    let steps = facts.level_scores.get(..below)?.iter();
    Some((FIRST_LEVEL + steps.map(|&score| lead(score)).sum::<f64>()).round() as u16)
}

/// The rating of a puzzle that was solved in `solved` of the tries by players with these `ratings`,
/// one for each try. It is the rating at which that many is what would be expected. A puzzle that
/// always or never fell counts as half a try short of that.
pub fn of_puzzle(ratings: &[u16], solved: usize) -> u16 {
    let solved = (solved as f64).min(ratings.len() as f64 - 0.5).max(0.5);
    let expected = |puzzle: u16| -> f64 {
        let behind = |&player: &u16| (f64::from(puzzle) - f64::from(player)) / TENFOLD;
        (ratings.iter().map(behind))
            .map(|behind| 1.0 / (1.0 + 10f64.powf(behind)))
            .sum()
    };
    let candidates: Vec<u16> = (0..4000).collect();
    candidates.partition_point(|&puzzle| expected(puzzle) > solved) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_has_a_rating_and_none_is_below_the_one_before() {
        for variant in Variant::ALL {
            let facts = games::facts(variant);
            assert_eq!(facts.level_scores.len() + 1, facts.levels.len());
            let ratings = facts.levels.iter().map(|&level| of_level(variant, level));
            let ratings: Vec<_> = ratings.map(Option::unwrap).collect();
            assert!(ratings[0] == 800 && ratings.is_sorted(), "{ratings:?}");
        }
        assert_eq!(of_level(Variant::Kalah, Level::Master), None);
    }

    #[test]
    fn ten_points_to_one_are_400_ahead() {
        assert!((lead(Score::new(909, 60_000)) - 400.0).abs() < 1.0);
        assert_eq!(lead(Score::new(500, 400)), 0.0);
        assert!(lead(Score::new(1000, 20)).is_finite());
    }

    #[test]
    fn a_puzzle_is_rated_as_the_player_who_solves_it_half_of_the_time() {
        assert_eq!(of_puzzle(&[1200; 10], 5), 1200);
        assert!(of_puzzle(&[1200; 11], 1).abs_diff(1600) <= 1);
        let ratings: Vec<_> = (0..=4)
            .map(|solved| of_puzzle(&[800, 1100, 1400, 1700], solved))
            .collect();
        assert!(ratings.is_sorted_by(|harder, easier| harder > easier) && ratings[0] < 2500);
    }
}
