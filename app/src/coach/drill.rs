//! The openings drill. The player is South, and must find a best pit at each move of a line.
//!
//! What they get wrong is kept among their [`Mistakes`], which is how it comes back.

use engine::Situation;
use rules::{Game, Side};

use super::{mistakes::Mistakes, openings::Openings, puzzle::Solving};

/// The line after North's reply, if North is to move, as South's next exercise. `None` where the atlas ends.
/// `chance` is any random number.
pub fn go_on(openings: &Openings, game: &Game, chance: u32) -> Option<Solving> {
    let game = match game.turn()? {
        Side::South => game.clone(),
        Side::North => reply(openings, game, chance)?,
    };
    let best = openings.finding(&game.position())?.best.clone();
    Some(Solving::best_move(game, best))
}

/// Half of the replies are best ones. The rest are whatever players are likely to try.
fn reply(openings: &Openings, game: &Game, chance: u32) -> Option<Game> {
    let mut turns = openings.turns(&game.position());
    turns.retain(|turn| turn.popularity > 0);
    let best = turns.first()?.value;
    turns.retain(|turn| chance % 2 == 1 || turn.value == best);
    // The root keeps the most popular replies from crowding out the others.
    let weights = (turns.iter()).map(|turn| turn.popularity.isqrt());
    let mut left = (chance / 2) as usize % weights.clone().sum::<usize>();
    let (turn, _) = turns.iter().zip(weights).find(|&(_, weight)| {
        let is_drawn = left < weight;
        left = left.saturating_sub(weight);
        is_drawn
    })?;
    Some(turn.after(game))
}

/// The lines from `start`, and from its seat, that end where the player went wrong, and that are due today.
pub fn due_lines(openings: &Openings, mistakes: &Mistakes, start: &Game, today: u32) -> Vec<Game> {
    let played = start.to_string();
    let line = |Situation { position, rules }| {
        let line = openings.way_to(&position)?;
        let is_from_start = line.setup() == start.setup() && line.to_string().starts_with(&played);
        (rules == openings.rules && is_from_start).then_some(line)
    };
    (mistakes.due(today).filter_map(|due| line(due.situation))).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::{RngExt, SeedableRng, rngs::SmallRng};
    use rules::{Pit, Setup};

    use super::*;
    use crate::coach::{openings::tests::standard, puzzle::Standing};

    #[test]
    fn from_either_seat_the_lines_vary_and_each_asks_for_several_moves() {
        let (openings, mut random) = (standard(), SmallRng::seed_from_u64(1));
        for setup in [Setup::STANDARD, Setup::STANDARD.rematch()] {
            let mut lines = HashSet::new();
            for _ in 0..60 {
                let (mut game, mut asked) = (Game::new(setup), 0);
                while let Some(mut solving) = go_on(&openings, &game, random.random()) {
                    assert_eq!(solving.shown().turn(), Some(Side::South));
                    solving.sow(solving.right_pit().unwrap());
                    assert_eq!(solving.standing, Standing::Solved);
                    (game, asked) = (solving.shown(), asked + 1);
                }
                assert!(asked >= 2, "{game}");
                lines.insert(game.to_string());
            }
            assert!(lines.len() >= 10, "{}", lines.len());
        }
    }

    #[test]
    fn every_best_pit_is_right_and_no_other() {
        let openings = standard();
        let game = Game::replay(Setup::STANDARD, "44").unwrap();
        let is_right = |&pit: &Pit| {
            let mut solving = go_on(&openings, &game, 0).unwrap();
            solving.sow(pit);
            assert_eq!(solving.shown().to_string(), format!("44{pit}"));
            solving.standing == Standing::Solved
        };
        let right: Vec<_> = game
            .position()
            .legal_pits()
            .filter(is_right)
            .map(Pit::number)
            .collect();
        assert_eq!(right, [3, 5]);
    }

    #[test]
    fn a_missed_line_comes_back_until_it_is_solved_on_two_days_and_again_if_it_is_forgotten() {
        let (openings, start, mut mistakes) = (
            standard(),
            Game::new(Setup::STANDARD.rematch()),
            Mistakes::default(),
        );
        let missed = Game::replay(Setup::STANDARD.rematch(), "36").unwrap();
        let (situation, best) = (Situation::of(&missed), [Pit::ALL[1]]);
        mistakes.add(situation, &best);
        for other in [
            Game::replay(start.setup(), "6").unwrap(),
            Game::new(Setup::STANDARD),
        ] {
            assert_eq!(due_lines(&openings, &mistakes, &other, 1), []);
        }
        for day in [1, 5] {
            assert_eq!(
                due_lines(&openings, &mistakes, &start, day),
                std::slice::from_ref(&missed)
            );
            mistakes.solve(situation, day);
            assert_eq!(due_lines(&openings, &mistakes, &start, day), []);
        }
        assert_eq!(due_lines(&openings, &mistakes, &start, 9), []);
        mistakes.add(situation, &best);
        assert_eq!(due_lines(&openings, &mistakes, &start, 9), [missed]);
    }
}
