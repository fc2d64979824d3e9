//! What must hold in any game. A new one is tested here as soon as it is in the list.

use std::collections::HashSet;

use engine::{
    Level, Situation,
    coach::{hint::Outlook, report::Report},
    games,
    message::{Answer, Job},
    puzzle::{self, Puzzle, Theme},
    search::rows::{Board, stones_in},
    service::Service,
};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use rules::{Game, Hole, Next, Pit, Position, Ruleset, Shape, Side, Variant};

use crate::{only_move, plain::can_force, reviews::review};

fn random_game(rules: Ruleset, seed: u64) -> Game {
    let (mut game, mut random) = (Game::new(rules.setup()), SmallRng::seed_from_u64(seed));
    while let Some(sowing) = game.sowings().choose(&mut random) {
        game.play(sowing.pit).unwrap();
    }
    game
}

fn near_the_end(rules: Ruleset, seed: u64) -> Game {
    let game = random_game(rules, seed);
    game.prefix(game.plies().len().saturating_sub(3))
}

fn move_of(game: &Game, level: Level, seed: u32) -> Job {
    Job::Move {
        situation: Situation::of(game),
        level,
        seed,
    }
    .within(game)
}

#[test]
fn each_level_of_the_game_plays_a_legal_pit_that_a_seed_repeats_and_the_others_are_refused() {
    for rules in Ruleset::all() {
        let (game, levels) = (near_the_end(rules, 1), games::facts(rules.variant()).levels);
        assert!(levels.starts_with(&Level::SHARED) && levels.is_sorted());
        for level in Level::ALL {
            let ask = || Service::new().run(move_of(&game, level, 7));
            let answers = ask();
            if levels.contains(&level) {
                assert!(
                    game.sowing(only_move(&answers)).is_ok() && answers == ask(),
                    "{rules} {level}"
                );
            } else {
                assert!(
                    matches!(answers[..], [Answer::Refused(_)]),
                    "{rules} {level}"
                );
            }
        }
    }
}

#[test]
fn medium_beats_easy() {
    for variant in Variant::ALL {
        let (mut service, mut setup, mut won) = (Service::new(), variant.setup(), 0);
        for seed in 0..60 {
            let mut game = Game::new(setup);
            while let (Some(side), None) = (game.turn(), game.decided_for()) {
                let level = [Level::Medium, Level::Easy][side.index()];
                game.play(only_move(&service.run(move_of(&game, level, seed))))
                    .unwrap();
            }
            won += u32::from(game.decided_for() == Some(Side::South));
            setup = setup.rematch();
        }
        assert!(won >= 48, "{variant:?} {won}");
    }
}

#[test]
fn what_analysis_and_hints_call_exact_holds_by_the_rules() {
    for rules in Ruleset::all() {
        let (mut service, mut reached) = (Service::new(), 0);
        for game in (0..25)
            .map(|seed| near_the_end(rules, seed))
            .filter(|game| game.position().in_play() <= 20)
        {
            let (situation, side) = (Situation::of(&game), game.turn().unwrap());
            let answers = service.run(Job::Analyse(situation).within(&game));
            let [.., Answer::Analysis(found), Answer::Done] = &answers[..] else {
                panic!("{answers:?}")
            };
            assert_eq!(found.values.progress().1, game.sowings().count());
            for sowing in game.sowings() {
                let (value, next) = (found.values.of(sowing.pit).unwrap(), game.after(&sowing));
                if value.exact {
                    assert!(
                        !can_force(&next, side, value.stones + 1, 6)
                            && !can_force(&next, side.other(), 1 - value.stones, 6),
                        "{situation:?}"
                    );
                    reached += usize::from(can_force(&next, side, value.stones, 6));
                }
            }
            let [Answer::Hint(hint)] = service.run(Job::Hint(situation).within(&game))[..] else {
                panic!()
            };
            let hinted = found.values.of(hint.pit).unwrap();
            if let (Outlook::Exact(stones), true) = (hint.outlook, hinted.exact) {
                assert!(
                    hinted.stones == stones && found.values.is_best(hint.pit),
                    "{situation:?}"
                );
            }
        }
        assert!(reached > 0, "{rules}");
    }
}

