//! The list of games, as the page presents them. Each has a file here with its [`Words`] and its
//! [`Course`].

mod avalanche;
mod description;
mod kalah;
mod lesson;
mod mangala;
mod oware;
mod pallanguzhi;
mod toguz;

pub use description::{Course, Look, Picture, Words};
pub use lesson::Attempt;
use rules::Variant;

/// One part of a game. The parts are kept apart so that only the later screens carry the courses.
macro_rules! part {
    ($variant:expr, $part:ident) => {
        match $variant {
            Variant::Kalah => &kalah::$part,
            Variant::Avalanche => &avalanche::$part,
            Variant::Oware => &oware::$part,
            Variant::Mangala => &mangala::$part,
            Variant::Toguz => &toguz::$part,
            Variant::Pallanguzhi => &pallanguzhi::$part,
        }
    };
}

pub fn words(variant: Variant) -> &'static Words {
    part!(variant, WORDS)
}

/// Play must not call this.
pub fn course(variant: Variant) -> &'static Course {
    part!(variant, COURSE)
}

/// The files of the engine's data that a device stores only once the game is opened.
pub fn files_on_demand(variant: Variant) -> impl Iterator<Item = String> {
    let own = engine::games::facts(variant).files_on_demand.iter();
    let puzzles = (!variant.is_default()).then(|| engine::puzzle::file_name(variant));
    own.map(|&name| name.into()).chain(puzzles)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rules::{Pit, Ruleset};

    use super::*;
    use crate::lang::Lang;
    use crate::part::Part;

    #[test]
    fn each_exercise_has_the_right_pits_that_its_words_describe() {
        for variant in Variant::ALL {
            let right_pits = |exercise: &lesson::Exercise| {
                assert_eq!(
                    exercise.game(variant).position().total(),
                    variant.setup().start.total()
                );
                let is_right = |pit: &Pit| {
                    exercise
                        .attempt(variant, *pit)
                        .is_some_and(|attempt| attempt.right)
                };
                Pit::ALL
                    .into_iter()
                    .filter(is_right)
                    .map(|pit| pit.to_string())
                    .collect::<String>()
            };
            let found: Vec<_> = course(variant).lesson.iter().map(right_pits).collect();
            let expected = match variant {
                Variant::Kalah => "123456 4 2 3 1",
                Variant::Avalanche => "3 2 6",
                Variant::Oware => "123456 6 5 5",
                Variant::Mangala => "123456 4 5 2 6",
                Variant::Pallanguzhi => "16 1 7 4 1 1234567",
                Variant::Toguz => "123456789 6 7 8 258",
            };
            assert_eq!(found.join(" "), expected);
        }
    }

    #[test]
    fn no_move_in_a_lessons_first_step_captures() {
        for variant in Variant::ALL {
            let game = course(variant).lesson[0].game(variant);
            assert!(
                game.sowings().all(|sowing| sowing.capture.is_none()),
                "{variant:?}"
            );
        }
    }

    #[test]
    fn each_picture_previews_a_legal_move() {
        for variant in Variant::ALL {
            for picture in course(variant).pictures {
                let game = picture.game(variant);
                assert_eq!(game.to_string(), picture.moves);
                assert!(game.sowing(Pit::new(picture.pit).unwrap()).is_ok());
            }
        }
    }

    #[test]
    fn each_level_of_a_game_has_a_line_of_its_own() {
        for (lang, variant) in Lang::all().flat_map(|lang| Variant::ALL.map(|game| (lang, game))) {
            let levels = engine::games::facts(variant).levels;
            let lines: BTreeSet<_> = (levels.iter())
                .map(|&level| crate::words::level_line(lang, variant, level))
                .filter(|line| !line.is_empty())
                .collect();
            assert_eq!(lines.len(), levels.len(), "{variant:?}");
        }
    }

    #[test]
    fn all_of_another_games_data_waits_until_it_is_opened() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/engine/data");
        let files = std::fs::read_dir(folder).unwrap().flatten();
        let names: Vec<_> = (files.map(|file| file.file_name().into_string().unwrap())).collect();
        for variant in Variant::ALL {
            let is_own = |name: &&String| name.contains(variant.name());
            let own: BTreeSet<_> = names.iter().filter(is_own).cloned().collect();
            assert_eq!(files_on_demand(variant).collect::<BTreeSet<_>>(), own);
        }
    }

    #[test]
    fn every_option_has_words_and_every_choice_of_rules_is_told_apart() {
        let mut told = Vec::new();
        for rules in Ruleset::all() {
            let (variant, words) = (rules.variant(), words(rules.variant()));
            assert_eq!(
                words.house_rules.len(),
                rules.description().house_rules.len()
            );
            assert_eq!(
                words.uneven_start.is_some(),
                engine::games::facts(variant).uneven_start.is_some()
            );
            let summary = (words.summary)(Lang::default(), rules);
            assert!(!told.contains(&summary), "{rules}");
            told.push(summary);
        }
    }

    #[test]
    fn an_invited_friend_has_the_words_of_every_rule() {
        let lang = Lang::default();
        let arrived = [Part::First, Part::Table].map(|part| lang.file(part));
        let arrived = arrived.map(|file| json::decode::<Vec<String>>(file).unwrap());
        let summaries =
            Ruleset::all().flat_map(|rules| (words(rules.variant()).summary)(lang, rules));
        for line in summaries {
            assert!(arrived.iter().flatten().any(|text| text == line), "{line}");
        }
    }
}
