//! A player's two ratings in a game, by Glicko-2. Neither is stored: each is worked out from the
//! results, so two devices that have the same results agree.

use std::{collections::HashSet, fmt};

use engine::puzzle::Puzzle;
use rules::Variant;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2},
};

use crate::{
    order,
    play::{Category, Finished, Verdict},
};

/// A newcomer is taken to be somewhere between Easy and Casual.
const NEWCOMER: Glicko2Rating = Glicko2Rating {
    rating: 1000.0,
    deviation: 350.0,
    volatility: 0.06,
};
const LOWEST: f64 = 100.0;
/// How uncertain the measured ratings of the levels and of the puzzles are taken to be.
const LEVEL_DEVIATION: f64 = 50.0;
const PUZZLE_DEVIATION: f64 = 100.0;
/// Each week without a result makes a rating less certain, and never lower.
const WEEK_MS: u64 = 7 * 86_400_000;
const MOST_IDLE_WEEKS: u64 = 520;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    pub points: i32,
    /// Two deviations. The player's strength is within this of `points` 19 times in 20.
    pub margin: i32,
}

/// The rating after each result, with its time, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ratings(Vec<(u64, Glicko2Rating)>);

/// The first try at a puzzle, which is the one that is rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FirstTry {
    /// Milliseconds since 1970.
    at: u64,
    pub puzzle: u32,
    variant: Variant,
    /// The puzzle's rating at the time.
    rating: u16,
    /// With no wrong move and no hint.
    is_solved: bool,
}

impl Ratings {
    /// From the games against the computer that count in the game's record and had no help.
    pub fn of_games(history: &[Finished], variant: Variant) -> Ratings {
        let mut ratings = Ratings::default();
        for game in history {
            if game.category == Category::Game(variant)
                && !game.assisted
                && let Some(level) = game.opponent.level()
                && let Some(rating) = engine::rating::of_level(variant, level)
            {
                let outcome = match game.verdict {
                    Verdict::Win => Outcomes::WIN,
                    Verdict::Draw => Outcomes::DRAW,
                    Verdict::Loss => Outcomes::LOSS,
                };
                ratings.add(game.at, rating, LEVEL_DEVIATION, outcome);
            }
        }
        ratings
    }

    /// From stored [`FirstTry`] lines in any order. Where two devices each have one for a puzzle, the earlier counts.
    pub fn of_puzzles(lines: &[String], variant: Variant) -> Ratings {
        let mut tries: Vec<_> = FirstTry::all(lines).collect();
        order::sort_by_key(&mut tries, |first| (first.at, first.puzzle));
        let (mut ratings, mut counted) = (Ratings::default(), HashSet::new());
        for first in tries {
            if first.variant == variant && counted.insert(first.puzzle) {
                let outcome = match first.is_solved {
                    true => Outcomes::WIN,
                    false => Outcomes::LOSS,
                };
                ratings.add(first.at, first.rating, PUZZLE_DEVIATION, outcome);
            }
        }
        ratings
    }

    pub fn history(&self) -> impl ExactSizeIterator<Item = (u64, Rating)> {
        self.0.iter().map(|&(at, held)| (at, Rating::of(held)))
    }

    /// The rating at a time after the last result. Without any result it is a newcomer's.
    pub fn at(&self, now: u64) -> Rating {
        Rating::of(self.rested(now))
    }

    /// What the last result gained or lost.
    pub fn last_change(&self) -> i32 {
        let mut latest = self.0.iter().rev().map(|&(_, held)| held);
        let mut points = || Rating::of(latest.next().unwrap_or(NEWCOMER)).points;
        points() - points()
    }

    fn rested(&self, now: u64) -> Glicko2Rating {
        let (last, held) = self.0.last().copied().unwrap_or((now, NEWCOMER));
        let weeks = (now.saturating_sub(last) / WEEK_MS).min(MOST_IDLE_WEEKS);
        (0..weeks).fold(held, |held, _| decay_deviation(&held))
    }

    /// Each result is a rating period of its own, so that it shows at once.
    fn add(&mut self, at: u64, rating: u16, deviation: f64, outcome: Outcomes) {
        let opponent = Glicko2Rating {
            rating: rating.into(),
            deviation,
            ..NEWCOMER
        };
        let (mut next, _) = glicko2(&self.rested(at), &opponent, &outcome, &Glicko2Config::new());
        next.rating = next.rating.max(LOWEST);
        self.0.push((at, next));
    }
}

impl Rating {
    fn of(held: Glicko2Rating) -> Rating {
        Rating {
            points: held.rating.round() as i32,
            margin: (2.0 * held.deviation).round() as i32,
        }
    }
}

