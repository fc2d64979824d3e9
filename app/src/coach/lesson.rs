//! The first lesson: a position for each step, and what makes a move right there.

use rules::{Game, Next, Outcome, Pit, Setup, Side, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exercise {
    Sow,
    FreeTurn,
    Capture,
    AvoidCapture,
    Ending,
    Relay,
    RelayHome,
    Chain,
    OwareSow,
    TwoOrThree,
    RunBack,
    Feed,
}

/// The name that [`Exercise`] was released under.
pub type Step = Exercise;

/// The learner's move, with any answer that shows what it leads to.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub game: Game,
    pub right: bool,
}

impl Exercise {
    /// Kalah's.
    pub const ALL: [Exercise; 5] = [
        Exercise::Sow,
        Exercise::FreeTurn,
        Exercise::Capture,
        Exercise::AvoidCapture,
        Exercise::Ending,
    ];

    /// A game's lesson.
    pub fn of(variant: Variant) -> &'static [Exercise] {
        match variant {
            Variant::Kalah => &Exercise::ALL,
            Variant::Avalanche => &[Exercise::Relay, Exercise::RelayHome, Exercise::Chain],
            Variant::Oware => &[
                Exercise::OwareSow,
                Exercise::TwoOrThree,
                Exercise::RunBack,
                Exercise::Feed,
            ],
        }
    }

    pub fn game(self) -> Game {
        let position = match self {
            Exercise::Sow | Exercise::OwareSow => "4,4,4,4,4,4,0,4,4,4,4,4,4,0",
            Exercise::FreeTurn => "2,3,1,3,4,3,7,4,3,5,2,3,2,6",
            Exercise::Capture => "1,2,3,0,4,2,11,2,1,6,3,1,2,10",
            Exercise::AvoidCapture => "2,1,7,1,1,2,11,1,2,5,0,3,2,10",
            Exercise::Ending => "2,0,0,0,0,4,19,0,0,0,0,0,1,22",
            Exercise::Relay => "1,0,2,0,3,0,18,0,2,3,0,1,0,18",
            Exercise::RelayHome => "2,2,0,2,0,0,18,1,0,3,0,2,0,18",
            Exercise::Chain => "1,0,0,0,2,1,20,0,2,0,1,0,1,20",
            Exercise::TwoOrThree => "4,1,0,3,0,2,12,4,1,5,0,3,1,12",
            Exercise::RunBack => "1,0,2,0,4,1,13,1,2,1,4,0,6,13",
            Exercise::Feed => "2,1,0,0,3,0,21,0,0,0,0,0,0,21",
        };
        let variant = Variant::ALL
            .into_iter()
            .find(|&variant| Exercise::of(variant).contains(&self));
        Game::new(Setup {
            start: position.parse().unwrap_or(Setup::STANDARD.start),
            ..variant.unwrap_or_default().setup()
        })
    }

    /// `None` if the pit cannot be sown.
    pub fn attempt(self, pit: Pit) -> Option<Attempt> {
        let mut game = self.game();
        let ply = game.play(pit).ok()?;
        let (sowing, steps) = (ply.sowing, game.steps(&ply));
        let right = match self {
            Exercise::Sow | Exercise::OwareSow | Exercise::Feed => true,
            Exercise::FreeTurn | Exercise::RelayHome => sowing.next == Next::Again,
            Exercise::Capture | Exercise::TwoOrThree => sowing.capture.is_some(),
            Exercise::Relay => steps[1..]
                .iter()
                .any(|step| matches!(step, rules::Step::Lift { .. })),
            Exercise::RunBack => steps.contains(&rules::Step::Onward),
            Exercise::Chain => {
                sowing.next == Next::Again && game.sowings().any(|next| next.next == Next::Again)
            }
            Exercise::AvoidCapture => !answer_if(&mut game, |after| {
                after
                    .plies()
                    .last()
                    .is_some_and(|ply| ply.sowing.capture.is_some())
            }),
            Exercise::Ending => answer_if(&mut game, |after| {
                after.outcome() == Some(Outcome::Win(Side::South))
            }),
        };
        Some(Attempt { game, right })
    }
}

/// Plays the first answer that leads to a `wanted` game, and returns whether there was one.
fn answer_if(game: &mut Game, wanted: fn(&Game) -> bool) -> bool {
    for pit in Pit::ALL {
        let mut after = game.clone();
        if after.play(pit).is_ok() && wanted(&after) {
            *game = after;
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_has_the_right_pits_that_its_words_describe() {
        let right_pits = Variant::ALL
            .map(Exercise::of)
            .concat()
            .into_iter()
            .map(|step| {
                assert_eq!(step.game().position().total(), 48);
                let right = |pit: &Pit| step.attempt(*pit).is_some_and(|attempt| attempt.right);
                Pit::ALL
                    .into_iter()
                    .filter(right)
                    .map(|pit| pit.to_string())
                    .collect::<String>()
            });
        assert_eq!(
            right_pits.collect::<Vec<_>>().join(" "),
            "123456 4 2 3 1 3 2 6 123456 6 5 5"
        );
    }
}