#[test]
fn a_review_judges_every_move_and_reports_on_both_players() {
    for rules in Ruleset::all() {
        let whole = random_game(rules, 3);
        let (early, late) = whole
            .plies()
            .split_at(whole.plies().len().saturating_sub(8));
        let mut game = Situation::of(&whole.prefix(early.len())).game();
        late.iter()
            .for_each(|ply| _ = game.play(ply.sowing.pit).unwrap());
        let review = review(&game);
        assert!(
            (0..late.len()).all(|index| review.verdict(index).is_some()),
            "{rules}"
        );
        assert!(
            review.is_exact() || !games::facts(rules.variant()).is_solved,
            "{rules}"
        );
        assert_eq!(
            Side::BOTH
                .map(|side| Report::of(&review, side).moves)
                .iter()
                .sum::<usize>(),
            late.len()
        );
    }
}

#[test]
fn there_are_puzzles_of_every_grade_and_each_is_what_the_miner_makes() {
    let mut ids = HashSet::new();
    for variant in Variant::ALL {
        let suffix = if variant.is_default() {
            String::new()
        } else {
            format!("-{}", variant.name())
        };
        let file = std::fs::read_to_string(format!(
            "{}/data/puzzles{suffix}.txt",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        let (puzzles, mut miner) = (puzzle::parse(&file), (games::tools(variant).miner)());
        assert!(puzzles.len() >= 75 && puzzles.iter().map(Puzzle::to_string).eq(file.lines()));
        assert!(
            (1..=Puzzle::TOP_GRADE).all(|grade| puzzles.iter().any(|puzzle| puzzle.grade == grade))
        );
        let has = |theme: &Theme| puzzles.iter().any(|puzzle| puzzle.theme == *theme);
        let themes: Vec<_> = Theme::ALL.into_iter().filter(has).collect();
        assert_eq!(themes, games::facts(variant).puzzle_themes);
        for mut puzzle in puzzles {
            assert!(puzzle.rating.take().is_some());
            assert!(ids.insert(puzzle.id) && puzzle.solution.setup().variant() == variant);
            assert_eq!(miner(puzzle.solution.setup().start), Some(puzzle));
        }
    }
}

#[test]
fn the_page_knows_every_file_that_is_not_installed() {
    for variant in Variant::ALL {
        let files = games::tools(variant).files.iter().map(|(name, _)| name);
        let uneven = games::facts(variant).uneven_start.as_ref();
        if let Some(drawn) = uneven.and_then(|uneven| uneven.drawn.as_ref()) {
            assert!(games::shipped(drawn.book).is_some());
        }
        assert!(
            files
                .filter(|_| !variant.is_default())
                .eq(games::facts(variant).files_on_demand)
        );
    }
}

#[test]
fn an_uneven_start_is_known_as_one() {
    for variant in Variant::ALL {
        let Some(uneven) = &games::facts(variant).uneven_start else {
            continue;
        };
        assert!(
            [0, 1, 33, u32::MAX]
                .map(uneven.pick)
                .iter()
                .all(uneven.includes)
        );
        assert!(!(uneven.includes)(&variant.setup().start));
    }
}

/// Boards with many empty pits, and with piles that lap the board several times.
fn positions() -> impl Strategy<Value = Position> {
    let pit = prop_oneof![4 => Just(0u8), 8 => 1..8u8, 3 => 8..28u8, 1 => 28..110u8];
    prop::array::uniform14(pit).prop_filter_map("too many stones", |counts| {
        Shape::SIX
            .board(&counts)
            .ok()
            .filter(|board| !board.has_empty_row())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn each_packed_sowing_equals_the_rules(position in positions()) {
        let board = Board::of(&position);
        let legal = position.legal_pits().map(Pit::index);
        prop_assert_eq!(board.moves().collect::<HashSet<_>>(), legal.collect());
        for packing in Variant::ALL.iter().flat_map(|&variant| games::tools(variant).packings) {
            for pit in position.legal_pits() {
                let expected = position.sow(pit, packing.rules).unwrap();
                let sown = (packing.sow)(board, pit.index());
                let mut gain = sown.gain;
                prop_assert_eq!(sown.board.is_over(), expected.next == Next::Over);
                if let Some(sweep) = expected.sweep {
                    prop_assert_eq!(stones_in(sown.board.near), i32::from(sweep.near));
                    prop_assert_eq!(stones_in(sown.board.far), i32::from(sweep.far));
                    gain += i32::from(sweep.near);
                } else {
                    prop_assert_eq!(sown.next(), Board::of(&expected.next_position()));
                    prop_assert_eq!(sown.again, expected.next == Next::Again);
                }
                let stored = expected.after[Hole::NearStore] - position[Hole::NearStore];
                prop_assert_eq!(gain, i32::from(stored));
            }
        }
    }
}