impl FirstTry {
    /// `None` for a puzzle that has no rating.
    pub fn new(puzzle: &Puzzle, is_solved: bool, at: u64) -> Option<FirstTry> {
        Some(FirstTry {
            at,
            puzzle: puzzle.id,
            variant: puzzle.solution.setup().variant(),
            rating: puzzle.rating?,
            is_solved,
        })
    }

    /// Lines that cannot be read are left out.
    pub fn all(lines: &[String]) -> impl Iterator<Item = FirstTry> {
        lines.iter().filter_map(|line| {
            let mut words = line.split(' ');
            Some(FirstTry {
                at: words.next()?.parse().ok()?,
                puzzle: words.next()?.parse().ok()?,
                variant: words.next()?.parse().ok()?,
                rating: (words.next()?.parse().ok()).filter(|&rating| rating < 4000)?,
                is_solved: words.next()? == "1",
            })
        })
    }
}

impl fmt::Display for FirstTry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, solved) = (self.variant.name(), u8::from(self.is_solved));
        let FirstTry {
            at, puzzle, rating, ..
        } = self;
        write!(f, "{at} {puzzle} {game} {rating} {solved}")
    }
}

#[cfg(test)]
mod tests {
    use engine::Level;
    use rand::{RngExt, SeedableRng, rngs::SmallRng};
    use rules::{Game, Setup, Side};

    use super::*;
    use crate::play::{Conclusion, Opponent};

    fn game(level: Level, is_won: bool, at: u64) -> Finished {
        let loser = if is_won { Side::North } else { Side::South };
        let (opponent, game) = (Opponent::Computer(level), Game::new(Setup::STANDARD));
        Finished::new("id", at, opponent, &game, Conclusion::Resigned(loser)).unwrap()
    }

    #[test]
    fn a_player_who_scores_as_medium_does_is_rated_as_medium() {
        let medium = engine::rating::of_level(Variant::Kalah, Level::Medium).unwrap();
        let mut random = SmallRng::seed_from_u64(1);
        // Medium's measured scores against the levels beside it.
        let scores = [(Level::Casual, 0.864), (Level::Skilled, 0.118)];
        let history: Vec<_> = (scores.iter().cycle().zip(0..300))
            .map(|(&(level, score), at)| game(level, random.random_bool(score), at))
            .collect();
        let Rating { points, margin } = Ratings::of_games(&history, Variant::Kalah).at(300);
        assert!(
            margin < 200 && (points - i32::from(medium)).abs() < margin,
            "{points} ± {margin}"
        );
    }

    #[test]
    fn help_practice_people_and_other_games_are_not_rated() {
        let won = game(Level::Hard, true, 0);
        let history = [
            won.clone().helped(true, false),
            won.clone().helped(false, true),
            Finished {
                opponent: Opponent::Online,
                ..won.clone()
            },
            Finished {
                category: Category::HouseRules,
                ..won.clone()
            },
            won,
        ];
        let counts = [Variant::Kalah, Variant::Oware]
            .map(|variant| Ratings::of_games(&history, variant).history().len());
        assert_eq!(counts, [1, 0]);
    }

    #[test]
    fn time_away_widens_the_margin_and_takes_no_point() {
        let history: Vec<_> = (0..40)
            .map(|at| game(Level::Easy, at % 2 == 0, at))
            .collect();
        let ratings = Ratings::of_games(&history, Variant::Kalah);
        let [now, later, never] = [0, 50 * WEEK_MS, u64::MAX].map(|at| ratings.at(at));
        assert!(now.points == never.points && now.margin < later.margin && never.margin <= 700);
    }

    #[test]
    fn a_puzzle_counts_once_and_devices_agree_whatever_the_order() {
        let mut lines = [
            "5 1 kalah 1200 1",
            "7 2 kalah 1400 0",
            "9 2 kalah 1400 1",
            "8 3 oware 900 1",
            "x",
            "6 4 kalah 65535 1",
        ]
        .map(String::from);
        assert_eq!(FirstTry::all(&lines).next().unwrap().to_string(), lines[0]);
        let ratings = Ratings::of_puzzles(&lines, Variant::Kalah);
        let points: Vec<_> = ratings.history().map(|(_, rating)| rating.points).collect();
        assert!(points.len() == 2 && points[0] > 1000 && points[1] < points[0]);
        assert_eq!(ratings.last_change(), points[1] - points[0]);
        lines.reverse();
        assert_eq!(Ratings::of_puzzles(&lines, Variant::Kalah), ratings);
    }
}
